// Snapshots, and what must survive going back to one: bookmarks, cues and the clock.
#include "troupe/clock.h"
#include "troupe/cue.h"
#include "world/probe.h"

static trp_snapshot snapshot;
static uint64_t cue_cursor;
static int extra_cues;

static int close_with_snapshot(void **state) {
    trp_snapshot_free(&snapshot);
    cue_cursor = 0;
    extra_cues = 0;
    return probe_close(state);
}

#define rollback_test(name) cmocka_unit_test_setup_teardown(name, stage_open, close_with_snapshot)

static void take(void) {
    assert_true(trp_world_snapshot(world, &snapshot, NULL));
}

static void go_back(void) {
    assert_true(trp_world_restore(world, &snapshot, NULL));
}

TEST(a_restore_undoes_spawns_destroys_and_new_types_without_a_callback_or_an_allocation) {
    trp_object old = trp_create(world, "old", TRP_NO_OBJECT);
    take();
    uint64_t hash = trp_world_hash(world);
    trp_object young = trp_spawn(world, make_pair_prefab(), NULL);
    trp_destroy(world, old);
    trp_random_bits(trp_world_random(world));
    run_ticks(5);
    journal_take();

    uint64_t allocations = world_heap.allocations;
    go_back();
    assert_int_equal(world_heap.allocations, allocations);
    assert_journal("");
    assert_true(trp_alive(world, old) && !trp_alive(world, young) && !trp_singleton(world, Probe));
    assert_int_equal(trp_tick_count(world), 0);
    assert_int_equal(trp_world_hash(world), hash);
}

TEST(a_snapshot_of_another_world_is_refused) {
    trp_error error;
    assert_false(trp_world_restore(world, &snapshot, &error));
    assert_contains(error.message, "the snapshot is empty");
    trp_world *other = trp_world_create(NULL, NULL);
    assert_true(trp_world_snapshot(other, &snapshot, NULL));
    assert_false(trp_world_restore(world, &snapshot, &error));
    assert_contains(error.message, "taken of something else");
    trp_world_destroy(other);
}

TEST(a_bookmark_tells_a_rolled_back_object_from_the_next_with_its_handle) {
    trp_bookmark early = trp_bookmark_of(world, trp_create(world, "early", TRP_NO_OBJECT));
    take();
    trp_bookmark undone = trp_bookmark_of(world, trp_create(world, "undone", TRP_NO_OBJECT));
    assert_false(trp_bookmark_rolled_back(world, undone));
    go_back();
    assert_true(trp_bookmark_rolled_back(world, undone));
    assert_true(trp_same(trp_create(world, "another", TRP_NO_OBJECT), undone.object));
    assert_true(trp_bookmark_rolled_back(world, undone));
    assert_int_equal(trp_bookmark_object(world, undone).index, 0);

    assert_true(trp_same(trp_bookmark_object(world, early), early.object));
    trp_destroy(world, early.object);
    run_ticks(1);
    assert_false(trp_bookmark_rolled_back(world, early));
}

static void print_in_update(const trp_self *self, const char *callback) {
    for (int i = 0; is_entry(self, callback, "gun.update") && i <= extra_cues; i++) {
        trp_print(world, self->object, "%u%c", (unsigned)trp_tick_count(world), 'a' + i);
    }
}

static void note_cues(void) {
    journal_take();
    for (trp_cue cue; trp_cue_next(world, &cue_cursor, &cue);) {
        note("%s", ((const trp_printed_line *)cue.data)->text);
    }
}

TEST(a_cue_plays_once_however_often_its_tick_is_run) {
    make_probe("gun", TRP_NO_OBJECT);
    probe_hook = print_in_update;
    take();
    run_ticks(2);
    uint64_t hash = trp_world_hash(world);
    note_cues();
    assert_journal("1a 2a");
    for (int again = 0; again < 3; again++) {
        go_back();
        extra_cues = 1;
        run_ticks(2);
        assert_int_equal(trp_world_hash(world), hash);
    }
    run_ticks(1);
    note_cues();
    assert_journal("1b 2b 3a 3b");
}

TEST(cues_that_nobody_reads_take_bounded_memory) {
    make_probe("gun", TRP_NO_OBJECT);
    probe_hook = print_in_update;
    run_ticks(5000);
    uint64_t allocations = world_heap.allocations;
    run_ticks(20000);
    assert_int_equal(world_heap.allocations, allocations);
}

static void walk_in_update(const trp_self *self, const char *callback) {
    if (is_entry(self, callback, "walker.update")) {
        trp_translate(world, self->object, TRP_FORWARD, TRP_WORLD_AXES);
    }
}

static void run_frame(trp_clock *clock, double seconds) {
    trp_clock_advance(clock, seconds);
    while (trp_clock_due(clock)) {
        trp_clock_tick(clock, NULL, 0);
    }
}

TEST(the_clock_turns_frames_into_ticks_and_blends_poses) {
    trp_object rider = trp_create(world, "rider", make_probe("walker", TRP_NO_OBJECT));
    probe_hook = walk_in_update;
    trp_clock *clock = trp_clock_create(world, NULL);
    run_frame(clock, 2.25 / 60);
    assert_int_equal(trp_tick_count(world), 2);
    assert_vec3_near(trp_clock_pose(clock, rider).position, 0, 0, 1.25, 1e-5);
    assert_near(trp_clock_seconds(clock), 1.25 / 60, 1e-9);

    run_frame(clock, 30);
    assert_int_equal(trp_tick_count(world), 8);
    trp_clock_set_scale(clock, 0.5);
    run_frame(clock, 4.0 / 60);
    assert_int_equal(trp_tick_count(world), 10);
    trp_clock_set_paused(clock, true);
    trp_clock_step(clock);
    run_frame(clock, 0.1);
    assert_int_equal(trp_tick_count(world), 11);
    assert_vec3_near(trp_clock_pose(clock, rider).position, 0, 0, 11, 0);
    trp_clock_destroy(clock);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        rollback_test(a_restore_undoes_spawns_destroys_and_new_types_without_a_callback_or_an_allocation),
        rollback_test(a_snapshot_of_another_world_is_refused),
        rollback_test(a_bookmark_tells_a_rolled_back_object_from_the_next_with_its_handle),
        rollback_test(a_cue_plays_once_however_often_its_tick_is_run),
        rollback_test(cues_that_nobody_reads_take_bounded_memory),
        rollback_test(the_clock_turns_frames_into_ticks_and_blends_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
