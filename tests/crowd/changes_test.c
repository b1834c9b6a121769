// Agents on meshes that change: gates, links and new bakes. A crowd of one plans its own routes, and one of many
// shares.
#include "crowd/yard.h"

static const uint32_t CROWD_SIZES[] = {1, 24};

static void send_group(yard *ground, uint32_t count, trp_vec3 from, trp_vec3 to) {
    ground->options.stopping_distance = count > 1 ? 2 : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = i / 5;
        trp_vec3 start = {from.x - 1.1f * (float)rank, from.y, from.z + 1.1f * (float)(i % 5)};
        trp_crowd_go_to(ground->crowd, ground->agents[yard_add(ground, start)], to);
    }
}

static trp_navobstacle carve(yard *ground, trp_navshape shape) {
    trp_error error;
    trp_navobstacle obstacle;
    assert_ok(trp_navmesh_add_obstacle(ground->navmesh, shape, &obstacle, &error), &error);
    return obstacle;
}

static trp_navlink add_link(yard *ground, trp_navlink_options options) {
    trp_error error;
    trp_navlink link;
    assert_ok(trp_navmesh_add_link(ground->navmesh, &options, &link, &error), &error);
    return link;
}

TEST(agents_go_round_a_gate_that_shuts) {
    for (size_t size = 0; size < TRP_COUNT(CROWD_SIZES); size++) {
        yard *ground = yard_create(40, 30);
        yard_wall(ground, 20, 8, 21, 24);
        yard_open(ground);
        send_group(ground, CROWD_SIZES[size], (trp_vec3){7, 0, 2}, (trp_vec3){32, 0, 4});
        yard_run(ground, 1);
        carve(ground, (trp_navshape){{20.5f, 1, 4}, {1, 2, 9}});
        assert_true(trp_crowd_remaining(ground->crowd, ground->agents[0]) > 45);
        yard_finish(ground, 0, 30);
        yard_close(ground);
    }
}

TEST(an_agent_that_waits_at_a_gate_goes_on_when_it_opens) {
    yard *ground = yard_create(30, 8);
    yard_open(ground);
    trp_navobstacle gate = carve(ground, (trp_navshape){{15, 1, 4}, {1, 2, 9}});
    send_group(ground, 1, (trp_vec3){5, 0, 4}, (trp_vec3){25, 0, 4});
    yard_run(ground, 5);
    assert_int_equal(trp_crowd_path_status(ground->crowd, ground->agents[0]), TRP_PATH_PARTIAL);
    assert_near(yard_position(ground, 0).x, 14, 0.1);

    assert_true(trp_navmesh_remove_obstacle(ground->navmesh, gate, NULL));
    assert_int_equal(trp_crowd_path_status(ground->crowd, ground->agents[0]), TRP_PATH_COMPLETE);
    yard_run(ground, 5);
    assert_near(yard_position(ground, 0).x, 25, 0.05);
    assert_int_equal(ground->arrivals[0], 1);
    yard_close(ground);
}

TEST(a_covered_agent_moves_to_the_nearest_free_point) {
    yard *ground = yard_create(20, 20);
    yard_open(ground);
    yard_add(ground, (trp_vec3){11, 0, 10});
    carve(ground, (trp_navshape){{10, 1, 10}, {4, 2, 4}});
    yard_tick(ground);
    assert_near(yard_position(ground, 0).x, 12.5, 0.02);
    assert_near(yard_position(ground, 0).z, 10, 0.02);
    yard_close(ground);
}

TEST(an_agent_outlasts_a_mesh_that_is_carved_away) {
    yard *ground = yard_create(10, 10);
    ground->unchecked = true;
    yard_open(ground);
    yard_send(ground, (trp_vec3){2, 0, 2}, (trp_vec3){8, 0, 8});
    trp_navobstacle lid = carve(ground, (trp_navshape){{5, 1, 5}, {20, 2, 20}});
    yard_run(ground, 1);
    assert_int_equal(trp_crowd_go_to(ground->crowd, ground->agents[0], (trp_vec3){8, 0, 2}), TRP_PATH_NONE);
    assert_true(trp_navmesh_remove_obstacle(ground->navmesh, lid, NULL));
    yard_finish(ground, 0, 3);
    yard_close(ground);
}

TEST(an_obstacle_that_moves_on_every_tick_starves_no_one) {
    yard *ground = yard_create(0, 0);
    ground->level = level_boxes(100, 120, 5);
    yard_open(ground);
    trp_random random = trp_random_seeded(1);
    trp_vec3 goal = yard_random_point(ground, &random);
    ground->options.stopping_distance = 5;
    for (int i = 0; i < 30; i++) {
        yard_send(ground, yard_random_point(ground, &random), goal);
    }
    trp_navshape cart = {{10, 1, 50}, {2, 2, 2}};
    trp_navobstacle obstacle = carve(ground, cart);
    for (int tick = 0; tick < 35 * YARD_TICK_RATE; tick++) {
        cart.center.x += 0.03f;
        assert_true(trp_navmesh_move_obstacle(ground->navmesh, obstacle, cart, NULL));
        yard_tick(ground);
    }
    yard_finish(ground, 0, 0);
    yard_close(ground);
}

