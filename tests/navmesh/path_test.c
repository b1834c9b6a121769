#include "site.h"

#include <math.h>

static const char *const BEND = ".....\n"
                                "####.\n"
                                ".....\n";

TEST(a_path_turns_at_corners) {
    site place = site_drawn(BEND);
    trp_path path = site_path(&place, AT(0.5f, 0.5f), AT(0.5f, 2.5f), NULL);
    assert_int_equal(path.status, TRP_PATH_COMPLETE);
    assert_int_equal(path.point_count, 4);
    assert_vec3_near(path.points[1], 4, 0, 1, 0);
    assert_vec3_near(path.points[2], 4, 0, 2, 0);
    assert_near(path.length, 1 + 2 * hypot(3.5, 0.5), 1e-5);
    assert_true(path.work > 0);
    site_free(&place);
}

TEST(a_clear_line_past_large_and_small_polygons_has_two_points) {
    test_level level = {0};
    level_add_floor(&level, 0, 0, 120, 120, 0);
    for (int i = 0; i < 12; i++) {
        level_add_box(&level, (test_box){{40 + 3 * (float)i, 1.5f, i % 2 ? 57 : 63}, {0.5f, 3, 0.5f}, (float)i});
    }
    site place = site_baked(&level, NULL);
    assert_int_equal(site_path(&place, AT(2, 59), AT(118, 61), NULL).point_count, 2);
    assert_int_equal(site_path(&place, AT(118, 61), AT(2, 59), EXACT).point_count, 2);
    site_free(&place);
}

TEST(a_line_may_graze_walls_and_corners) {
    site place = site_drawn("..#...\n"
                            "......\n"
                            "#...#.\n");
    assert_int_equal(site_path(&place, AT(0, 1), AT(6, 1), NULL).point_count, 2);
    assert_int_equal(site_path(&place, AT(1, 2), AT(6, 2), NULL).point_count, 2);
    assert_int_equal(site_path(&place, AT(1, 0), AT(4, 3), NULL).point_count, 2);
    assert_int_equal(site_path(&place, AT(2, 1), AT(2, 1), NULL).point_count, 1);
    site_free(&place);
}

TEST(polygons_that_touch_at_a_corner_are_not_joined) {
    site place = site_drawn(".#\n"
                            "#.\n");
    trp_path path = site_path(&place, AT(0.5f, 0.5f), AT(1.5f, 1.5f), NULL);
    assert_int_equal(path.status, TRP_PATH_PARTIAL);
    assert_vec3_near(path.points[path.point_count - 1], 1, 0, 1, 1e-5);
    site_free(&place);
}

TEST(the_status_says_when_an_end_is_off_the_mesh) {
    site place = site_drawn(BEND);
    assert_int_equal(site_path(&place, AT(-30, 0), AT(1, 0.5f), NULL).status, TRP_PATH_NONE);
    assert_int_equal(site_path(&place, AT(NAN, 0), AT(1, 0.5f), NULL).status, TRP_PATH_NONE);
    assert_int_equal(site_path(&place, AT(1, 0.5f), AT(INFINITY, 0), NULL).status, TRP_PATH_NONE);
    assert_int_equal(site_path(&place, AT(1, 0.5f), AT(3e38f, -3e38f), NULL).status, TRP_PATH_PARTIAL);
    trp_path path = site_path(&place, AT(1, 0.5f), AT(2, 30), NULL);
    assert_int_equal(path.status, TRP_PATH_PARTIAL);
    assert_vec3_near(path.points[path.point_count - 1], 2, 0, 3, 1e-5);
    assert_int_equal(site_path(&place, AT(-30, 0), AT(2, 30), &(trp_path_options){.reach = INFINITY}).status,
                     TRP_PATH_COMPLETE);
    site_free(&place);
}

