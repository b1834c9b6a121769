// Paths and carving, against Detour and its tile cache. README.md has the method.
#ifndef BENCH_PATH_ROWS_H
#define BENCH_PATH_ROWS_H

#include "contest.h"

enum { NAME_BYTES = 64 };

// A level that is unlike boxes512.
typedef struct side_level {
    const char *name;
    test_level (*make)(void);
} side_level;

enum { SIDE_LEVEL_COUNT = 3 };
extern const side_level SIDE_LEVELS[SIDE_LEVEL_COUNT];

void run_path(bench *run);
void run_path_exact(bench *run);
void run_path_short(bench *run);
void run_path_unreachable(bench *run);
void run_carve(bench *run);

#endif
