#include "game/rows.h"

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {{"horde", row_horde},
                                     {"horde-maze", row_horde_maze},
                                     {"horde-hills", row_horde_hills},
                                     {"horde-storeys", row_horde_storeys},
                                     {"idle", row_idle},
                                     {"snapshot", row_snapshot},
                                     {"rollback", row_rollback}};
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
