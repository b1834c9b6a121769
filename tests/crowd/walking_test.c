// One agent: its speed, its stops and its destinations.
#include "crowd/yard.h"

static yard *open_ground(void) {
    yard *ground = yard_create(30, 30);
    yard_wall(ground, 14, 8, 16, 22);
    yard_open(ground);
    return ground;
}

static float speed_of(const yard *ground) {
    return trp_vec3_length(yard_motion(ground, 0).velocity);
}

TEST(speed_acceleration_and_turning_speed_are_limits) {
    yard *ground = open_ground();
    yard_send(ground, (trp_vec3){25, 0, 15}, (trp_vec3){5, 0, 15});
    float fastest = 0;
    for (int tick = 0; tick < 600 && ground->arrivals[0] == 0; tick++) {
        trp_agent_motion before = yard_motion(ground, 0);
        yard_tick(ground);
        trp_agent_motion after = yard_motion(ground, 0);
        fastest = trp_max(fastest, speed_of(ground));
        assert_true(trp_vec3_distance(before.velocity, after.velocity) <= 8.01f / YARD_TICK_RATE);
        assert_true(trp_vec3_angle(before.facing, after.facing) <= trp_radians(121) / YARD_TICK_RATE);
    }
    assert_near(fastest, 3.5, 1e-3);
    assert_vec3_near(yard_position(ground, 0), 5, 0, 15, 0.21);
    assert_true(yard_motion(ground, 0).facing.x < -0.7f);
    yard_close(ground);
}

TEST(it_brakes_to_rest_at_its_stopping_distance) {
    yard *ground = open_ground();
    ground->options.stopping_distance = 3;
    yard_send(ground, (trp_vec3){3, 0, 3}, (trp_vec3){23, 0, 3});
    yard_finish(ground, 0, 6);
    assert_true(speed_of(ground) < 0.6f);
    yard_run(ground, 1);
    assert_near(yard_position(ground, 0).x, 20, 0.05);
    assert_near(speed_of(ground), 0, 0);
    assert_int_equal(yard_motion(ground, 0).activity, TRP_AGENT_ARRIVED);
    yard_close(ground);
}

TEST(without_braking_it_arrives_at_full_speed_and_then_stands) {
    yard *ground = open_ground();
    ground->options.braking = false;
    yard_send(ground, (trp_vec3){3, 0, 3}, (trp_vec3){23, 0, 3});
    yard_finish(ground, 0, 7);
    assert_true(speed_of(ground) > 3.3f);
    yard_run(ground, 1);
    assert_near(yard_position(ground, 0).x, 23, 0.1);
    yard_close(ground);
}

TEST(a_stopped_agent_keeps_its_destination) {
    yard *ground = open_ground();
    yard_send(ground, (trp_vec3){5, 0, 15}, (trp_vec3){25, 0, 15});
    yard_run(ground, 1);
    ground->options.stopped = true;
    assert_true(trp_crowd_set_options(ground->crowd, ground->agents[0], &ground->options, NULL));
    yard_run(ground, 0.5f);
    trp_vec3 at = yard_position(ground, 0);
    yard_run(ground, 2);
    assert_vec3_near(yard_position(ground, 0), at.x, at.y, at.z, 0);
    ground->options.stopped = false;
    assert_true(trp_crowd_set_options(ground->crowd, ground->agents[0], &ground->options, NULL));
    yard_finish(ground, 0, 9);
    yard_close(ground);
}

TEST(setting_a_destination_on_every_tick_does_not_delay_it) {
    int ticks[2] = {0, 0};
    for (int again = 0; again < 2; again++) {
        yard *ground = open_ground();
        yard_send(ground, (trp_vec3){5, 0, 14}, (trp_vec3){25, 0, 15});
        for (int tick = 0; tick < 700; tick++) {
            if (again) {
                trp_crowd_go_to(ground->crowd, ground->agents[0], (trp_vec3){25, 0, 15});
            }
            yard_tick(ground);
            ticks[again] += ground->arrivals[0] == 0;
        }
        assert_int_equal(ground->arrivals[0], 1);
        yard_close(ground);
    }
    assert_int_equal(ticks[0], ticks[1]);
}

TEST(it_keeps_to_one_side_of_a_symmetric_wall) {
    yard *ground = open_ground();
    yard_add(ground, (trp_vec3){5, 0, 15});
    float side = 0;
    for (int tick = 0; tick < 540; tick++) {
        trp_vec3 target = {25, 0, tick % 2 ? 15.01f : 14.99f};
        trp_crowd_go_to(ground->crowd, ground->agents[0], target);
        yard_tick(ground);
        trp_agent_motion motion = yard_motion(ground, 0);
        side = side == 0 ? motion.velocity.z : side;
        assert_true(motion.position.x > 12 || motion.velocity.z * side > 0);
    }
    assert_near(yard_position(ground, 0).x, 25, 0.1);
    yard_close(ground);
}