TEST(a_path_to_the_storey_above_takes_the_stairs) {
    test_level level = level_storeys(20, 2, 0, 1);
    site place = site_baked(&level, NULL);
    trp_path path = site_path(&place, AT(15, 10), (trp_vec3){15, 5, 10}, NULL);
    assert_int_equal(path.status, TRP_PATH_COMPLETE);
    assert_true(path.length > 30);
    assert_near(path.points[path.point_count - 1].y, 5, 0.3);
    site_free(&place);
}

TEST(a_path_can_follow_the_ground) {
    test_level level = level_hills(24, 2);
    site place = site_baked(&level, NULL);
    trp_path_options options = {.reach = 20};
    assert_int_equal(site_path(&place, AT(3, 3), AT(44, 40), &options).point_count, 2);
    options.follow_ground = true;
    trp_path path = site_path(&place, AT(3, 3), AT(44, 40), &options);
    assert_in_range(path.point_count, 4, 80);
    for (uint32_t i = 1; i < path.point_count; i++) {
        trp_vec3 middle = trp_vec3_lerp(path.points[i - 1], path.points[i], 0.5f);
        assert_true(trp_vec3_distance(site_point(&place, middle).position, middle) < 0.12f);
    }
    site_free(&place);
}

static const char *const MARSH = ".......\n"
                                 "..111..\n"
                                 "..111..\n"
                                 "..111..\n"
                                 "..111..\n";

TEST(an_excluded_area_is_as_a_hole) {
    site place = site_drawn(MARSH);
    trp_path path = site_path(&place, AT(0.5f, 4.5f), AT(6.5f, 4.5f), &(trp_path_options){.excluded_areas = 1 << 1});
    assert_int_equal(path.status, TRP_PATH_COMPLETE);
    assert_near(path.length, 3 + 2 * hypot(1.5, 3.5), 1e-4);
    site_free(&place);
}

TEST(a_path_leaves_an_excluded_area_but_stops_short_of_one) {
    site place = site_drawn(".1.2.\n");
    trp_path_options options = {.excluded_areas = 1 << 1 | 1 << 2};
    assert_int_equal(site_path(&place, AT(1.5f, 0.5f), AT(2.5f, 0.5f), &options).status, TRP_PATH_COMPLETE);
    for (int goal = 3; goal <= 4; goal++) {
        trp_path path = site_path(&place, AT(2.5f, 0.5f), AT((float)goal + 0.5f, 0.5f), &options);
        assert_int_equal(path.status, TRP_PATH_PARTIAL);
        assert_vec3_near(path.points[path.point_count - 1], 3, 0, 0.5f, 1e-4);
    }
    site_free(&place);
}

TEST(a_costly_area_is_crossed_only_when_that_is_cheaper) {
    site place = site_drawn(MARSH);
    assert_true(trp_navmesh_set_area_cost(place.navmesh, 1, 1.5f, NULL));
    assert_near(site_path(&place, AT(0.5f, 4.5f), AT(6.5f, 4.5f), NULL).length, 6, 1e-3);
    assert_true(trp_navmesh_set_area_cost(place.navmesh, 1, 4, NULL));
    assert_near(site_path(&place, AT(0.5f, 4.5f), AT(6.5f, 4.5f), NULL).length, 3 + 2 * hypot(1.5, 3.5), 1e-3);

    float costs[TRP_MAX_AREAS] = {1, 1};
    assert_near(site_path(&place, AT(0.5f, 4.5f), AT(6.5f, 4.5f), &(trp_path_options){.area_costs = costs}).length, 6,
                1e-3);
    trp_error error;
    assert_false(trp_navmesh_set_area_cost(place.navmesh, 1, 0, &error));
    assert_contains(error.message, "above 0");
    site_free(&place);
}

TEST(a_path_bends_like_light_where_the_cost_changes) {
    site place = site_drawn("........\n"
                            "........\n"
                            "11111111\n"
                            "11111111\n");
    assert_true(trp_navmesh_set_area_cost(place.navmesh, 1, 3, NULL));
    trp_path path = site_path(&place, AT(0, 0), AT(8, 4), NULL);
    assert_int_equal(path.point_count, 3);
    float outside = trp_vec3_direction(path.points[0], path.points[1]).x;
    float inside = trp_vec3_direction(path.points[1], path.points[2]).x;
    assert_near(outside, 3 * inside, 1e-2);
    site_free(&place);
}