TEST(chasers_keep_their_shared_way_among_a_hundred_obstacles_that_move) {
    enum { CARTS = 100, CHASERS = 1500 };
    yard *ground = yard_create(0, 0);
    ground->level = level_boxes(250, 500, 5);
    ground->unchecked = true;
    yard_open(ground);
    trp_random random = trp_random_seeded(1);
    trp_navshape carts[CARTS];
    trp_navobstacle obstacles[CARTS];
    for (int i = 0; i < CARTS; i++) {
        carts[i] = (trp_navshape){level_random_box(&random, 250).center, {1, 3, 1}};
        obstacles[i] = carve(ground, carts[i]);
    }
    trp_navpoint target = trp_navmesh_largest_part(ground->navmesh);
    for (int i = 0; i < CHASERS; i++) {
        trp_navpoint start;
        assert_true(trp_navmesh_random_point(ground->navmesh, target, 1000, &random, &start));
        trp_crowd_chase(ground->crowd, ground->agents[yard_add(ground, start.position)], target.position);
    }
    for (int tick = 0; tick < 40; tick++) {
        for (int i = 0; i < CARTS; i++) {
            carts[i].center.x += 0.05f;
            assert_true(trp_navmesh_move_obstacle(ground->navmesh, obstacles[i], carts[i], NULL));
        }
        yard_tick(ground);
    }
    uint32_t planning = 0;
    for (int i = 0; i < CHASERS; i++) {
        planning += trp_crowd_planning(ground->crowd, ground->agents[i]);
    }
    assert_in_range(planning, 0, CHASERS / 10);
    yard_close(ground);
}

// A ledge 3 m up, with nothing but a link to get down by.
static yard *open_with_a_ledge(void) {
    yard *ground = yard_create(40, 10);
    yard_wall(ground, 0, 0, 15, 10);
    yard_open(ground);
    add_link(ground, (trp_navlink_options){{14, 3, 5}, {17, 0, 5}, .one_way = true});
    return ground;
}

TEST(agents_jump_down_a_one_way_link_in_an_arc) {
    for (size_t size = 0; size < TRP_COUNT(CROWD_SIZES); size++) {
        yard *ground = open_with_a_ledge();
        send_group(ground, CROWD_SIZES[size], (trp_vec3){7, 3, 2}, (trp_vec3){32, 0, 4});
        float highest = 0;
        for (int tick = 0; tick < 5 * YARD_TICK_RATE; tick++) {
            yard_tick(ground);
            for (uint32_t i = 0; i < ground->count; i++) {
                highest = trp_max(highest, yard_position(ground, i).y);
            }
        }
        assert_true(highest > 3.3f);
        yard_finish(ground, 0, 25);
        assert_int_equal(ground->links_entered, ground->count);
        assert_int_equal(trp_crowd_go_to(ground->crowd, ground->agents[0], (trp_vec3){7, 3, 2}), TRP_PATH_PARTIAL);
        yard_close(ground);
    }
}

TEST(an_agent_with_manual_links_waits_to_be_taken_across) {
    yard *ground = open_with_a_ledge();
    ground->options.manual_links = true;
    send_group(ground, 1, (trp_vec3){7, 3, 5}, (trp_vec3){25, 0, 5});
    yard_run(ground, 5);
    trp_crossing crossing;
    assert_true(trp_crowd_crossing(ground->crowd, ground->agents[0], &crossing));
    assert_vec3_near(crossing.to, 17, 0, 5, 0.21);
    assert_vec3_near(yard_position(ground, 0), 14, 3, 5, 0.4);
    assert_true(trp_crowd_finish_crossing(ground->crowd, ground->agents[0]));
    assert_false(trp_crowd_finish_crossing(ground->crowd, ground->agents[0]));
    yard_finish(ground, 0, 3);
    yard_close(ground);
}

TEST(a_link_that_is_switched_off_is_not_taken) {
    yard *ground = yard_create(30, 30);
    yard_wall(ground, 14, -1, 15, 24);
    yard_open(ground);
    trp_navlink_options options = {{13, 0, 4}, {16, 0, 4}};
    trp_navlink link = add_link(ground, options);
    send_group(ground, 1, (trp_vec3){4, 0, 4}, (trp_vec3){25, 0, 4});
    yard_run(ground, 1);
    options.off = true;
    assert_true(trp_navmesh_set_link(ground->navmesh, link, &options, NULL));
    yard_finish(ground, 0, 15);
    assert_int_equal(ground->links_entered, 0);
    yard_close(ground);
}

TEST(agents_walk_on_when_part_of_the_level_is_baked_again) {
    for (size_t size = 0; size < TRP_COUNT(CROWD_SIZES); size++) {
        yard *ground = yard_create(60, 20);
        yard_open(ground);
        send_group(ground, CROWD_SIZES[size], (trp_vec3){7, 0, 2}, (trp_vec3){52, 0, 4});
        yard_run(ground, 1);
        yard_wall(ground, 30, -1, 31, 14);
        trp_bounds changed = {{30, 0, -1}, {31, 3, 14}};
        assert_true(trp_navmesh_rebake(ground->navmesh, level_triangles(&ground->level), changed, NULL, NULL));
        yard_finish(ground, 0, 25);
        yard_close(ground);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_go_round_a_gate_that_shuts),
        cmocka_unit_test(an_agent_that_waits_at_a_gate_goes_on_when_it_opens),
        cmocka_unit_test(a_covered_agent_moves_to_the_nearest_free_point),
        cmocka_unit_test(an_agent_outlasts_a_mesh_that_is_carved_away),
        cmocka_unit_test(an_obstacle_that_moves_on_every_tick_starves_no_one),
        cmocka_unit_test(chasers_keep_their_shared_way_among_a_hundred_obstacles_that_move),
        cmocka_unit_test(agents_jump_down_a_one_way_link_in_an_arc),
        cmocka_unit_test(an_agent_with_manual_links_waits_to_be_taken_across),
        cmocka_unit_test(a_link_that_is_switched_off_is_not_taken),
        cmocka_unit_test(agents_walk_on_when_part_of_the_level_is_baked_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
