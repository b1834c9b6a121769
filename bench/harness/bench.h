// What every benchmark program shares: its command line, timing and output.
#ifndef BENCH_HARNESS_BENCH_H
#define BENCH_HARNESS_BENCH_H

#include "troupe/base.h"

TRP_PUBLIC_BEGIN

typedef struct bench bench;

typedef struct bench_row {
    const char *name;
    void (*run)(bench *run);
} bench_row;

// One line of output. Smaller is better for both sides, and the ratio is peer / ours.
typedef struct bench_figure {
    const char *name; // The row's, or a side figure's such as "bake/dungeon".
    const char *unit;
    double ours;
    double peer;
    double target; // The ratio to reach. 0 if there is none.
} bench_figure;

// Takes [NAME...] [--json], or --list. Runs the named rows that it has, or all. Returns the exit status.
int bench_main(int argc, char **argv, const bench_row *rows, size_t count);

void bench_report(bench *run, bench_figure figure);

// Says something about the quality of a result, on standard error.
void bench_note(bench *run, const char *format, ...) TRP_PRINTF(2);

// A fast wrong answer is no answer: unless `holds`, says why and makes the program fail. Returns `holds`.
bool bench_check(bench *run, bool holds, const char *format, ...) TRP_PRINTF(3);

// One side of a comparison. It does the work once and returns the seconds that the timed part took.
typedef double bench_side(void *context);

// Runs the two sides in turn, `rounds` times each, and gives each one's best. The best is the run that the machine
// disturbed least, and taking turns gives both the same chances.
void bench_compare(bench_side *ours, bench_side *peer, void *context, int rounds, double *our_seconds,
                   double *peer_seconds);

// The path of a file of public data, such as "levels/dungeon.obj", good until the next call. It lies in ../shared/data,
// or in $TROUPE_TEST_DATA. NULL, with a note, where it is absent.
const char *bench_data(bench *run, const char *name);

TRP_PUBLIC_END

#endif
