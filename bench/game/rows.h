// The rows that measure whole worlds.
#ifndef BENCH_GAME_ROWS_H
#define BENCH_GAME_ROWS_H

#include "harness/bench.h"
#include "zombies/game.h"

void row_horde(bench *run);
void row_horde_maze(bench *run);
void row_horde_hills(bench *run);
void row_horde_storeys(bench *run);
void row_idle(bench *run);
void row_snapshot(bench *run);
void row_rollback(bench *run);

// `zombies --horde`, after so many ticks. It aborts on failure.
trp_session *horde_after(uint32_t zombies, uint32_t threads, uint32_t ticks);

#endif
