#include "rows.h"

static test_level maze(void) {
    return level_maze(50, 1);
}

static test_level hills(void) {
    return level_hills(128, 2);
}

static test_level storeys(void) {
    return level_storeys(100, 6, 150, 1);
}

const side_level SIDE_LEVELS[SIDE_LEVEL_COUNT] = {{"maze", maze}, {"hills", hills}, {"storeys", storeys}};

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {
        {"path", run_path},
        {"path-exact", run_path_exact},
        {"path-short", run_path_short},
        {"path-unreachable", run_path_unreachable},
        {"carve", run_carve},
    };
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
