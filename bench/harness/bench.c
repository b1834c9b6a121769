#include "harness/bench.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct bench {
    const char *row;
    bool json;
    bool failed;
    char path[1024];
};

static bool has_argument(int argc, char **argv, const char *text) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], text) == 0) {
            return true;
        }
    }
    return false;
}

int bench_main(int argc, char **argv, const bench_row *rows, size_t count) {
    bench run = {.json = has_argument(argc, argv, "--json")};
    bool all = argc == 1 + run.json;
    for (const bench_row *row = rows; row < rows + count; row++) {
        if (has_argument(argc, argv, "--list")) {
            puts(row->name);
        } else if (all || has_argument(argc, argv, row->name)) {
            run.row = row->name;
            row->run(&run);
        }
    }
    return run.failed ? 1 : 0;
}

void bench_report(bench *run, bench_figure figure) {
    double ratio = figure.peer / figure.ours;
    if (run->json) {
        printf("{\"name\":\"%s\",\"ours\":%.6g,\"peer\":%.6g,\"unit\":\"%s\",\"ratio\":%.4g,\"target\":%g}\n",
               figure.name, figure.ours, figure.peer, figure.unit, ratio, figure.target);
    } else {
        printf("%-30s ours %10.4g  peer %10.4g  %-9s ratio %7.2f", figure.name, figure.ours, figure.peer, figure.unit,
               ratio);
        if (figure.target > 0) {
            printf("  target %g%s", figure.target, ratio >= figure.target ? "" : "  MISSED");
        }
        putchar('\n');
    }
    fflush(stdout);
}

static void say(const bench *run, const char *heading, const char *format, va_list arguments) {
    fprintf(stderr, "  %s: %s", run->row, heading);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void bench_note(bench *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(run, "", format, arguments);
    va_end(arguments);
}

bool bench_check(bench *run, bool holds, const char *format, ...) {
    if (!holds) {
        va_list arguments;
        va_start(arguments, format);
        say(run, "FAILED: ", format, arguments);
        va_end(arguments);
        run->failed = true;
    }
    return holds;
}

void bench_compare(bench_side *ours, bench_side *peer, void *context, int rounds, double *our_seconds,
                   double *peer_seconds) {
    for (int round = 0; round < rounds; round++) {
        double our_round = ours(context);
        double peer_round = peer(context);
        *our_seconds = round == 0 || our_round < *our_seconds ? our_round : *our_seconds;
        *peer_seconds = round == 0 || peer_round < *peer_seconds ? peer_round : *peer_seconds;
    }
}

const char *bench_data(bench *run, const char *name) {
    const char *folder = getenv("TROUPE_TEST_DATA");
    snprintf(run->path, sizeof run->path, "%s/%s", folder ? folder : SOURCE_FOLDER "/../shared/data", name);
    if (access(run->path, R_OK) != 0) {
        bench_note(run, "skipped, because the public data is missing: %s", run->path);
        return NULL;
    }
    return run->path;
}
