// The Animator, through its files.
#include "sandbox.h"

#include <math.h>
#include <stdio.h>

static const char WALKER[] =
    "parameters: {walking: bool, pace: 1, wave: trigger, trip: trigger}\n"
    "clips:\n"
    "  Stand: {seconds: 1, loop: true, fade: 0.5, tracks: [{part: leg, position: {0: {y: 4}}}]}\n"
    "  Walk:\n"
    "    {seconds: 2, loop: true, in_step: true, fade: 0, speed: pace, frames: [5, 6, 7, 8],\n"
    "     tracks: [{part: leg, ease: linear, position: {0: 0, 1: {x: 1}}}]}\n"
    "  Wave: {seconds: 0.5, fade: 0, speed: pace}\n"
    "chart:\n"
    "  states:\n"
    "    Stand: {when: {walking: Walk}, on: {wave: Wave}}\n"
    "    Walk: {when: {not walking: Stand, pace > 5: Fallen}, on: {trip: Fallen}}\n"
    "    Wave: {on: {finished: Stand, wave: Fallen}}\n"
    "    Fallen:\n";

static const char TILE[] = "parameters: {drop: trigger, reset: trigger}\n"
                           "clips:\n"
                           "  Dropping:\n"
                           "    seconds: 1\n"
                           "    fade: 0\n"
                           "    tracks:\n"
                           "      - {object: ., ease: linear, position: {0: 0, 1: {y: -6}}}\n"
                           "      - {object: Lid, rotation: {0: 0, 1: {y: 90}}, scale: {0: 1, 1: 2}}\n"
                           "chart: {states: {Still: {on: {drop: Dropping}}, Dropping: {on: {reset: Still}}}}\n";

static void run(sandbox *box, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        trp_world_tick(box->world, NULL, 0);
    }
}

static trp_object spawn_with(sandbox *box, const char *animation) {
    sandbox_write(box, "a.animator.yaml", animation);
    return sandbox_spawn(box, "a.prefab.yaml",
                         "{position: [1, 2, 3], components: {Animator: {animation: a.animator.yaml}},\n"
                         " children: [{name: Lid, scale: 3}]}");
}

static trp_animator_look look_after(sandbox *box, trp_object object, double seconds) {
    trp_animator_look look;
    trp_animator_sample(box->world, object, (double)trp_now(box->world) / TRP_SECOND + seconds, &look);
    return look;
}

static trp_vec3 offset_after(sandbox *box, trp_object object, double seconds) {
    return look_after(box, object, seconds).offsets[0].position;
}

#define assert_playing(object, state) assert_string_equal(trp_animator_state(box->world, (object)), (state))

SANDBOX_TEST(parameters_pick_the_state_in_the_next_animators_phase) {
    trp_object walker = spawn_with(box, WALKER);
    assert_true(trp_animator_set_bool(box->world, walker, "walking", true));
    assert_true(trp_animator_bool(box->world, walker, "walking"));
    assert_playing(walker, "Stand");
    run(box, 1);
    assert_playing(walker, "Walk");

    // A value that does not last until then is never seen.
    trp_animator_set_float(box->world, walker, "pace", 9);
    trp_animator_set_float(box->world, walker, "pace", 5);
    run(box, 1);
    assert_playing(walker, "Walk");
    trp_animator_set_float(box->world, walker, "pace", 5.5f);
    run(box, 1);
    assert_playing(walker, "Fallen");
    assert_near(trp_animator_float(box->world, walker, "pace"), 5.5, 0);
}

SANDBOX_TEST(a_trigger_that_nothing_uses_expires) {
    trp_object walker = spawn_with(box, WALKER);
    trp_animator_trigger(box->world, walker, "trip");
    run(box, 1);
    trp_animator_set_bool(box->world, walker, "walking", true);
    run(box, 5);
    assert_playing(walker, "Walk");
}

SANDBOX_TEST(a_trigger_counts_once_and_after_the_bools_of_its_tick) {
    trp_object first = spawn_with(box, WALKER);
    trp_object second = spawn_with(box, NULL);
    trp_animator_trigger(box->world, first, "wave");
    trp_animator_trigger(box->world, first, "wave");
    trp_animator_trigger(box->world, second, "trip");
    trp_animator_set_bool(box->world, second, "walking", true);
    run(box, 1);
    assert_playing(first, "Wave");
    assert_playing(second, "Fallen");
}