TEST(the_remaining_distance_is_right_whenever_it_is_asked_for) {
    yard *ground = open_ground();
    trp_navquery *query = trp_navquery_create(ground->navmesh, NULL);
    trp_vec3 goal = {25, 0, 17};
    yard_send(ground, (trp_vec3){5, 0, 15}, goal);
    for (int tick = 0; tick < 600; tick++) {
        if (tick == 100) {
            goal = (trp_vec3){18, 0, 10};
            trp_crowd_go_to(ground->crowd, ground->agents[0], goal);
        }
        trp_path path;
        assert_true(
            trp_navquery_path(query, yard_position(ground, 0), goal, &(trp_path_options){.exact = true}, &path));
        assert_near(trp_crowd_remaining(ground->crowd, ground->agents[0]), path.length, 0.05);
        yard_tick(ground);
    }
    trp_navquery_destroy(query);
    yard_close(ground);
}

TEST(an_unreachable_destination_is_known_at_once_and_approached) {
    yard *ground = yard_create(30, 10);
    yard_wall(ground, 20, -1, 21, 11);
    yard_open(ground);
    yard_add(ground, (trp_vec3){3, 0, 3});
    assert_int_equal(trp_crowd_go_to(ground->crowd, ground->agents[0], (trp_vec3){25, 0, 6}), TRP_PATH_PARTIAL);
    yard_finish(ground, 0, 7);
    assert_vec3_near(yard_position(ground, 0), 19.4f, 0, 6, 0.3);
    yard_close(ground);
}

TEST(a_warp_keeps_the_destination_and_a_push_stops_at_walls) {
    yard *ground = open_ground();
    yard_send(ground, (trp_vec3){5, 0, 15}, (trp_vec3){25, 0, 15});
    trp_crowd_push(ground->crowd, ground->agents[0], (trp_vec3){20, 0, 0});
    assert_near(yard_position(ground, 0).x, 13.4, 0.2);
    assert_true(trp_crowd_warp(ground->crowd, ground->agents[0], (trp_vec3){20, 1, 15}, NULL));
    yard_finish(ground, 0, 2.2f);
    yard_close(ground);
}

TEST(bad_places_options_and_handles_are_refused) {
    yard *ground = open_ground();
    trp_error error;
    trp_crowd_agent agent;
    assert_false(trp_crowd_add(ground->crowd, (trp_vec3){50, 0, 5}, NULL, 0, &agent, &error));
    assert_contains(error.message, "no navmesh within 2.5 m");
    assert_false(
        trp_crowd_add(ground->crowd, (trp_vec3){5, 0, 5}, &(trp_agent_options){.speed = -1}, 0, &agent, &error));
    assert_contains(error.message, "speed is -1");

    assert_true(trp_crowd_add(ground->crowd, (trp_vec3){5, 0, 5}, NULL, 0, &agent, &error));
    assert_int_equal(trp_crowd_go_to(ground->crowd, agent, (trp_vec3){__builtin_nanf(""), 0, 0}), TRP_PATH_NONE);
    assert_int_equal(trp_crowd_go_to(ground->crowd, agent, (trp_vec3){1e30f, 0, 0}), TRP_PATH_PARTIAL);
    yard_run(ground, 0.1f);
    trp_crowd_remove(ground->crowd, agent);
    yard_add(ground, (trp_vec3){7, 0, 7});
    assert_int_equal(trp_crowd_go_to(ground->crowd, agent, (trp_vec3){1, 0, 1}), TRP_PATH_NONE);
    assert_null(trp_crowd_options(ground->crowd, agent));
    assert_int_equal(yard_motion(ground, 0).activity, TRP_AGENT_IDLE);
    yard_close(ground);
}

TEST(a_chaser_stops_short_of_a_target_off_the_mesh_and_faces_it) {
    yard *ground = open_ground();
    ground->options.stopping_distance = 1.2f;
    yard_add(ground, (trp_vec3){13, 0, 3});
    trp_vec3 target = {13.9f, 1, 15};
    trp_crowd_chase(ground->crowd, ground->agents[0], target);
    yard_run(ground, 5);
    trp_agent_motion motion = yard_motion(ground, 0);
    trp_vec3 toward = trp_vec3_flat(trp_vec3_sub(target, motion.position));
    assert_near(trp_vec3_length(toward), 1.2, 0.05);
    assert_near(trp_vec3_angle(toward, motion.facing), 0, 0.01);

    target = (trp_vec3){motion.position.x - 1, 0, motion.position.z};
    trp_crowd_chase(ground->crowd, ground->agents[0], target);
    yard_run(ground, 2);
    assert_vec3_near(yard_motion(ground, 0).facing, -1, 0, 0, 0.01);
    assert_int_equal(ground->arrivals[0], 1);
    yard_close(ground);
}