TEST(masked_paths_are_as_short_as_on_a_mesh_with_holes) {
    enum { SIDE = 14 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        trp_random random = trp_random_seeded(seed);
        char marked[SIDE * (SIDE + 1) + 1] = {0};
        char holed[sizeof marked] = {0};
        for (size_t i = 0; i + 1 < sizeof marked; i++) {
            marked[i] = i % (SIDE + 1) == SIDE ? '\n' : "......1#"[trp_random_below(&random, 8)];
            holed[i] = marked[i] == '1' ? '#' : marked[i];
        }
        site masked = site_drawn(marked);
        site plain = site_drawn(holed);
        for (int i = 0; i < 10; i++) {
            trp_vec3 from = site_random_point(&plain, &random).position;
            trp_vec3 to = site_random_point(&plain, &random).position;
            assert_near(
                site_path(&masked, from, to, &(trp_path_options){.exact = true, .excluded_areas = 1 << 1}).length,
                site_path(&plain, from, to, EXACT).length, 1e-3);
        }
        site_free(&masked);
        site_free(&plain);
    }
}

typedef struct shared_work {
    const site *place;
    uint64_t fingerprints[4];
} shared_work;

static void fingerprint_with_own_query(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    shared_work *work = context;
    site own = {work->place->navmesh, trp_navquery_create(work->place->navmesh, NULL)};
    work->fingerprints[index] = site_fingerprint(&own);
    trp_navquery_destroy(own.query);
}

TEST(threads_with_their_own_queries_get_the_same_paths) {
    test_level level = level_boxes(50, 30, 1);
    site place = site_baked(&level, NULL);
    site_add_box(&place, 25, 25, 8, 1);
    shared_work work = {&place};
    trp_threads *threads = trp_threads_create(NULL, 2, NULL);
    trp_tasks tasks = trp_threads_tasks(threads);
    trp_tasks_run(&tasks, fingerprint_with_own_query, &work, TRP_COUNT(work.fingerprints));
    for (size_t i = 0; i < TRP_COUNT(work.fingerprints); i++) {
        assert_true(work.fingerprints[i] == site_fingerprint(&place));
    }
    trp_threads_destroy(threads);
    site_free(&place);
}

// Its one corner has no hop to another, so the atlas's list of them is empty. Clang's UBSan checks how that is read.
TEST(a_path_turns_round_the_only_corner_of_a_mesh) {
    site place = site_drawn("........\n.#######\n.#######\n.#######\n");
    assert_near(site_path(&place, AT(7, 1), AT(1, 4), EXACT).length, 9, 1e-5);
    assert_int_equal(site_path(&place, AT(7.5f, 0.5f), AT(0.5f, 3.5f), NULL).point_count, 3);
    site_free(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_turns_round_the_only_corner_of_a_mesh),
        cmocka_unit_test(a_path_turns_at_corners),
        cmocka_unit_test(a_clear_line_past_large_and_small_polygons_has_two_points),
        cmocka_unit_test(a_line_may_graze_walls_and_corners),
        cmocka_unit_test(polygons_that_touch_at_a_corner_are_not_joined),
        cmocka_unit_test(the_status_says_when_an_end_is_off_the_mesh),
        cmocka_unit_test(a_path_to_the_storey_above_takes_the_stairs),
        cmocka_unit_test(a_path_can_follow_the_ground),
        cmocka_unit_test(an_excluded_area_is_as_a_hole),
        cmocka_unit_test(a_path_leaves_an_excluded_area_but_stops_short_of_one),
        cmocka_unit_test(a_costly_area_is_crossed_only_when_that_is_cheaper),
        cmocka_unit_test(a_path_bends_like_light_where_the_cost_changes),
        cmocka_unit_test(masked_paths_are_as_short_as_on_a_mesh_with_holes),
        cmocka_unit_test(threads_with_their_own_queries_get_the_same_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