SANDBOX_TEST(a_clip_finishes_on_the_tick_at_any_speed) {
    trp_object walker = spawn_with(box, WALKER);
    trp_animator_trigger(box->world, walker, "wave");
    run(box, 1 + 11);
    trp_animator_set_float(box->world, walker, "pace", 3); // After 12 of its 30 ticks, so 6 are left.
    run(box, 1 + 5);
    assert_playing(walker, "Wave");
    run(box, 1);
    assert_playing(walker, "Stand");
}

SANDBOX_TEST(a_loop_leads_back_to_its_first_key_and_keeps_its_place_when_its_speed_changes) {
    trp_object walker = spawn_with(box, WALKER);
    trp_animator_set_bool(box->world, walker, "walking", true);
    run(box, 1);
    const float places[] = {0, 0.5f, 1, 0.5f};
    for (uint32_t i = 0; i < 8; i++) {
        assert_near(offset_after(box, walker, i * 0.5).x, places[i % 4], 1e-5);
        assert_int_equal(look_after(box, walker, i * 0.5 + 0.1).frame, 5 + i % 4);
    }
    run(box, 29);
    trp_animator_set_float(box->world, walker, "pace", -2);
    run(box, 1);
    assert_near(offset_after(box, walker, 0).x, 0.5, 1e-3);
    assert_near(offset_after(box, walker, 0.1).x, 0.3, 1e-3);
}

SANDBOX_TEST(a_cross_fade_mixes_two_clips_that_both_go_on) {
    trp_object walker = spawn_with(box, WALKER);
    assert_vec3_near(offset_after(box, walker, 0), 0, 4, 0, 0); // The first clip does not fade in.
    trp_animator_set_bool(box->world, walker, "walking", true);
    run(box, 30);
    trp_animator_set_bool(box->world, walker, "walking", false);
    run(box, 1);
    assert_vec3_near(offset_after(box, walker, 0), 0.5f, 0, 0, 1e-3);
    assert_vec3_near(offset_after(box, walker, 0.25), 0.75f / 2, 2, 0, 1e-3);
    assert_vec3_near(offset_after(box, walker, 0.5), 0, 4, 0, 1e-3);
}

SANDBOX_TEST(smooth_curves_never_overshoot_and_a_spin_is_even) {
    trp_object object = spawn_with(
        box, "clips:\n"
             "  A:\n"
             "    {seconds: 3, loop: true, in_step: true, tracks: [\n"
             "      {position: {0: 0, 0.1: 5, 2: 5.1, 2.5: 0}, rotation: {0: 0, 1: {y: 120}, 2: {y: 240}}},\n"
             "      {ease: step, scale: {1: 2, 2: 3}}]}\n"
             "chart: {states: {A: {states: {Inner: {after: {1s: Other}}, Other: }}}}\n");
    for (uint32_t tick = 0; tick < 180; tick++, run(box, 1)) {
        trp_pose offset = look_after(box, object, 0).offsets[0];
        assert_true(offset.position.x >= 0 && offset.position.x <= 5.1f);
        assert_near(trp_quat_angle(offset.rotation, trp_quat_from_axis(TRP_UP, trp_radians(2.0f * tick))), 0, 1e-3);
        assert_near(offset.scale.x, tick >= 60 && tick < 120 ? 2 : 3, 0);
    }
}

SANDBOX_TEST(a_crowd_does_not_walk_in_step) {
    spawn_with(box, "{clips: {A: {seconds: 1, loop: true, frames: [0, 1, 2, 3]}}, chart: {states: {A: }}}");
    uint32_t counts[4] = {0};
    for (uint32_t i = 0; i < 400; i++) {
        counts[look_after(box, spawn_with(box, NULL), 0).frame]++;
    }
    for (uint32_t frame = 0; frame < TRP_COUNT(counts); frame++) {
        assert_in_range(counts[frame], 70, 130);
    }
}

