// What is ground, what joins, and how high it is.
#include "baking.h"

TEST(a_floor_is_one_polygon_at_its_own_height_and_a_radius_from_its_edges) {
    test_level level = {0};
    level_add_floor(&level, -6, -6, 6, 6, 1.25f);
    trp_navmesh *navmesh = bake_once(level, NULL);
    trp_navmesh_summary summary = trp_navmesh_summarize(navmesh);
    assert_int_equal(summary.polygons, 1);
    assert_vec3_near(summary.bounds.min, -5.1f, 1.25f, -5.1f, 0.002);
    assert_vec3_near(summary.bounds.max, 5.1f, 1.25f, 5.1f, 0.002);
    trp_navmesh_destroy(navmesh);
}

static bool climbs_step(float step, float limit) {
    test_level level = flat_ground(20);
    level_add_box(&level, (test_box){{10, step / 2, 10}, {8, step, 8}});
    trp_bake_options options = trp_bake_defaults();
    options.step = limit;
    trp_navmesh *navmesh = bake_once(level, &options);
    bool climbs = joined(navmesh, (trp_vec3){2, 0, 2}, (trp_vec3){10, step, 10});
    trp_navmesh_destroy(navmesh);
    return climbs;
}

TEST(a_step_is_climbed_up_to_exactly_the_limit) {
    assert_true(climbs_step(0.9f, 0.9f));
    assert_false(climbs_step(0.91f, 0.9f));
    assert_true(climbs_step(0.25f, 0.25f));
    assert_false(climbs_step(0.26f, 0.25f));
    assert_false(climbs_step(0.05f, 0));
}

static bool climbs_ramp(float degrees, float limit, float step) {
    float top = 6 * trp_tan(trp_radians(degrees));
    test_level level = flat_ground(8);
    level_add_quad(&level, (trp_vec3){8, 0, 0}, (trp_vec3){8, 0, 8}, (trp_vec3){14, top, 8}, (trp_vec3){14, top, 0});
    level_add_floor(&level, 14, 0, 22, 8, top);
    trp_bake_options options = trp_bake_defaults();
    options.slope = trp_radians(limit);
    options.step = step;
    trp_navmesh *navmesh = bake_once(level, &options);
    bool climbs = joined(navmesh, (trp_vec3){4, 0, 4}, (trp_vec3){18, top, 4});
    if (climbs) {
        assert_near(point_at(navmesh, 11, top / 2, 4).position.y, top / 2, 0.15);
    }
    trp_navmesh_destroy(navmesh);
    return climbs;
}

TEST(a_ramp_is_climbed_up_to_exactly_the_limit_however_low_the_step) {
    assert_true(climbs_ramp(45, 45, 0.9f));
    assert_false(climbs_ramp(46, 45, 0.9f));
    assert_true(climbs_ramp(40, 45, 0));
    assert_true(climbs_ramp(69, 70, 0.1f));
    assert_false(climbs_ramp(12, 10, 0.3f));
}

// A flight of about 4 m, turned about its foot.
static bool climbs_stairs(float riser, float tread, float yaw, const trp_bake_options *options) {
    enum { LANDING = 6 };
    int count = 1 + (int)(4 / riser);
    trp_pose pose = {{20.07f, 0, 20.13f}, trp_quat_from_axis(TRP_UP, yaw), {1, 1, 1}};
    test_level level = flat_ground(40);
    trp_vec3 top = {0};
    for (int i = 0; i < count; i++) {
        trp_vec3 size = {i + 1 < count ? tread : LANDING, riser * (float)(i + 1), LANDING};
        top = trp_pose_apply(&pose, (trp_vec3){tread * (float)i + size.x / 2, size.y, 0});
        level_add_box(&level, (test_box){{top.x, top.y / 2, top.z}, size, yaw});
    }
    trp_navmesh *navmesh = bake_once(level, options);
    bool climbs = joined(navmesh, (trp_vec3){3, 0, 3}, top);
    trp_navmesh_destroy(navmesh);
    return climbs;
}

