#include "guards/lane.h"

#include "guards/heist.h"
#include "guards/thief.h"

static void go_east(bool running, uint32_t ticks) {
    trp_input input = {0};
    trp_input_set_axis(world, &input, "move_x", 1);
    if (running) {
        trp_input_hold(world, &input, "run");
    }
    run_with(input, ticks);
}

static void visit(const char *name) {
    trp_set_position(world, the_thief(),
                     trp_vec3_add(trp_position(world, trp_find(world, name)), (trp_vec3){0, 0, -0.5f}));
    run(1);
}

static void take_treasure(void) {
    trp_set_position(world, the_thief(), (trp_vec3){1.3f, 0, -18});
    run(1);
}

TEST(sneaking_is_silent_and_running_is_heard_6_metres_away) {
    trp_object guard = pin(add("guard", 0));
    put_thief(-8);
    go_east(false, 60);
    assert_near(x_of(the_thief()), -8 + 3.1, 0.01);
    assert_state(guard, "Idle");
    put_thief(-11.5f);
    go_east(true, 60);
    assert_near(x_of(the_thief()), -11.5 + 5.4, 0.01);
    assert_state(guard, "Idle");
    go_east(true, 21);
    assert_state(guard, "Caution");
}

TEST(a_hold_up_works_only_from_close_behind_and_makes_no_noise) {
    trp_object other = pin(add("guard", 4));
    trp_object guard = pin(add("guard", 0));
    put_thief(-2.2f);
    tap("hold_up");
    assert_state(guard, "Idle");
    put_thief(-2);
    tap("hold_up");
    assert_state(guard, "HoldUp");
    assert_state(other, "Idle");
    put_thief(5.8f);
    tap("hold_up");
    assert_false(trp_in_state(world, other, "HoldUp"));
}

TEST(a_strike_works_from_any_side_once_in_4_seconds_and_others_hear_it) {
    trp_object other = pin(add("guard", 6));
    trp_object guard = pin(add("guard", 0));
    put_thief(2);
    tap("strike");
    assert_state(guard, "HoldUp");
    assert_state(other, "Caution");
    put_thief(4);
    run(238);
    tap("strike");
    assert_state(other, "Caution");
    tap("strike");
    assert_state(other, "HoldUp");
}

TEST(a_guard_behind_a_wall_is_out_of_reach) {
    trp_object guard = pin(add("guard", 0));
    trp_set_position(world, guard, (trp_vec3){-11, 0, -13});
    trp_set_position(world, the_thief(), (trp_vec3){-12.8f, 0, -13});
    tap("hold_up");
    tap("strike");
    assert_state(guard, "Idle");
}

TEST(a_pebble_lands_8_metres_ahead_and_draws_a_guard_there) {
    trp_object guard = pin(add("guard", 0));
    put_thief(-14);
    trp_look_at(world, the_thief(), lane(0));
    tap("throw");
    run(41);
    assert_state(guard, "Idle");
    run_until(guard, "Caution", 2);
    assert_near(trp_get(world, guard, trp_wander)->center.x, -6, 0.01);
    for (int i = 0; i < 5; i++) {
        tap("throw");
    }
    assert_int_equal(trp_get(world, the_thief(), Thief)->pebbles, 0);
    visit("Pebbles");
    assert_int_equal(trp_get(world, the_thief(), Thief)->pebbles, 3);
}

TEST(the_gate_lets_the_thief_go_only_with_the_treasure_and_won_outlasts_a_restart) {
    visit("Purse");
    visit("Exit");
    assert_false(figures().won);
    take_treasure();
    assert_true(trp_active(world, trp_find(world, "Thief/Loot")));
    visit("Exit");
    assert_true(figures().won && trp_singleton(world, Heist)->purses == 1);
    run(2);
    assert_string_equal(trp_animator_state(world, the_thief()), "Cheer");

    tap("restart");
    run(1);
    const Heist *heist = trp_singleton(world, Heist);
    assert_true(heist->outcome == UNDECIDED && !heist->has_treasure && heist->purses == 0);
    assert_true(trp_find(world, "Treasure").index && trp_find(world, "Sentry").index);
    assert_true(figures().won);
}

TEST(a_caught_thief_stays_put_and_captures_add_up_across_restarts) {
    for (int night = 1; night <= 2; night++) {
        put_thief(0);
        thief_catch(world, the_thief(), TRP_NO_OBJECT);
        thief_catch(world, the_thief(), TRP_NO_OBJECT);
        go_east(true, 10);
        assert_near(x_of(the_thief()), 0, 0);
        assert_int_equal(figures().caught, night);
        tap("restart");
    }
    assert_false(figures().won);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lane_test(sneaking_is_silent_and_running_is_heard_6_metres_away),
        lane_test(a_hold_up_works_only_from_close_behind_and_makes_no_noise),
        lane_test(a_strike_works_from_any_side_once_in_4_seconds_and_others_hear_it),
        lane_test(a_guard_behind_a_wall_is_out_of_reach),
        lane_test(a_pebble_lands_8_metres_ahead_and_draws_a_guard_there),
        lane_test(the_gate_lets_the_thief_go_only_with_the_treasure_and_won_outlasts_a_restart),
        lane_test(a_caught_thief_stays_put_and_captures_add_up_across_restarts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
