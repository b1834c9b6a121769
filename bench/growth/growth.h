// Times a feature at its usual size and at ten times that, to find work that grows faster than its job.
#ifndef BENCH_GROWTH_GROWTH_H
#define BENCH_GROWTH_GROWTH_H

#include "harness/bench.h"

typedef struct feature {
    const char *name; // Such as "chart/compile".
    const char *item; // What the size counts, in the singular: "state".
    uint32_t usual_size;

    // Sets up a job of this many items, does it once, checks the result and cleans up. Returns the seconds that the job
    // itself took.
    double (*seconds)(bench *run, uint32_t size);
} feature;

// Reports the time for one item of each feature.
void time_features(bench *run, const feature *features, size_t count);

// Runs a command of the shell with the built programs on its path, and drops what it prints. Returns the seconds that
// it took. The check fails unless it succeeds.
double time_command(bench *run, const char *format, ...) TRP_PRINTF(2);

// A path in a folder that lasts until the program ends, good until the next eight calls.
const char *scratch_path(const char *name);

void chart_growth(bench *run);
void machine_growth(bench *run);
void formats_growth(bench *run);
void files_growth(bench *run);
void inspector_growth(bench *run);
void view_growth(bench *run);
void navmesh_growth(bench *run);
void agents_growth(bench *run);
void collision_growth(bench *run);
void components_growth(bench *run);
void events_growth(bench *run);
void objects_growth(bench *run);
void saves_growth(bench *run);

#endif