TEST(ordinary_stairs_are_climbed_however_low_the_step_and_the_slope) {
    static const trp_vec2 STAIRS[] = {{0.15f, 0.33f}, {0.18f, 0.28f}, {0.2f, 0.2f}, {0.25f, 0.25f}, {0.25f, 0.5f}};
    for (size_t i = 0; i < TRP_COUNT(STAIRS) * 4; i++) {
        trp_vec2 stairs = STAIRS[i / 4];
        float yaw = (float)(i % 4) * 0.55f * (float)(i % 4);
        trp_bake_options options = trp_bake_defaults();
        assert_true(climbs_stairs(stairs.x, stairs.y, yaw, &options));
        options.slope = trp_radians(10);
        assert_true(climbs_stairs(stairs.x, stairs.y, yaw, &options));
        options.radius = 0.3f;
        options.step = stairs.x;
        assert_true(climbs_stairs(stairs.x, stairs.y, yaw, &options));
    }
}

TEST(steps_that_follow_too_closely_are_a_wall) {
    trp_bake_options options = trp_bake_defaults();
    for (int i = 0; i < 4; i++) {
        float yaw = (float)i * TRP_PI / 2 + (float)i * 0.1f;
        options.tile_cells = i % 2 ? 32 : 256;
        assert_false(climbs_stairs(0.6f, 0.3f, yaw, &options));
        assert_false(climbs_stairs(0.9f, 0.4f, yaw, &options));
        assert_true(climbs_stairs(0.9f, 0.7f, yaw, &options));
    }
    options.slope = trp_radians(65);
    assert_true(climbs_stairs(0.6f, 0.3f, 0, &options));
}

TEST(a_ceiling_must_be_as_high_as_the_agent) {
    test_level level = flat_ground(30);
    level_add_box(&level, (test_box){{8, 2.5f, 15}, {6, 1, 6}});
    level_add_box(&level, (test_box){{22, 2.48f, 15}, {6, 1, 6}});
    trp_navmesh *navmesh = bake_once(level, NULL);
    assert_true(has_mesh_at(navmesh, 8, 0, 15));
    assert_false(has_mesh_at(navmesh, 22, 0, 15));
    trp_navmesh_destroy(navmesh);
}

TEST(stairs_join_storeys_that_lie_over_one_another) {
    trp_navmesh *navmesh = bake_once(level_storeys(24, 4, 0, 1), NULL);
    float one_up = path_length(navmesh, (trp_vec3){10, 0, 10}, (trp_vec3){10, 5, 10});
    assert_in_range(one_up, 38, 48);
    assert_true(path_length(navmesh, (trp_vec3){10, 0, 10}, (trp_vec3){10, 15, 10}) > one_up + 50);
    trp_navmesh_destroy(navmesh);
}

TEST(a_spiral_ramp_is_one_way_up) {
    enum { QUADS = 72, QUADS_PER_TURN = 24 };
    test_level level = {0};
    for (int i = 0; i < QUADS; i++) {
        trp_vec3 inner[2];
        trp_vec3 outer[2];
        for (int end = 0; end < 2; end++) {
            float turns = (float)(i + end) / QUADS_PER_TURN;
            trp_vec2 out = {trp_sin(2 * TRP_PI * turns), trp_cos(2 * TRP_PI * turns)};
            inner[end] = (trp_vec3){2 * out.x, 3 * turns, 2 * out.y};
            outer[end] = (trp_vec3){6 * out.x, 3 * turns, 6 * out.y};
        }
        level_add_quad(&level, inner[0], outer[0], outer[1], inner[1]);
    }
    trp_navmesh *navmesh = bake_once(level, NULL);
    assert_in_range(path_length(navmesh, (trp_vec3){4, 0.75f, 0}, (trp_vec3){4, 6.75f, 0}), 34, 42);
    trp_navmesh_destroy(navmesh);
}

