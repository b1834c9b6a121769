// Agents in each other's way.
#include "crowd/yard.h"

static trp_vec3 in_ranks(uint32_t number, uint32_t per_rank, float x, float z) {
    uint32_t rank = number / per_rank;
    return (trp_vec3){x + 1.3f * (float)rank, 0, z + 1.3f * (float)(number % per_rank)};
}

// Returns the deepest overlap on the way.
static float finish_watching(yard *ground, float seconds) {
    float deepest = 0;
    for (int tick = 0; tick < seconds * YARD_TICK_RATE; tick++) {
        yard_tick(ground);
        deepest = trp_max(deepest, yard_overlap(ground));
    }
    yard_finish(ground, 0, 0);
    return deepest;
}

TEST(two_agents_swap_places_on_one_exact_line) {
    yard *ground = yard_create(30, 10);
    yard_open(ground);
    yard_send(ground, (trp_vec3){5, 0, 5}, (trp_vec3){25, 0, 5});
    yard_send(ground, (trp_vec3){25, 0, 5}, (trp_vec3){5, 0, 5});
    assert_true(finish_watching(ground, 6.8f) < 0.02f);
    yard_close(ground);
}

TEST(two_groups_of_fifty_pass_in_a_corridor) {
    yard *ground = yard_create(60, 7.5f);
    yard_open(ground);
    for (uint32_t i = 0; i < 50; i++) {
        yard_send(ground, in_ranks(i, 5, 2, 1.1f), in_ranks(i, 5, 46, 1.1f));
        yard_send(ground, in_ranks(i, 5, 46, 1.1f), in_ranks(i, 5, 2, 1.1f));
    }
    yard_finish(ground, 0, 60);
    yard_close(ground);
}

TEST(twenty_agents_round_a_corner_and_spread_out) {
    yard *ground = yard_create(30, 30);
    yard_wall(ground, -1, 7, 23, 31);
    yard_open(ground);
    for (uint32_t i = 0; i < 20; i++) {
        trp_vec3 place = in_ranks(i, 4, 2, 1.5f);
        yard_send(ground, place, (trp_vec3){23 + place.z, 0, 20 + place.x});
    }
    float widest = 0;
    for (int tick = 0; tick < 18 * YARD_TICK_RATE; tick++) {
        yard_tick(ground);
        for (uint32_t i = 0; i < ground->count; i++) {
            trp_vec3 at = yard_position(ground, i);
            widest = at.x > 23 && at.z < 7 ? trp_max(widest, trp_min(at.x - 23, 7 - at.z)) : widest;
        }
    }
    yard_finish(ground, 0, 0);
    assert_true(widest > 1.2f);
    yard_close(ground);
}

static yard *open_with_a_door(float width) {
    yard *ground = yard_create(24, 16);
    yard_wall(ground, 11, -1, 13, 8 - width / 2);
    yard_wall(ground, 11, 8 + width / 2, 13, 17);
    yard_open(ground);
    return ground;
}

TEST(idle_agents_in_a_doorway_give_way) {
    yard *ground = open_with_a_door(1.6f);
    for (int i = 0; i < 4; i++) {
        yard_add(ground, (trp_vec3){10.5f + (float)i, 0, 8});
    }
    yard_finish(ground, yard_send(ground, (trp_vec3){4, 0, 8}, (trp_vec3){20, 0, 8}), 15);
    yard_close(ground);
}

TEST(two_crowds_get_through_one_narrow_door) {
    yard *ground = open_with_a_door(1.6f);
    for (uint32_t i = 0; i < 12; i++) {
        yard_send(ground, in_ranks(i, 4, 3, 6), in_ranks(i, 4, 19, 6));
        yard_send(ground, in_ranks(i, 4, 19, 6), in_ranks(i, 4, 3, 6));
    }
    yard_finish(ground, 0, 60);
    yard_close(ground);
}

