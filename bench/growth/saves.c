// How snapshots, hashes, saves and rollback grow.
#include "growth/world_job.h"

enum { LATE_TICKS = 4 };

static const trp_save_options GAME = {"growth"};

// Each object has two components, one of which runs a routine, and one in ten has a name of its own.
static world_job open_with_objects(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_prefab *prefab = trp_prefab_create(job.world);
    trp_object root = trp_prefab_add_object(prefab, TRP_NO_OBJECT, "thing");
    trp_prefab_add(prefab, root, Token);
    trp_prefab_add(prefab, root, trp_lifetime)->seconds = 1000;
    trp_spawn_many(job.world, trp_prefab_finish(prefab, "thing", &trp_prefab_kind, NULL), count, NULL, job.objects);
    for (uint32_t i = 0; i < count; i += 10) {
        trp_set_name(job.world, job.objects[i], numbered("thing", i));
    }
    job_tick(&job, 1);
    return job;
}

static double snapshot_hash_and_restore(bench *run, uint32_t count) {
    world_job job = open_with_objects(run, count);
    trp_snapshot snapshot = {0};
    trp_world_snapshot(job.world, &snapshot, NULL);
    uint64_t hash = trp_world_hash(job.world);
    job_begin(&job);
    bool restored = trp_world_snapshot(job.world, &snapshot, NULL) && trp_world_restore(job.world, &snapshot, NULL);
    double seconds = job_end(&job, restored && trp_world_hash(job.world) == hash);
    trp_snapshot_free(&snapshot);
    return seconds;
}

static double take_a_save(bench *run, uint32_t count) {
    world_job job = open_with_objects(run, count);
    trp_save save = {0};
    job_begin(&job);
    double seconds = job_end(&job, trp_save_take(job.world, &GAME, &save, NULL));
    trp_save_free(&save);
    return seconds;
}

static double restore_own_save(world_job *job) {
    trp_save save = {0};
    trp_save_take(job->world, &GAME, &save, NULL);
    job_begin(job);
    bool restored = trp_save_restore(job->world, &GAME, save.bytes, save.size, NULL);
    double seconds = job_end(job, restored && job_objects_alive(job) == job->size);
    trp_save_free(&save);
    return seconds;
}

static double restore_a_save(bench *run, uint32_t count) {
    world_job job = open_with_objects(run, count);
    return restore_own_save(&job);
}

static double restore_many_types(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_populate(&job, TRP_NO_OBJECT, NULL);
    for (uint32_t i = 0; i < count; i++) {
        trp_component_add(job.world, job.objects[i], numbered_type(i), NULL);
    }
    return restore_own_save(&job);
}

static double correct_a_late_input(bench *run, uint32_t count) {
    world_job job = open_with_objects(run, count);
    trp_netplay *netplay = trp_netplay_create(job.world, &(trp_netplay_options){.player_count = 1}, NULL);
    for (int tick = 0; tick < LATE_TICKS; tick++) {
        trp_netplay_advance(netplay, NULL);
    }
    job_begin(&job);
    uint64_t hash;
    trp_netplay_receive(netplay, 0, trp_netplay_confirmed_tick(netplay) + 1, &(trp_input){.held = 1}, NULL);
    bool corrected = trp_netplay_advance(netplay, NULL) && trp_netplay_confirmed_hash(netplay, &hash, NULL);
    trp_netplay_destroy(netplay);
    return job_end(&job, corrected);
}

static double run_a_sync_test(bench *run, uint32_t count) {
    world_job job = open_with_objects(run, count);
    trp_sync_test *test = trp_sync_test_create(job.world, NULL, NULL);
    job_begin(&job);
    bool in_sync = trp_sync_test_tick(test, NULL, 0, NULL);
    trp_sync_test_destroy(test);
    return job_end(&job, in_sync);
}

void saves_growth(bench *run) {
    static const feature FEATURES[] = {
        {"saves/snapshot-hash", "object", 10000, snapshot_hash_and_restore},
        {"saves/take", "object", 100000, take_a_save},
        {"saves/restore", "object", 100000, restore_a_save},
        {"saves/restore-types", "type", 200, restore_many_types},
        {"saves/netplay", "object", 2000, correct_a_late_input},
        {"saves/sync-test", "object", 2000, run_a_sync_test},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