TEST(heights_follow_hills_to_within_the_cell_height) {
    test_level level = level_hills(40, 1.5f);
    trp_bake_options options = trp_bake_defaults();
    options.tile_cells = 64;
    for (int finer = 0; finer < 2; finer++) {
        options.cell_height = finer ? 0.08f : 0.2f;
        trp_navmesh *navmesh = bake(&level, &options);
        for (uint32_t i = 0; i < level.vertex_count; i += 4) {
            trp_vec3 ground = trp_vec3_lerp(level.vertices[i], level.vertices[i + 2], 0.3f);
            if (ground.x > 2 && ground.x < 58 && ground.z > 2 && ground.z < 58) {
                assert_vec3_near(point_at(navmesh, ground.x, ground.y, ground.z).position, ground.x, ground.y, ground.z,
                                 options.cell_height);
            }
        }
        trp_navmesh_destroy(navmesh);
    }
    level_free(&level);
}

// The wall runs along z = 10, with a door of 1 m that starts at `door` and one of 3 m at x = 24.
static float way_through_doors(float radius, float door) {
    test_level level = {0};
    level_add_floor(&level, 0, 0, 30, 20, 0);
    const float ends[][2] = {{0, door}, {door + 1, 24}, {27, 30}};
    for (size_t i = 0; i < TRP_COUNT(ends); i++) {
        level_add_box(&level,
                      (test_box){{(ends[i][0] + ends[i][1]) / 2, 1.5f, 10}, {ends[i][1] - ends[i][0], 3, 0.4f}});
    }
    trp_bake_options options = trp_bake_defaults();
    options.radius = radius;
    trp_navmesh *navmesh = bake_once(level, &options);
    float length = path_length(navmesh, (trp_vec3){5, 0, 5}, (trp_vec3){5, 0, 15});
    trp_navmesh_destroy(navmesh);
    return length;
}

TEST(a_small_agent_takes_the_near_narrow_door_and_a_large_one_the_wide_door) {
    for (int shift = 0; shift < 5; shift++) {
        float door = 4.5f + 0.033f * (float)shift;
        assert_near(way_through_doors(0.3f, door), 10, 0.1);
        assert_true(way_through_doors(1, door) > 40);
    }
}

TEST(a_long_gap_of_twice_the_radius_and_four_cells_stays_open_at_any_angle) {
    trp_bake_options options = trp_bake_defaults();
    options.cell = 0.3f;
    for (int i = 0; i < 90; i++) {
        options.radius = options.cell * (float)(1 + i % 3);
        float gap = 2 * options.radius + 4 * options.cell;
        trp_pose pose = {{10, 0, 10}, trp_quat_from_axis(TRP_UP, trp_radians((float)i)), {1, 1, 1}};
        test_level level = flat_ground(20);
        for (int side = -1; side <= 1; side += 2) {
            trp_vec3 center = trp_pose_apply(&pose, (trp_vec3){(float)side * (8 + gap / 2), 1.5f, 0});
            level_add_box(&level, (test_box){center, {16, 3, 8}, trp_radians((float)i)});
        }
        trp_navmesh *navmesh = bake_once(level, &options);
        assert_true(
            joined(navmesh, trp_pose_apply(&pose, (trp_vec3){0, 0, -7}), trp_pose_apply(&pose, (trp_vec3){0, 0, 7})));
        trp_navmesh_destroy(navmesh);
    }
}

TEST(small_islands_are_left_out) {
    test_level level = flat_ground(20);
    level_add_box(&level, (test_box){{10, 1.5f, 10}, {2.7f, 3, 2.7f}});
    trp_bake_options options = trp_bake_defaults();
    for (int keep = 0; keep < 2; keep++) {
        options.smallest_island = keep ? 0 : 2;
        trp_navmesh *navmesh = bake(&level, &options);
        assert_int_equal(has_mesh_at(navmesh, 10, 3, 10), keep);
        trp_navmesh_destroy(navmesh);
    }
    level_free(&level);
}