SANDBOX_TEST(object_tracks_move_objects_from_their_rest_and_put_them_back) {
    trp_world *world = box->world;
    trp_object tile = spawn_with(box, TILE);
    trp_object lid = trp_find_child(world, tile, "Lid");
    trp_set_position(world, tile, (trp_vec3){7, 7, 7});
    trp_animator_trigger(world, tile, "drop");
    run(box, 1 + 29);
    trp_set_local_position(world, lid, TRP_UP); // No clip has keys for this, so it stays.
    run(box, 1);
    assert_vec3_near(trp_position(world, tile), 7, 4, 7, 1e-3);
    run(box, 100);
    assert_vec3_near(trp_position(world, tile), 7, 1, 7, 0);
    assert_vec3_near(trp_forward(world, lid), 1, 0, 0, 1e-6);
    assert_vec3_near(trp_local_pose(world, lid).scale, 6, 6, 6, 0);
    assert_vec3_near(trp_local_pose(world, lid).position, 0, 1, 0, 0);

    trp_animator_trigger(world, tile, "reset");
    run(box, 20);
    assert_vec3_near(trp_position(world, tile), 7, 7, 7, 0);
    assert_vec3_near(trp_local_pose(world, lid).scale, 3, 3, 3, 0);
}

SANDBOX_TEST(disabling_puts_objects_back_and_enabling_starts_afresh) {
    trp_object tile = spawn_with(box, TILE);
    trp_animator_trigger(box->world, tile, "drop");
    run(box, 30);
    trp_set_active(box->world, tile, false);
    assert_vec3_near(trp_position(box->world, tile), 1, 2, 3, 0);
    assert_playing(tile, "");
    assert_true(trp_animator_trigger(box->world, tile, "drop"));
    trp_set_active(box->world, tile, true);
    run(box, 30);
    assert_playing(tile, "Still");
    assert_vec3_near(trp_position(box->world, tile), 1, 2, 3, 0);
    assert_string_equal(box->reports, "");
}

SANDBOX_TEST(a_clone_has_a_machine_of_its_own) {
    trp_object walker = spawn_with(box, WALKER);
    trp_animator_set_bool(box->world, walker, "walking", true);
    trp_object clone = trp_clone(box->world, walker, NULL);
    trp_animator_trigger(box->world, clone, "wave");
    run(box, 1);
    assert_playing(clone, "Wave");
    trp_destroy(box->world, clone);
    run(box, 1);
    assert_playing(walker, "Walk");
}

SANDBOX_TEST(a_state_of_a_machine_holds_an_animator_bool) {
    sandbox_write(box, "a.animator.yaml", WALKER);
    sandbox_write(box, "a.chart.yaml", "states: {Going: {animator: walking, on: {halt: Halted}}, Halted: }");
    trp_object walker = sandbox_spawn(
        box, "a.prefab.yaml", "components: {Machine: {chart: a.chart.yaml}, Animator: {animation: a.animator.yaml}}");
    run(box, 1);
    assert_playing(walker, "Walk");
    trp_send(box->world, walker, "halt", NULL);
    run(box, 1);
    assert_playing(walker, "Stand");
    trp_destroy(box->world, spawn_with(box, NULL));
    assert_string_equal(box->reports, "");
}

SANDBOX_TEST(a_tick_leaves_resting_animators_untouched) {
    trp_object walker = spawn_with(box, WALKER);
    trp_animator_set_bool(box->world, walker, "walking", true);
    run(box, 2);
    trp_animator before = *trp_get(box->world, walker, trp_animator);
    uint64_t allocations = box->heap.allocations;
    trp_animator_set_bool(box->world, walker, "walking", true);
    assert_false(trp_get(box->world, walker, trp_animator)->queued);
    run(box, 500);
    assert_memory_equal(&before, trp_get(box->world, walker, trp_animator), offsetof(trp_animator, moving));
    assert_int_equal(box->heap.allocations, allocations);
}

static uint64_t carry_on(sandbox *box) {
    run(box, 45);
    return trp_world_hash(box->world);
}

