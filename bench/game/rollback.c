// Snapshots, hashes and rollback, on 10,000 zombies.
#include "game/rows.h"

#include <stdlib.h>
#include <string.h>

enum { ZOMBIES = 10000, WARM_TICKS = 120, ROUNDS = 30, TICKS_BACK = 8 };

typedef struct contest {
    trp_world *world;
    trp_history *history;
    trp_snapshot snapshot;
    char *live, *copy;
    uint64_t hash;
    bool sound;
} contest;

static double take_and_restore(void *context) {
    contest *both = context;
    double began = trp_wall_seconds();
    both->sound &= trp_world_snapshot(both->world, &both->snapshot, NULL);
    both->sound &= trp_world_restore(both->world, &both->snapshot, NULL);
    return trp_wall_seconds() - began;
}

static double copy_once(void *context) {
    const contest *both = context;
    double began = trp_wall_seconds();
    memcpy(both->copy, both->live, both->snapshot.size);
    return trp_wall_seconds() - began;
}

static double copy_there_and_back(void *context) {
    const contest *both = context;
    double began = trp_wall_seconds();
    memcpy(both->copy, both->live, both->snapshot.size);
    memcpy(both->live, both->copy, both->snapshot.size);
    return trp_wall_seconds() - began;
}

static double hash_world(void *context) {
    contest *both = context;
    double began = trp_wall_seconds();
    both->sound &= trp_world_hash(both->world) == both->hash;
    return trp_wall_seconds() - began;
}

static void compare(bench *run, contest *both, bench_side *ours, bench_side *peer, const char *name, double target) {
    bench_figure figure = {name, "us", .target = target};
    bench_compare(ours, peer, both, ROUNDS, &figure.ours, &figure.peer);
    figure.ours *= 1e6;
    figure.peer *= 1e6;
    bench_check(run, both->sound, "%s changed the state", name);
    bench_report(run, figure);
}

void row_snapshot(bench *run) {
    trp_session *session = horde_after(ZOMBIES, 1, WARM_TICKS);
    contest both = {trp_session_world(session), .sound = true};
    both.hash = trp_world_hash(both.world);
    take_and_restore(&both);
    both.live = malloc(both.snapshot.size);
    both.copy = malloc(both.snapshot.size);
    memcpy(both.live, both.snapshot.bytes, both.snapshot.size);
    bench_note(run, "%zu live bytes", both.snapshot.size);
    compare(run, &both, take_and_restore, copy_there_and_back, "snapshot", 0.66);
    compare(run, &both, hash_world, copy_once, "snapshot/hash", 0.25);
    free(both.live);
    free(both.copy);
    trp_snapshot_free(&both.snapshot);
    trp_session_destroy(session);
}

static double tick_with_snapshots(void *context) {
    contest *both = context;
    double began = trp_wall_seconds();
    for (int tick = 0; tick <= TICKS_BACK; tick++) {
        both->sound &= trp_history_save(both->history, NULL);
        trp_world_tick(both->world, NULL, 0);
    }
    return trp_wall_seconds() - began;
}

static uint32_t no_input(void *user, uint64_t tick, trp_input inputs[TRP_MAX_PLAYERS]) {
    (void)user;
    (void)tick;
    (void)inputs;
    return 0;
}

static double roll_back(void *context) {
    contest *both = context;
    uint64_t hash = trp_world_hash(both->world);
    double began = trp_wall_seconds();
    both->sound &= trp_history_run_again(both->history, trp_tick_count(both->world) - TICKS_BACK, no_input, NULL, NULL);
    double seconds = trp_wall_seconds() - began;
    both->sound &= trp_world_hash(both->world) == hash;
    return seconds;
}

void row_rollback(bench *run) {
    trp_session *session = horde_after(ZOMBIES, 1, WARM_TICKS);
    contest both = {trp_session_world(session), .sound = true};
    both.history = trp_history_create(both.world, TICKS_BACK, NULL);
    tick_with_snapshots(&both);
    compare(run, &both, roll_back, tick_with_snapshots, "rollback", 1);
    trp_history_destroy(both.history);
    trp_session_destroy(session);
}
