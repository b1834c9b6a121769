#include "growth/growth.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { GROWTH = 10, ROUNDS = 3, TEXT_BYTES = 4096, PATHS_KEPT = 8 };

// An item may cost three times as much in the larger job, which leaves room for the caches and for a logarithm.
static const double TARGET = 0.33;

typedef struct trial {
    bench *run;
    const feature *timed;
} trial;

static double large_job(void *context) {
    const trial *at = context;
    return at->timed->seconds(at->run, at->timed->usual_size * GROWTH) / GROWTH;
}

static double usual_job(void *context) {
    const trial *at = context;
    return at->timed->seconds(at->run, at->timed->usual_size);
}

void time_features(bench *run, const feature *features, size_t count) {
    for (const feature *timed = features; timed < features + count; timed++) {
        double large;
        double usual;
        bench_compare(large_job, usual_job, &(trial){run, timed}, ROUNDS, &large, &usual);
        char name[TEXT_BYTES];
        char unit[TEXT_BYTES];
        snprintf(name, sizeof name, "growth/%s/%u", timed->name, timed->usual_size);
        snprintf(unit, sizeof unit, "ns/%s", timed->item);
        double scale = 1e9 / timed->usual_size;
        bench_report(run, (bench_figure){name, unit, large * scale, usual * scale, TARGET});
    }
}

double time_command(bench *run, const char *format, ...) {
    char command[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    char line[2 * TEXT_BYTES];
    snprintf(line, sizeof line, "PATH='%s':$PATH; { %s; } >/dev/null", PROGRAM_FOLDER, command);
    double start = trp_wall_seconds();
    int status = system(line);
    double seconds = trp_wall_seconds() - start;
    bench_check(run, status == 0, "%s", command);
    return seconds;
}

static char scratch_folder[] = "/tmp/troupe-growth-XXXXXX";

static void remove_scratch_folder(void) {
    char line[TEXT_BYTES];
    snprintf(line, sizeof line, "rm -r %s", scratch_folder);
    if (system(line) != 0) {
        fprintf(stderr, "could not remove %s\n", scratch_folder);
    }
}

const char *scratch_path(const char *name) {
    static char paths[PATHS_KEPT][TEXT_BYTES];
    static uint32_t calls;
    if (calls == 0 && (!mkdtemp(scratch_folder) || atexit(remove_scratch_folder) != 0)) {
        perror(scratch_folder);
        abort();
    }
    char *path = paths[calls++ % PATHS_KEPT];
    snprintf(path, TEXT_BYTES, "%s/%s", scratch_folder, name);
    return path;
}
