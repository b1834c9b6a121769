// The rows that measure objects and components against EnTT.
#include "objects/ours.h"
#include "troupe/random.h"

#include <malloc.h>
#include <stdlib.h>

enum { ROUNDS = 7, LARGE_ROUNDS = 2, MOST_BYTES_A_TREE = 900 };

typedef double side(workload *work);

typedef struct contest {
    bench *run;
    side *sides[2];
    workload work[2];
    double expected_each; // What `check` must be, for each instance.
} contest;

static double run_side(contest *both, int which) {
    workload *work = &both->work[which];
    double seconds = both->sides[which](work);
    bench_check(both->run, work->check == both->expected_each * work->count, "side %d counted %g", which, work->check);
    return 1e9 * seconds / work->count;
}

static double run_first(void *both) {
    return run_side(both, 0);
}

static double run_second(void *both) {
    return run_side(both, 1);
}

static workload make_work(uint32_t count, bool trees) {
    uint32_t *order = calloc(count, sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
    }
    trp_random random = trp_random_seeded(1);
    trp_random_shuffle(&random, order, count, sizeof *order);
    return (workload){count, trees, order};
}

// Returns the bytes that the first side held for each instance.
static double compare(contest both, const char *name, double target) {
    bench_figure figure = {name, "ns", .target = target};
    bench_compare(run_first, run_second, &both, both.work[0].count > USUAL_COUNT ? LARGE_ROUNDS : ROUNDS, &figure.ours,
                  &figure.peer);
    bench_report(both.run, figure);
    free((void *)both.work[0].order);
    free((void *)both.work[1].order);
    return (double)both.work[0].bytes / both.work[0].count;
}

static contest usual(bench *run, side *ours, side *peer, bool trees, double expected_each) {
    return (contest){run, {ours, peer}, {make_work(USUAL_COUNT, trees), make_work(USUAL_COUNT, trees)}, expected_each};
}

// Our time for each of a million objects, against ours for each of 100,000.
static void compare_scale(bench *run, const char *name, side *ours, bool trees, double expected_each) {
    uint32_t size = trees ? 1 + CHILDREN : 1;
    contest both = {
        run, {ours, ours}, {make_work(LARGE_COUNT / size, trees), make_work(USUAL_COUNT / size, trees)}, expected_each};
    compare(both, name, MILLION_TARGET);
}

// In a running game a spawn uses memory that the process has had before. Left alone, glibc would hand it back to the
// system after each round, and both sides would mostly time the kernel's page faults.
static void keep_freed_memory(bool keep) {
    enum { USUAL_THRESHOLD = 128 << 10, LARGEST_MMAP_THRESHOLD = 32 << 20 };
    mallopt(M_TRIM_THRESHOLD, keep ? INT32_MAX : USUAL_THRESHOLD);
    mallopt(M_MMAP_THRESHOLD, keep ? LARGEST_MMAP_THRESHOLD : USUAL_THRESHOLD);
}

static void row_spawn(bench *run) {
    keep_freed_memory(false);
    compare(usual(run, our_spawn, entt_spawn, false, 1), "spawn/fresh-memory", 0);
    keep_freed_memory(true);
    compare(usual(run, our_spawn, entt_spawn, false, 1), "spawn", 0.55);
    compare_scale(run, "spawn/million", our_spawn, false, 1);
    compare(usual(run, our_family, our_orphans, false, 0), "spawn/one-parent", 0.5);
}

static void row_spawn_tree(bench *run) {
    double bytes = compare(usual(run, our_spawn, entt_spawn, true, 1 + CHILDREN), "spawn-tree", 0.4);
    bench_report(run, (bench_figure){"spawn-tree/bytes", "bytes", bytes, MOST_BYTES_A_TREE, 1});
    compare_scale(run, "spawn-tree/million", our_spawn, true, 1 + CHILDREN);
}

static void row_destroy(bench *run) {
    compare(usual(run, our_destroy, entt_destroy, true, 0), "destroy", 0.75);
    compare_scale(run, "destroy/million", our_destroy, true, 0);
}

static void row_get(bench *run) {
    compare(usual(run, our_get, entt_get, false, 1), "get", 1);
    compare_scale(run, "get/million", our_get, false, 1);
    contest large = {run, {our_get, entt_get}, {make_work(LARGE_COUNT, false), make_work(LARGE_COUNT, false)}, 1};
    compare(large, "get/both-a-million", 0);
}

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {
        {"spawn", row_spawn}, {"spawn-tree", row_spawn_tree}, {"destroy", row_destroy}, {"update", row_update},
        {"get", row_get},
    };
    keep_freed_memory(true);
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