TEST(the_lower_priority_gives_way) {
    yard *ground = yard_create(30, 10);
    yard_open(ground);
    yard_send(ground, (trp_vec3){5, 0, 5}, (trp_vec3){25, 0, 5});
    ground->options.priority = 10;
    yard_send(ground, (trp_vec3){25, 0, 5}, (trp_vec3){5, 0, 5});
    for (int tick = 0; tick < 7 * YARD_TICK_RATE; tick++) {
        yard_tick(ground);
        assert_near(yard_position(ground, 1).z, 5, 1e-4);
        assert_true(yard_overlap(ground) < 0.1f);
    }
    yard_finish(ground, 0, 0);
    yard_close(ground);
}

TEST(agents_on_different_storeys_ignore_each_other) {
    yard *ground = yard_create(30, 10);
    level_add_floor(&ground->level, 0, 0, 30, 10, 2.4f);
    yard_open(ground);
    yard_send(ground, (trp_vec3){5, 0, 5}, (trp_vec3){25, 0, 5});
    yard_send(ground, (trp_vec3){25, 2.4f, 5}, (trp_vec3){5, 2.4f, 5});
    for (int tick = 0; tick < 5 * YARD_TICK_RATE; tick++) {
        yard_tick(ground);
        assert_near(yard_position(ground, 0).z, 5, 1e-4);
        assert_near(yard_position(ground, 1).z, 5, 1e-4);
    }
    yard_close(ground);
}

TEST(agents_put_on_one_spot_spread_out_and_come_to_rest) {
    yard *ground = yard_create(30, 30);
    yard_open(ground);
    for (int i = 0; i < 150; i++) {
        yard_add(ground, (trp_vec3){15, 0, 15});
    }
    yard_run(ground, 8);
    assert_true(yard_overlap(ground) < 0.05f);
    for (uint32_t i = 0; i < ground->count; i++) {
        assert_true(trp_vec3_length(yard_motion(ground, i).velocity) < 0.05f);
    }
    yard_close(ground);
}

TEST(chasers_surround_their_target_without_crushing_or_trembling) {
    yard *ground = yard_create(40, 30);
    yard_open(ground);
    ground->options.stopping_distance = 1.2f;
    trp_vec3 target = {28, 0, 15};
    for (uint32_t i = 0; i < 60; i++) {
        trp_crowd_chase(ground->crowd, ground->agents[yard_add(ground, in_ranks(i, 10, 2, 9))], target);
    }
    yard_run(ground, 20);
    assert_true(yard_overlap(ground) < 0.1f);
    uint32_t biting = 0;
    uint32_t moving = 0; // A few may still be walking round the rim.
    for (uint32_t i = 0; i < ground->count; i++) {
        trp_agent_motion motion = yard_motion(ground, i);
        biting += trp_vec3_distance(trp_vec3_flat(motion.position), target) < 1.35f;
        moving += trp_vec3_length(motion.velocity) > 0.3f;
    }
    assert_true(biting >= 5);
    assert_in_range(moving, 0, 5);
    yard_close(ground);
}

TEST(chasers_of_a_target_in_a_corner_do_not_merge) {
    yard *ground = yard_create(20, 20);
    yard_open(ground);
    ground->options.stopping_distance = 0.5f;
    for (uint32_t i = 0; i < 16; i++) {
        trp_crowd_chase(ground->crowd, ground->agents[yard_add(ground, in_ranks(i, 4, 8, 8))], (trp_vec3){0, 0, 0});
    }
    yard_run(ground, 25);
    assert_true(yard_overlap(ground) < 0.1f);
    yard_close(ground);
}

TEST(a_walker_gets_through_a_pack_of_chasers) {
    yard *ground = yard_create(40, 6);
    yard_open(ground);
    ground->options.stopping_distance = 1;
    for (uint32_t i = 0; i < 16; i++) {
        trp_crowd_chase(ground->crowd, ground->agents[yard_add(ground, in_ranks(i, 4, 17, 1))], (trp_vec3){20, 0, 3});
    }
    yard_finish(ground, yard_send(ground, (trp_vec3){3, 0, 3}, (trp_vec3){37, 0, 3}), 40);
    yard_close(ground);
}

