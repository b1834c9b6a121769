// From devices to ticks: each press, release and command reaches exactly one.
#include "support/stage.h"
#include "troupe/controls.h"

#include <math.h>

enum { KEY_A = 4, KEY_D = 7, KEY_ENTER = 40, KEY_SPACE = 44, LEFT_BUTTON = 1, LEFT_X = 0, LEFT_Y, RIGHT_TRIGGER = 5 };

static const trp_event_type BUILD = {"build", &trp_u32_layout, .command = true};

static const trp_binding BINDINGS[] = {
    {"space", .action = "fire"},
    {"enter", .action = "fire"},
    {"right_trigger", .action = "fire"},
    {"wheel_down", .action = "next"},
    {"a", .axis = "x", .negative = true},
    {"d", .axis = "x"},
    {"left_stick_left", .axis = "x", .negative = true},
    {"left_stick_right", .axis = "x"},
    {"left_stick_up", .axis = "y"},
    {"mouse_left", .action = "fire", .player = 1},
};

static trp_controls *controls;
static trp_input inputs[TRP_MAX_PLAYERS];

static trp_asset add_map(const char *name, trp_error *error) {
    return trp_input_map_add(world, name, &(trp_input_map_definition){BINDINGS, TRP_COUNT(BINDINGS)}, error);
}

static int set_up(void **state) {
    trp_error error;
    stage_open(state);
    controls = trp_controls_create(world, add_map("map", &error), &error);
    assert_ok(controls && trp_event_register(world, &BUILD, &error), &error);
    return 0;
}

static int tear_down(void **state) {
    trp_controls_destroy(controls);
    return stage_close(state);
}

static void tick(void) {
    trp_world_tick(world, inputs, trp_controls_take(controls, inputs));
}

static void tap(uint32_t key) {
    trp_controls_key(controls, key, true);
    trp_controls_key(controls, key, false);
}

static int presses_in_ticks(const char *action, int ticks) {
    int presses = 0;
    for (int i = 0; i < ticks; i++) {
        tick();
        presses += trp_pressed(world, 0, action);
    }
    return presses;
}

TEST(a_tap_between_two_ticks_is_a_press_and_a_release) {
    tap(KEY_SPACE);
    tick();
    assert_true(trp_pressed(world, 0, "fire") && trp_released(world, 0, "fire"));
    assert_false(trp_pressed(world, 1, "fire"));
    tick();
    assert_false(trp_pressed(world, 0, "fire") || trp_released(world, 0, "fire"));
}

TEST(every_press_and_release_reaches_exactly_one_tick) {
    enum { STEPS = 5000, TICKS_TO_DRAIN = 200 };
    trp_random random = trp_random_seeded(12);
    int made[2] = {0}, seen[2] = {0};
    bool down = false;
    for (int step = 0; step < STEPS + TICKS_TO_DRAIN; step++) {
        if (step < STEPS && trp_random_chance(&random, 0.55f)) {
            down = !down;
            made[down]++;
            trp_controls_key(controls, KEY_SPACE, down);
            trp_controls_key(controls, KEY_SPACE, down); // A keyboard's repeat.
        } else {
            tick();
            seen[1] += trp_pressed(world, 0, "fire");
            seen[0] += trp_released(world, 0, "fire");
            assert_true(seen[0] <= made[0] && seen[1] <= made[1]);
        }
    }
    assert_memory_equal(seen, made, sizeof made);
    assert_int_equal(trp_held(world, 0, "fire"), down);
}

TEST(an_action_is_held_until_its_last_control_is_let_go) {
    trp_controls_key(controls, KEY_SPACE, true);
    tap(KEY_ENTER);
    assert_int_equal(presses_in_ticks("fire", 3), 1);
    assert_true(trp_held(world, 0, "fire"));
    trp_controls_release_all(controls);
    tick();
    assert_true(trp_released(world, 0, "fire"));
}

TEST(taps_from_a_pause_can_be_dropped) {
    tap(KEY_SPACE);
    tap(KEY_SPACE);
    trp_controls_key(controls, KEY_SPACE, true);
    trp_controls_drop_taps(controls);
    assert_int_equal(presses_in_ticks("fire", 4), 1);
    assert_true(trp_held(world, 0, "fire"));
}

TEST(each_notch_of_the_wheel_is_a_tap) {
    trp_controls_wheel(controls, -3);
    trp_controls_wheel(controls, 2);
    assert_int_equal(presses_in_ticks("next", 5), 3);
}

TEST(a_trembling_trigger_is_one_press) {
    for (int i = 0; i < 10; i++) {
        trp_controls_pad_axis(controls, 0, RIGHT_TRIGGER, i % 2 ? 0.58f : 0.62f);
    }
    assert_int_equal(presses_in_ticks("fire", 10), 1);
}