static yard *open_with_a_pond(void) {
    yard *ground = yard_create(30, 30);
    trp_bake_zone pond = {{.center = {15, 0, 15}, .size = {10, 2, 10}}, .area = 3};
    ground->bake.zones = &pond;
    ground->bake.zone_count = 1;
    yard_open(ground);
    return ground;
}

static bool gets_wet(yard *ground, float seconds) {
    bool wet = false;
    for (int tick = 0; tick < seconds * YARD_TICK_RATE; tick++) {
        yard_tick(ground);
        for (uint32_t i = 0; i < ground->count; i++) {
            trp_vec3 at = yard_position(ground, i);
            wet |= trp_abs(at.x - 15) < 4 && trp_abs(at.z - 15) < 4;
        }
    }
    return wet;
}

TEST(it_keeps_out_of_excluded_areas) {
    yard *ground = open_with_a_pond();
    ground->options.excluded_areas = 1 << 3;
    yard_send(ground, (trp_vec3){5, 0, 15}, (trp_vec3){25, 0, 15});
    assert_false(gets_wet(ground, 8));
    assert_int_equal(ground->arrivals[0], 1);
    assert_int_equal(trp_crowd_go_to(ground->crowd, ground->agents[0], (trp_vec3){17, 0, 15}), TRP_PATH_PARTIAL);
    assert_false(gets_wet(ground, 3));
    assert_near(yard_position(ground, 0).x, 20, 0.4);

    ground->options.excluded_areas = 0;
    assert_true(trp_crowd_set_options(ground->crowd, ground->agents[0], &ground->options, NULL));
    assert_true(gets_wet(ground, 2));
    yard_close(ground);
}

TEST(it_goes_round_a_costly_area) {
    yard *ground = open_with_a_pond();
    assert_true(trp_navmesh_set_area_cost(ground->navmesh, 3, 5, NULL));
    yard_send(ground, (trp_vec3){5, 0, 15}, (trp_vec3){25, 0, 15});
    assert_false(gets_wet(ground, 8));
    assert_int_equal(ground->arrivals[0], 1);
    yard_close(ground);
}

TEST(each_size_takes_the_door_that_fits_it) {
    yard *ground = yard_create(30, 20);
    yard_wall(ground, -1, 10, 4.5f, 10.5f);
    yard_wall(ground, 5.5f, 10, 22, 10.5f);
    yard_wall(ground, 25, 10, 31, 10.5f);
    ground->bake.radius = 0.3f;
    yard_open(ground);
    ground->bake.radius = 1;
    trp_navmesh *wide = trp_navmesh_bake(level_triangles(&ground->level), &ground->bake, NULL);
    assert_true(trp_crowd_set_navmesh(ground->crowd, 1, wide, NULL));
    ground->options.radius = 0.3f;
    yard_send(ground, (trp_vec3){4, 0, 5}, (trp_vec3){4, 0, 15});
    ground->options.radius = 1;
    yard_send(ground, (trp_vec3){7, 0, 5}, (trp_vec3){7, 0, 15});

    float doors[2] = {0, 0};
    for (int tick = 0; tick < 800; tick++) {
        yard_tick(ground);
        for (uint32_t i = 0; i < 2; i++) {
            doors[i] = yard_position(ground, i).z < 10.25f ? yard_position(ground, i).x : doors[i];
        }
    }
    assert_near(doors[0], 5, 0.25);
    assert_near(doors[1], 23.5, 0.55);
    assert_int_equal(ground->arrivals[0] + ground->arrivals[1], 2);
    yard_close(ground);
    trp_navmesh_destroy(wide);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_acceleration_and_turning_speed_are_limits),
        cmocka_unit_test(it_brakes_to_rest_at_its_stopping_distance),
        cmocka_unit_test(without_braking_it_arrives_at_full_speed_and_then_stands),
        cmocka_unit_test(a_stopped_agent_keeps_its_destination),
        cmocka_unit_test(setting_a_destination_on_every_tick_does_not_delay_it),
        cmocka_unit_test(it_keeps_to_one_side_of_a_symmetric_wall),
        cmocka_unit_test(the_remaining_distance_is_right_whenever_it_is_asked_for),
        cmocka_unit_test(an_unreachable_destination_is_known_at_once_and_approached),
        cmocka_unit_test(a_warp_keeps_the_destination_and_a_push_stops_at_walls),
        cmocka_unit_test(bad_places_options_and_handles_are_refused),
        cmocka_unit_test(a_chaser_stops_short_of_a_target_off_the_mesh_and_faces_it),
        cmocka_unit_test(it_keeps_out_of_excluded_areas),
        cmocka_unit_test(it_goes_round_a_costly_area),
        cmocka_unit_test(each_size_takes_the_door_that_fits_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