TEST(no_pack_of_chasers_holds_a_walker_up_for_good_in_any_corridor) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        trp_random random = trp_random_seeded(seed);
        float width = trp_random_range(&random, 1.9f, 5);
        yard *ground = yard_create(40, width);
        yard_open(ground);
        ground->options.stopping_distance = trp_random_range(&random, 0, 1.5f);
        trp_vec3 target = {20, 0, width * trp_random_unit(&random)};
        for (uint32_t left = 4 + trp_random_below(&random, 30); left > 0; left--) {
            trp_vec3 start = {trp_random_range(&random, 10, 30), 0, width / 2};
            trp_crowd_chase(ground->crowd, ground->agents[yard_add(ground, start)], target);
        }
        yard_run(ground, 2);
        ground->options.stopping_distance = 0;
        trp_vec3 start = {seed % 2 ? 3 : 20, 0, width / 2};
        yard_finish(ground, yard_send(ground, start, (trp_vec3){38, 0, width / 2}), 60);
        yard_close(ground);
    }
}

TEST(everyone_who_is_sent_to_one_point_arrives) {
    yard *ground = yard_create(40, 30);
    yard_open(ground);
    for (uint32_t i = 0; i < 40; i++) {
        yard_send(ground, in_ranks(i, 10, 2, 9), (trp_vec3){20, 0, 15});
    }
    yard_finish(ground, 0, 12);
    for (uint32_t i = 0; i < ground->count; i++) {
        assert_vec3_near(yard_position(ground, i), 20, 0, 15, 6);
    }
    yard_close(ground);
}

TEST(an_agent_steers_round_an_obstacle_that_does_not_carve) {
    trp_navshape shapes[] = {{{15, 1, 10}, {0, 2, 0}, 2}, {{15, 1, 10}, {1, 2, 8}}, {{15, 1, 10}, {3, 2, 3}, 0, 0.6f}};
    for (size_t i = 0; i < TRP_COUNT(shapes); i++) {
        yard *ground = yard_create(30, 20);
        yard_open(ground);
        trp_crowd_obstacle obstacle = {0};
        assert_true(trp_crowd_set_obstacle(ground->crowd, &obstacle, shapes[i], NULL));
        yard_send(ground, (trp_vec3){5, 0, 10}, (trp_vec3){25, 0, 10});
        for (int tick = 0; tick < 9 * YARD_TICK_RATE; tick++) {
            yard_tick(ground);
            trp_vec3 at = yard_position(ground, 0);
            assert_true(trp_abs(at.x - 15) > 0.9f || trp_abs(at.z - 10) > 1.9f);
        }
        yard_finish(ground, 0, 0);

        trp_crowd_remove_obstacle(ground->crowd, obstacle);
        trp_crowd_go_to(ground->crowd, ground->agents[0], (trp_vec3){5, 0, 10});
        yard_run(ground, 3);
        assert_near(yard_position(ground, 0).z, 10, 0.05);
        yard_close(ground);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_agents_swap_places_on_one_exact_line),
        cmocka_unit_test(two_groups_of_fifty_pass_in_a_corridor),
        cmocka_unit_test(twenty_agents_round_a_corner_and_spread_out),
        cmocka_unit_test(idle_agents_in_a_doorway_give_way),
        cmocka_unit_test(two_crowds_get_through_one_narrow_door),
        cmocka_unit_test(the_lower_priority_gives_way),
        cmocka_unit_test(agents_on_different_storeys_ignore_each_other),
        cmocka_unit_test(agents_put_on_one_spot_spread_out_and_come_to_rest),
        cmocka_unit_test(chasers_surround_their_target_without_crushing_or_trembling),
        cmocka_unit_test(chasers_of_a_target_in_a_corner_do_not_merge),
        cmocka_unit_test(a_walker_gets_through_a_pack_of_chasers),
        cmocka_unit_test(no_pack_of_chasers_holds_a_walker_up_for_good_in_any_corridor),
        cmocka_unit_test(everyone_who_is_sent_to_one_point_arrives),
        cmocka_unit_test(an_agent_steers_round_an_obstacle_that_does_not_carve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
