// Every transition of charts/jump.chart.yaml.
#include "tiptoe/course.h"

enum { HOVER_TICKS = 15, GRACE_TICKS = 6, LONGEST_STATE = 200 };

#define assert_state(name) assert_string_equal(trp_current_state(world, the_player()), (name))

static float height(void) {
    return trp_position(world, the_player()).y;
}

// Returns how many ticks it took to leave the state.
static int see_out(const char *name, trp_input input) {
    assert_state(name);
    int ticks = 0;
    for (; trp_in_state(world, the_player(), name); ticks++) {
        assert_true(ticks < LONGEST_STATE);
        run_with(input, 1);
    }
    return ticks;
}

TEST(a_held_jump_rises_hovers_at_the_top_for_its_time_falls_and_lands) {
    assert_int_equal(see_out("Grounded", holding("jump")), 1);
    see_out("Rising", holding("jump"));
    float top = height();
    assert_near(top, 8.0 * 8 / (2 * 26), 0.1);
    assert_true(trp_animator_bool(world, the_player(), "hovering"));
    run_with(holding("jump"), HOVER_TICKS - 1);
    assert_near(height(), top, 0);
    assert_int_equal(see_out("Hovering", holding("jump")), 1);
    see_out("Falling", holding("jump"));
    assert_near(height(), 0, 0.01);
    run_with(holding("jump"), 30);
    assert_state("Grounded");
}

static float top_of_a_jump_held_for(uint32_t ticks) {
    trp_input input = holding("jump");
    if (ticks == 0) {
        input = (trp_input){.tapped = input.held};
    }
    run_with(input, ticks > 0 ? ticks : 1);
    float top = 0;
    for (run(1); trp_in_state(world, the_player(), "Falling"); run(1)) {
        top = trp_max(top, height());
    }
    assert_state("Grounded");
    return top;
}

TEST(letting_go_early_cuts_the_rise_and_skips_the_hover) {
    float tapped = top_of_a_jump_held_for(0);
    float brief = top_of_a_jump_held_for(4);
    float longer = top_of_a_jump_held_for(8);
    assert_true(0.1f < tapped && tapped < brief && brief < longer && longer < 1.1f);
}

static void walk_off_the_back(void) {
    see_out("Grounded", heading(TRP_FORWARD));
    assert_state("Falling");
}

TEST(walking_off_an_edge_goes_straight_to_falling) {
    walk_off_the_back();
    assert_string_equal(trp_previous_state(world, the_player()), "Grounded");
}

// The last tick on firm ground was the one before the fall began.
TEST(a_press_just_after_leaving_an_edge_counts_once) {
    walk_off_the_back();
    run(GRACE_TICKS - 3);
    run_with(holding("jump"), 1);
    assert_state("Rising");
    run(1);
    run_with(holding("jump"), 1);
    assert_state("Falling");
}

TEST(a_press_a_tick_later_does_not) {
    walk_off_the_back();
    run(GRACE_TICKS - 2);
    run_with(holding("jump"), 1);
    assert_state("Falling");
}

static void lift(void) {
    trp_translate(world, the_player(), (trp_vec3){0, 2, 0}, TRP_WORLD_AXES);
    run(2);
}

static bool jumps_if_pressed_before_landing(uint32_t ticks) {
    lift();
    uint32_t fall = see_out("Falling", (trp_input){0});
    lift();
    run(fall - ticks - 1);
    run_with(holding("jump"), ticks + 1);
    return trp_in_state(world, the_player(), "Rising");
}

TEST(a_press_just_before_landing_counts_and_an_earlier_one_does_not) {
    assert_false(jumps_if_pressed_before_landing(GRACE_TICKS));
    assert_true(jumps_if_pressed_before_landing(GRACE_TICKS - 1));
}

TEST(a_fake_tile_gives_nothing_to_push_against) {
    drop_on(the_player(), trp_position(world, find_tile(false, 3)));
    run_with(holding("jump"), 3);
    assert_state("Grounded");
}

TEST(a_whole_jump_clears_one_tile) {
    trp_object far_side = find_tile(true, 1);
    drop_on(the_player(), (trp_vec3){trp_position(world, far_side).x, 0, 2});
    trp_input input = heading((trp_vec3){0, 0, -1});
    run_with(input, 25);
    trp_input_hold(world, &input, "jump");
    see_out("Grounded", input);
    see_out("Rising", input);
    see_out("Hovering", input);
    see_out("Falling", input);
    assert_true(trp_same(trp_get(world, the_player(), trp_body)->ground, far_side));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        solo_test(a_held_jump_rises_hovers_at_the_top_for_its_time_falls_and_lands),
        solo_test(letting_go_early_cuts_the_rise_and_skips_the_hover),
        solo_test(walking_off_an_edge_goes_straight_to_falling),
        solo_test(a_press_just_after_leaving_an_edge_counts_once),
        solo_test(a_press_a_tick_later_does_not),
        solo_test(a_press_just_before_landing_counts_and_an_earlier_one_does_not),
        solo_test(a_fake_tile_gives_nothing_to_push_against),
        solo_test(a_whole_jump_clears_one_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