TEST(opposite_keys_cancel_and_a_tap_moves_an_axis_for_one_tick) {
    tap(KEY_A);
    tick();
    assert_true(trp_axis(world, 0, "x") == -1);
    tick();
    assert_true(trp_axis(world, 0, "x") == 0);
    trp_controls_key(controls, KEY_D, true);
    tick();
    assert_true(trp_axis(world, 0, "x") == 1);
    trp_controls_key(controls, KEY_A, true);
    tick();
    assert_true(trp_axis(world, 0, "x") == 0);
}

TEST(a_stick_has_a_round_dead_zone_and_keeps_its_direction) {
    const float cases[][4] = {{0.14f, -0.14f, 0, 0}, {-0.6f, 0, -0.5f, 0}, {0.36f, -0.48f, 0.3f, 0.4f}, {1, 0, 1, 0}};
    for (size_t i = 0; i < TRP_COUNT(cases); i++) {
        trp_controls_pad_axis(controls, 0, LEFT_X, cases[i][0]);
        trp_controls_pad_axis(controls, 0, LEFT_Y, cases[i][1]);
        tick();
        assert_near(trp_axis(world, 0, "x"), cases[i][2], 1e-6);
        assert_near(trp_axis(world, 0, "y"), cases[i][3], 1e-6);
    }
}

TEST(the_pointer_goes_to_the_player_with_the_mouse) {
    static const trp_binding BOTH[] = {{"a", .action = "fire"}, {"mouse_left", .action = "fire", .player = 1}};
    trp_controls_destroy(controls);
    trp_asset map = trp_input_map_add(world, "both", &(trp_input_map_definition){BOTH, 2}, NULL);
    controls = trp_controls_create(world, map, NULL);
    trp_controls_pointer(controls, (trp_vec3){1, 5, 2}, (trp_vec3){0, -1, 0});
    trp_controls_mouse_button(controls, LEFT_BUTTON, true);
    tick();
    trp_vec3 point;
    assert_false(trp_pointer_at_height(world, 0, 0, &point));
    assert_true(trp_pointer_at_height(world, 1, 0, &point) && trp_held(world, 1, "fire"));
    assert_vec3_near(point, 1, 0, 2, 1e-6);
}

TEST(surplus_commands_wait_in_order) {
    enum { SENT = 10 };
    for (uint32_t i = 0; i < SENT; i++) {
        assert_true(trp_controls_command(controls, 1, &BUILD, &i, NULL));
    }
    uint32_t received = 0;
    for (int i = 0; i < 4; i++) {
        tick();
        assert_int_equal(inputs[0].command_count, 0);
        for (uint32_t j = 0; j < inputs[1].command_count; j++) {
            assert_int_equal(inputs[1].commands[j].data[0], received++);
        }
    }
    assert_int_equal(received, SENT);
    assert_false(trp_controls_command(controls, 2, &BUILD, &received, NULL));
}

TEST(nonsense_from_a_device_is_ignored) {
    trp_controls_key(controls, 100000, true);
    trp_controls_mouse_button(controls, 0, true);
    trp_controls_pad_button(controls, TRP_MAX_PADS, 0, true);
    trp_controls_pad_button(controls, 0, 99, true);
    trp_controls_pad_axis(controls, 0, LEFT_X, NAN);
    trp_controls_pointer(controls, (trp_vec3){NAN, 0, 0}, TRP_UP);
    tick();
    assert_memory_equal(inputs, ((trp_input[2]){{0}}), 2 * sizeof(trp_input));
}

TEST(failing_each_allocation_in_turn_is_an_error) {
    trp_controls_destroy(controls);
    controls = NULL;
    trp_asset map = TRP_NO_ASSET;
    for (uint64_t nth = 1; !controls; nth++) {
        trp_error error;
        world_heap.fail_at = world_heap.allocations + nth;
        map = map.id ? map : add_map("again", &error);
        controls = map.id ? trp_controls_create(world, map, &error) : NULL;
        assert_true(controls || error.status == TRP_ERROR_MEMORY);
    }
    world_heap.fail_at = world_heap.allocations + 1;
    assert_false(trp_controls_command(controls, 0, &BUILD, &(uint32_t){1}, NULL));
}

#define WITH_CONTROLS(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_CONTROLS(a_tap_between_two_ticks_is_a_press_and_a_release),
        WITH_CONTROLS(every_press_and_release_reaches_exactly_one_tick),
        WITH_CONTROLS(an_action_is_held_until_its_last_control_is_let_go),
        WITH_CONTROLS(taps_from_a_pause_can_be_dropped),
        WITH_CONTROLS(each_notch_of_the_wheel_is_a_tap),
        WITH_CONTROLS(a_trembling_trigger_is_one_press),
        WITH_CONTROLS(opposite_keys_cancel_and_a_tap_moves_an_axis_for_one_tick),
        WITH_CONTROLS(a_stick_has_a_round_dead_zone_and_keeps_its_direction),
        WITH_CONTROLS(the_pointer_goes_to_the_player_with_the_mouse),
        WITH_CONTROLS(surplus_commands_wait_in_order),
        WITH_CONTROLS(nonsense_from_a_device_is_ignored),
        WITH_CONTROLS(failing_each_allocation_in_turn_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
