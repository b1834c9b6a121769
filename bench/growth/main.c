#include "growth/growth.h"

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {
        {"growth-chart", chart_growth},
    };
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
