#include "zombies/yard.h"

#include "zombies/gun.h"

static Gun *gun(void) {
    return trp_get(world, the_player(), Gun);
}

static trp_input firing_at(trp_vec3 offset) {
    trp_input input = {0};
    trp_input_hold(world, &input, "fire");
    trp_input_point_at(&input, trp_vec3_add(trp_position(world, the_player()), offset));
    return input;
}

static trp_object add_dummy(trp_vec3 position) {
    trp_object zombie = add_zombie("brute", trp_vec3_sub(position, trp_position(world, the_player())));
    trp_set_enabled(world, zombie, trp_agent, false);
    trp_set_enabled(world, zombie, trp_machine, false);
    return zombie;
}

TEST(the_player_runs_at_5_metres_a_second_as_the_screen_is_turned) {
    trp_vec3 start = trp_position(world, the_player());
    trp_input right = {0};
    trp_input_set_axis(world, &right, "move_x", 1);
    run_with(right, 84);
    assert_vec3_near(trp_position(world, the_player()), start.x + 7, 0, start.z, 0.03);
    trp_input up = {0};
    trp_input_set_axis(world, &up, "move_y", 1);
    run_with(up, 60);
    assert_vec3_near(trp_position(world, the_player()), start.x + 7, 0, start.z - 5, 0.03);
    assert_non_null(trp_get(world, the_player(), trp_bar));
}

TEST(the_gun_fires_25_shots_at_one_every_120_ms_and_reloads_in_1800) {
    assert_true(gun()->rounds == 25 && gun()->reserve == 100);
    run_with(firing_at(TRP_RIGHT), 173);
    assert_int_equal(gun()->rounds, 1);
    run_with(firing_at(TRP_RIGHT), 1);
    assert_int_equal(gun()->rounds, 0);
    while (!trp_in_state(world, the_player(), "Reloading") && trp_tick_count(world) < 200) {
        run(1);
    }
    run(107);
    assert_int_equal(gun()->rounds, 0);
    run(1);
    assert_true(trp_in_state(world, the_player(), "Ready") && gun()->rounds == 25 && gun()->reserve == 75);
}

TEST(reloading_by_hand_takes_only_what_is_missing_and_only_if_it_would_help) {
    tap("reload");
    assert_true(trp_in_state(world, the_player(), "Ready"));
    tap("fire");
    tap("reload");
    run_with(firing_at(TRP_RIGHT), 100);
    assert_int_equal(gun()->rounds, 24);
    run(10);
    assert_true(gun()->rounds == 25 && gun()->reserve == 99);
}

TEST(with_no_reserve_the_gun_stays_empty_until_rounds_come) {
    gun()->rounds = 1;
    gun()->reserve = 0;
    run_with(firing_at(TRP_RIGHT), 200);
    tap("reload");
    assert_true(trp_in_state(world, the_player(), "Empty") && gun()->rounds == 0);
    gun()->reserve = 7;
    run(120);
    assert_true(trp_in_state(world, the_player(), "Ready") && gun()->rounds == 7 && gun()->reserve == 0);
}

TEST(a_shot_deals_25_up_to_50_metres_and_not_through_a_block) {
    trp_object behind_block = add_dummy((trp_vec3){10.5f, 0, 2});
    trp_set_position(world, the_player(), (trp_vec3){3.5f, 0, 2});
    run_with(firing_at((trp_vec3){5, 0, 0}), 30);
    assert_near(health_of(behind_block), 250, 0);

    // Outside the walls, where there is room.
    trp_get(world, the_player(), trp_body)->gravity = 0;
    trp_set_position(world, the_player(), (trp_vec3){0, 0, 100});
    trp_object near = add_dummy((trp_vec3){50, 0, 100});
    trp_object far = add_dummy((trp_vec3){-51, 0, 100});
    run(30);
    run_with(firing_at((trp_vec3){5, 0, 0}), 1);
    run_with(firing_at((trp_vec3){-5, 0, 0}), 30);
    assert_near(health_of(near), 225, 0);
    assert_near(health_of(far), 250, 0);
}

TEST(the_gun_tilts_to_a_zombie_on_the_ledge) {
    trp_set_position(world, the_player(), (trp_vec3){-17.5f, 0, -8});
    trp_object above = add_dummy((trp_vec3){-17.5f, 2.1f, -14});
    run_with(firing_at((trp_vec3){0, 0, -3}), 1);
    assert_near(health_of(above), 225, 0);
}

TEST(a_dead_player_neither_moves_nor_fires) {
    slay(the_player());
    trp_vec3 place = trp_position(world, the_player());
    trp_input input = firing_at(TRP_RIGHT);
    trp_input_set_axis(world, &input, "move_x", 1);
    run_with(input, 60);
    assert_vec3_near(trp_position(world, the_player()), place.x, place.y, place.z, 0.01);
    assert_int_equal(gun()->rounds, 25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        quiet_test(the_player_runs_at_5_metres_a_second_as_the_screen_is_turned),
        quiet_test(the_gun_fires_25_shots_at_one_every_120_ms_and_reloads_in_1800),
        quiet_test(reloading_by_hand_takes_only_what_is_missing_and_only_if_it_would_help),
        quiet_test(with_no_reserve_the_gun_stays_empty_until_rounds_come),
        quiet_test(a_shot_deals_25_up_to_50_metres_and_not_through_a_block),
        quiet_test(the_gun_tilts_to_a_zombie_on_the_ledge),
        quiet_test(a_dead_player_neither_moves_nor_fires),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