static uint8_t area_at(const trp_navmesh *navmesh, float x, float y, float z) {
    return trp_navmesh_polygon(navmesh, point_at(navmesh, x, y, z).polygon).area;
}

TEST(triangles_give_their_areas_and_the_higher_area_wins_in_one_plane) {
    test_level level = flat_ground(30);
    level_add_floor(&level, 6, 0, 9, 30, 0);
    level_add_floor(&level, 0, 6, 30, 9, 0);
    level_add_floor(&level, 18, 18, 24, 24, 0);
    trp_bake_options options = trp_bake_defaults();
    options.areas = (uint8_t[]){0, 0, 7, 7, 3, 3, TRP_NOT_WALKABLE, TRP_NOT_WALKABLE};
    options.tile_cells = 32;
    trp_navmesh *navmesh = bake_once(level, &options);
    assert_int_equal(area_at(navmesh, 5.8f, 0, 20), 0);
    assert_int_equal(area_at(navmesh, 6.2f, 0, 20), 7);
    assert_int_equal(area_at(navmesh, 20, 0, 7.5f), 3);
    assert_int_equal(area_at(navmesh, 7.5f, 0, 7.5f), 7);
    assert_false(has_mesh_at(navmesh, 21, 0, 17.7f));
    assert_true(has_mesh_at(navmesh, 21, 0, 17.2f));
    assert_near(path_length(navmesh, (trp_vec3){2, 0, 2}, (trp_vec3){14, 0, 18}), 20, 0.01);
    trp_navmesh_destroy(navmesh);
}

TEST(zones_mark_only_the_storey_that_they_reach_and_later_ones_win) {
    test_level level = flat_ground(30);
    level_add_floor(&level, 0, 0, 30, 30, 5);
    trp_bake_options options = trp_bake_defaults();
    const trp_bake_zone zones[] = {
        {{{15, 0, 15}, {20, 2, 2}, .yaw = TRP_PI / 4}, 4},
        {{{15, 0, 15}, {0, 2, 0}, .radius = 3}, 2},
        {{{6, 5, 6}, {4, 2, 4}}, TRP_NOT_WALKABLE},
    };
    options.zones = zones;
    options.zone_count = TRP_COUNT(zones);
    trp_navmesh *navmesh = bake_once(level, &options);
    assert_int_equal(area_at(navmesh, 20, 0, 10), 4);
    assert_int_equal(area_at(navmesh, 20, 0, 20), 0);
    assert_int_equal(area_at(navmesh, 15, 0, 15), 2);
    assert_int_equal(area_at(navmesh, 15, 5, 15), 0);
    assert_true(has_mesh_at(navmesh, 6, 0, 6));
    assert_false(has_mesh_at(navmesh, 6, 5, 6));
    trp_navmesh_destroy(navmesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_is_one_polygon_at_its_own_height_and_a_radius_from_its_edges),
        cmocka_unit_test(a_step_is_climbed_up_to_exactly_the_limit),
        cmocka_unit_test(a_ramp_is_climbed_up_to_exactly_the_limit_however_low_the_step),
        cmocka_unit_test(ordinary_stairs_are_climbed_however_low_the_step_and_the_slope),
        cmocka_unit_test(steps_that_follow_too_closely_are_a_wall),
        cmocka_unit_test(a_ceiling_must_be_as_high_as_the_agent),
        cmocka_unit_test(stairs_join_storeys_that_lie_over_one_another),
        cmocka_unit_test(a_spiral_ramp_is_one_way_up),
        cmocka_unit_test(heights_follow_hills_to_within_the_cell_height),
        cmocka_unit_test(a_small_agent_takes_the_near_narrow_door_and_a_large_one_the_wide_door),
        cmocka_unit_test(a_long_gap_of_twice_the_radius_and_four_cells_stays_open_at_any_angle),
        cmocka_unit_test(small_islands_are_left_out),
        cmocka_unit_test(triangles_give_their_areas_and_the_higher_area_wins_in_one_plane),
        cmocka_unit_test(zones_mark_only_the_storey_that_they_reach_and_later_ones_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
