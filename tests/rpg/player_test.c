// The player's chart, sword and purse.
#include "rpg/gold.h"
#include "rpg/meadow.h"

static const char *const BOOLS[] = {"idle", "move", "attack", "die", NULL};

static void assert_state(const char *state, const char *animator_bool) {
    assert_string_equal(trp_current_state(world, the_player()), state);
    assert_string_equal(bools_of(the_player(), BOOLS), animator_bool);
    assert_string_equal(trp_animator_state(world, the_player()), state);
}

static trp_input steering(float right, float up) {
    trp_input input = {0};
    trp_input_set_axis(world, &input, "move_x", right);
    trp_input_set_axis(world, &input, "move_y", up);
    return input;
}

TEST(each_state_holds_its_animator_bool_exactly_while_it_is_active) {
    assert_state("Idle", "idle");
    run_with(steering(1, 0), 1);
    assert_state("Move", "move");
    run(1);
    assert_state("Idle", "idle");
    tap("attack");
    for (int tick = 0; tick < 21; tick++) {
        assert_state("Attack", "attack");
        run(1);
    }
    assert_state("Idle", "idle");
    run_with(steering(1, 0), 1);
    tap("attack");
    assert_state("Attack", "attack");
}

TEST(death_ends_any_state_and_then_no_key_works) {
    const char *const states[] = {"Idle", "Move", "Attack"};
    trp_input inputs[] = {{0}, steering(1, 0), {0}};
    trp_input_hold(world, &inputs[2], "attack");
    for (size_t i = 0; i < TRP_COUNT(states); i++) {
        tap("restart");
        run_with(inputs[i], 2);
        assert_true(trp_in_state(world, the_player(), states[i]));
        slay(the_player());
        float x = trp_position(world, the_player()).x;
        run_with(inputs[1], 30);
        run_with(inputs[2], 30);
        assert_state("Die", "die");
        assert_near(trp_position(world, the_player()).x, x, 1e-4);
    }
}

TEST(the_player_walks_five_metres_a_second_faces_that_way_and_stays_in_the_field) {
    run_with(steering(-1, 0), 60);
    assert_vec3_near(trp_position(world, the_player()), -5, 0, 0, 0.01);
    assert_true(trp_get(world, the_player(), trp_visual)->size.x < 0);
    run_with(steering(0, 1), 30);
    assert_vec3_near(trp_position(world, the_player()), -5, 0, -2.5f, 0.01);
    run_with(steering(0, 1), 300);
    assert_near(trp_position(world, the_player()).z, -6, 0.3);
}

TEST(a_swing_turns_to_the_nearest_monster_and_spares_those_behind_and_the_companion) {
    trp_object near = add_dummy("orc", -1.1f, 0);
    trp_object beside = add_dummy("orc", -1, 0.9f);
    trp_object behind = add_dummy("orc", 1.4f, 0);
    trp_set_active(world, the_companion(), true);
    trp_agent_warp(world, the_companion(), (trp_vec3){-0.7f, 0, -0.8f});
    tap("attack");
    assert_true(wounds_of(near) == 60 && wounds_of(beside) == 60);
    assert_true(wounds_of(behind) == 0 && wounds_of(the_companion()) == 0);
    assert_true(trp_position(world, near).x < -1.25f);
}

TEST(a_held_key_swings_every_21_ticks) {
    trp_object dragon = add_dummy("dragon", 1, 0);
    trp_input input = {0};
    trp_input_hold(world, &input, "attack");
    run_with(input, 42);
    assert_near(wounds_of(dragon), 2 * 60, 0);
    run_with(input, 1);
    assert_near(wounds_of(dragon), 3 * 60, 0);
}

TEST(a_swinging_player_still_turns_and_moves_but_slowly) {
    trp_input input = steering(-1, 0);
    trp_input_hold(world, &input, "attack");
    run_with(input, 60);
    assert_near(trp_position(world, the_player()).x, -1.5, 0.01);
    assert_true(trp_get(world, the_player(), trp_visual)->size.x < 0);
}

TEST(a_potion_is_sold_only_to_the_hurt_who_can_pay) {
    trp_get(world, the_player(), Purse)->gold = 79;
    tap("potion");
    hurt(the_player(), 900);
    tap("potion");
    tap("potion");
    assert_near(wounds_of(the_player()), 500, 0);
    assert_int_equal(trp_get(world, the_player(), Purse)->gold, 39);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        meadow_test(each_state_holds_its_animator_bool_exactly_while_it_is_active),
        meadow_test(death_ends_any_state_and_then_no_key_works),
        meadow_test(the_player_walks_five_metres_a_second_faces_that_way_and_stays_in_the_field),
        meadow_test(a_swing_turns_to_the_nearest_monster_and_spares_those_behind_and_the_companion),
        meadow_test(a_held_key_swings_every_21_ticks),
        meadow_test(a_swinging_player_still_turns_and_moves_but_slowly),
        meadow_test(a_potion_is_sold_only_to_the_hurt_who_can_pay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
