// The Machines rows. README.md has their methods.
#include "guards.h"

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {
        {"chart-tick", chart_tick}, {"chart-event", chart_event}, {"chart-nested", chart_nested}};
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