SANDBOX_TEST(snapshots_and_saves_go_on_exactly) {
    sandbox_write(box, "walker.animator.yaml", WALKER);
    trp_object walker =
        sandbox_spawn(box, "walker.prefab.yaml", "components: {Animator: {animation: walker.animator.yaml}}");
    trp_object tile = spawn_with(box, TILE);
    trp_animator_trigger(box->world, tile, "drop");
    trp_animator_trigger(box->world, walker, "wave");
    run(box, 10);
    trp_animator_set_bool(box->world, walker, "walking", true);
    trp_animator_trigger(box->world, spawn_with(box, NULL), "drop");

    const trp_save_options options = {.game = "test"};
    trp_snapshot snapshot = {0};
    trp_save save = {0};
    assert_ok(trp_world_snapshot(box->world, &snapshot, &box->error), &box->error);
    assert_ok(trp_save_take(box->world, &options, &save, &box->error), &box->error);
    uint64_t hash = carry_on(box);
    assert_playing(walker, "Walk");
    assert_ok(trp_world_restore(box->world, &snapshot, &box->error), &box->error);
    assert_int_equal(carry_on(box), hash);
    sandbox_renew(box);
    assert_ok(trp_save_restore(box->world, &options, save.bytes, save.size, &box->error), &box->error);
    assert_int_equal(carry_on(box), hash);
    trp_snapshot_free(&snapshot);
    trp_save_free(&save);
}

SANDBOX_TEST(a_reloaded_file_takes_over_in_the_same_state) {
    trp_object tile = spawn_with(box, TILE);
    trp_animator_trigger(box->world, tile, "drop");
    run(box, 1 + 30);
    sandbox_write(
        box, "a.animator.yaml",
        "clips: {Dropping: {seconds: 2, tracks: [{object: Lid, ease: linear, position: {0: 0, 2: {x: 8}}}]}}\n"
        "chart: {states: {New: , Dropping: {on: {finished: New}}}}\n");
    assert_ok(trp_reload(box->world, (const char *const[]){"a.animator.yaml"}, 1, &box->error), &box->error);
    run(box, 30);
    assert_playing(tile, "Dropping");
    assert_vec3_near(trp_position(box->world, tile), 1, 2, 3, 0);
    assert_vec3_near(trp_local_pose(box->world, trp_first_child(box->world, tile)).position, 4, 0, 0, 1e-3);
    run(box, 60);
    assert_playing(tile, "New");
    assert_string_equal(box->reports, "");
}

SANDBOX_TEST(c_can_say_what_a_file_says) {
    const trp_track rise = {.object = ".", .position = TRP_KEYS({0, {0, 0, 0}}, {1, {0, 2, 0}})};
    const trp_animation_definition definition = {
        .parameters = TRP_PARAMETERS({"up", TRP_BOOL_PARAMETER, "true"}),
        .clips = TRP_CLIPS({"Up", .seconds = 1, .tracks = &rise, .track_count = 1}),
        .chart.states = TRP_STATES({"Down", .transitions = TRP_TRANSITIONS({.when = "up", .to = "Up"})}, {"Up"}),
    };
    trp_asset lift = trp_animation_add(box->world, "lift", &definition, &box->error);
    assert_ok(lift.id != 0, &box->error);
    assert_int_equal(trp_animation_add(box->world, "lift", &definition, &box->error).id, 0);
    trp_object object = trp_create(box->world, "Lift", TRP_NO_OBJECT);
    trp_add_with(box->world, object, trp_animator, .animation = lift);
    run(box, 30);
    assert_vec3_near(trp_position(box->world, object), 0, 1, 0, 1e-3);
}

SANDBOX_TEST(mistakes_in_calls_are_reported) {
    trp_object walker = spawn_with(box, WALKER);
    assert_false(trp_animator_set_bool(box->world, walker, "walkin", true));
    assert_contains(box->reports, "no parameter 'walkin'; did you mean 'walking'?");
    assert_false(trp_animator_trigger(box->world, walker, "pace"));
    assert_contains(box->reports, "'pace' is a float, not a trigger");
    assert_false(trp_animator_set_float(box->world, walker, "pace", NAN));
    assert_contains(box->reports, "cannot be NaN");
    assert_false(trp_animator_trigger(box->world, trp_first_child(box->world, walker), "wave"));
    assert_contains(box->reports, "it has no Animator");

    trp_add_with(box->world, walker, trp_visual, .model = sandbox_load(box, "a.model.yaml", "parts: [{name: legs}]"));
    trp_object bare = trp_create(box->world, "Bare", TRP_NO_OBJECT);
    trp_add_with(box->world, bare, trp_animator, .animation = sandbox_load(box, "tile.animator.yaml", TILE));
    trp_animator_trigger(box->world, bare, "drop");
    run(box, 1);
    assert_contains(box->reports, "moves the part 'leg', which its model lacks; did you mean 'legs'?");
    assert_contains(box->reports, "moves 'Lid', which this object lacks");
}

