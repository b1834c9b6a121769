// troupe's sides. Each returns the seconds that the timed part took.
#ifndef BENCH_OBJECTS_OURS_H
#define BENCH_OBJECTS_OURS_H

#include "harness/bench.h"
#include "objects/work.h"

enum { USUAL_COUNT = 100000, LARGE_COUNT = 1000000 };

// One of a million objects may take three times as long as one of the usual number.
#define MILLION_TARGET (1.0 / 3)

double our_spawn(workload *work);
double our_destroy(workload *work);
double our_get(workload *work);

// Spawns the objects as children of one, and destroys them in random order.
double our_family(workload *work);

// The same with no parent.
double our_orphans(workload *work);

void row_update(bench *run);

#endif