SANDBOX_TEST(mistakes_in_files_name_their_place) {
    const char *const cases[][2] = {
        {"clips: {Wlak: {seconds: 1}}", ":2:9: clip 'Wlak'"},
        {"clips: {Walk: {loop: true}}", "seconds"},
        {"clips: {Walk: {seconds: 0}}", "must be above 0"},
        {"clips: {Walk: {seconds: 1, speed: pace}}", "no parameter 'pace'"},
        {"clips: {Walk: {seconds: 1, tracks: [{scale: {2: 1}}]}}", "track 1: the key at 2 s lies outside the clip"},
        {"clips: {Walk: {seconds: 1, tracks: [{scale: {1: 1, 0: 2}}]}}", "put them in order"},
        {"clips: {Walk: {seconds: 1, tracks: [{scale: {0: 1}}, {scale: {0: 2}}]}}", "track 2: an earlier track"},
        {"clips: {Walk: {seconds: 1, tracks: [{part: a, object: b}]}}", "not both"},
        {"parameters: {die: triger}", "did you mean 'trigger'?"},
        {"parameters: {dye: trigger}", ":2:14: the chart waits for 'die', but the trigger is 'dye'"},
    };
    for (uint32_t i = 0; i < TRP_COUNT(cases); i++) {
        char text[200];
        snprintf(text, sizeof text, "chart: {states: {Walk: {on: {die: Walk}}}}\n%s", cases[i][0]);
        assert_contains(sandbox_refusal(box, "bad.animator.yaml", text), cases[i][1]);
    }
}

SANDBOX_TEST(each_allocation_may_fail) {
    sandbox_write(box, "a.animator.yaml", TILE);
    sandbox_write(box, "a.prefab.yaml",
                  "{components: {Animator: {animation: a.animator.yaml}}, children: [{name: Lid}]}");
    bool failed = true;
    for (uint64_t nth = 1; failed; nth++) {
        sandbox_renew(box);
        box->heap.fail_at = box->heap.allocations + nth;
        trp_asset prefab = trp_load(box->world, "a.prefab.yaml", &box->error);
        trp_object tile = prefab.id ? trp_spawn(box->world, prefab, NULL) : TRP_NO_OBJECT;
        if (tile.index) {
            trp_animator_trigger(box->world, tile, "drop");
        }
        run(box, 3);
        failed = test_heap_failed(&box->heap);
        assert_true(!prefab.id ? box->error.status == TRP_ERROR_MEMORY : !failed == !box->reports[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(parameters_pick_the_state_in_the_next_animators_phase),
        IN_SANDBOX(a_trigger_that_nothing_uses_expires),
        IN_SANDBOX(a_trigger_counts_once_and_after_the_bools_of_its_tick),
        IN_SANDBOX(a_clip_finishes_on_the_tick_at_any_speed),
        IN_SANDBOX(a_loop_leads_back_to_its_first_key_and_keeps_its_place_when_its_speed_changes),
        IN_SANDBOX(a_cross_fade_mixes_two_clips_that_both_go_on),
        IN_SANDBOX(smooth_curves_never_overshoot_and_a_spin_is_even),
        IN_SANDBOX(a_crowd_does_not_walk_in_step),
        IN_SANDBOX(object_tracks_move_objects_from_their_rest_and_put_them_back),
        IN_SANDBOX(disabling_puts_objects_back_and_enabling_starts_afresh),
        IN_SANDBOX(a_clone_has_a_machine_of_its_own),
        IN_SANDBOX(a_state_of_a_machine_holds_an_animator_bool),
        IN_SANDBOX(a_tick_leaves_resting_animators_untouched),
        IN_SANDBOX(snapshots_and_saves_go_on_exactly),
        IN_SANDBOX(c_can_say_what_a_file_says),
        IN_SANDBOX(mistakes_in_calls_are_reported),
        IN_SANDBOX(mistakes_in_files_name_their_place),
        IN_SANDBOX(each_allocation_may_fail),
        IN_SANDBOX(a_reloaded_file_takes_over_in_the_same_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
