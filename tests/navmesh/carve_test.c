#include "site.h"

#include <math.h>

static bool is_free(const site *place, trp_vec3 position) {
    trp_navpoint point;
    return trp_navmesh_nearest(place->navmesh, position, 0.3f, &point) && point.position.x == position.x &&
           point.position.z == position.z;
}

static trp_path_status status_between(const site *place, trp_vec3 from, trp_vec3 to) {
    return site_path(place, from, to, NULL).status;
}

TEST(a_query_sees_an_obstacle_come_move_and_go) {
    site place = site_open(20);
    trp_navobstacle box = site_add_box(&place, 10, 10, 2, 2);
    assert_near(trp_navmesh_summarize(place.navmesh).area, 396, 1e-3);
    assert_near(site_path(&place, AT(5, 10), AT(15, 10), EXACT).length, 2 + 2 * sqrt(17), 1e-4);
    assert_true(trp_navmesh_move_obstacle(place.navmesh, box, (trp_navshape){{3, 1, 3}, {2, 2, 2}}, NULL));
    assert_true(is_free(&place, AT(10, 10)) && !is_free(&place, AT(3, 3)));
    assert_true(trp_navmesh_remove_obstacle(place.navmesh, box, NULL));
    assert_int_equal(trp_navmesh_summarize(place.navmesh).polygons, 1);
    site_free(&place);
}

TEST(a_stale_handle_is_harmless) {
    site place = site_open(20);
    trp_navobstacle gone = site_add_box(&place, 5, 5, 2, 2);
    assert_true(trp_navmesh_remove_obstacle(place.navmesh, gone, NULL));
    site_add_box(&place, 10, 10, 2, 2);
    assert_true(trp_navmesh_remove_obstacle(place.navmesh, gone, NULL));
    assert_true(trp_navmesh_remove_obstacle(place.navmesh, (trp_navobstacle){0}, NULL));
    trp_error error;
    assert_false(trp_navmesh_move_obstacle(place.navmesh, gone, (trp_navshape){0}, &error));
    assert_contains(error.message, "removed");
    assert_false(is_free(&place, AT(10, 10)));
    site_free(&place);
}

TEST(a_bad_shape_is_refused) {
    site place = site_open(20);
    trp_error error;
    assert_false(trp_navmesh_add_obstacle(place.navmesh, (trp_navshape){AT(NAN, 0)}, NULL, &error));
    assert_contains(error.message, "must be numbers");
    assert_false(trp_navmesh_add_obstacle(place.navmesh, (trp_navshape){.size = {-1, 1, 1}}, NULL, &error));
    assert_contains(error.message, "size -1");
    site_free(&place);
}

TEST(a_hole_turns_with_its_yaw_and_keeps_the_agents_radius) {
    test_level level = level_boxes(30, 0, 1);
    site place = site_baked(&level, NULL);
    trp_navshape plank = {{15, 1, 15}, {1, 2, 10}, .yaw = 0.5f};
    assert_true(trp_navmesh_add_obstacle(place.navmesh, plank, NULL, NULL));
    trp_quat turn = trp_quat_from_axis(TRP_UP, plank.yaw);
    const trp_vec3 covered[] = {AT(0, 5.55f), AT(1.05f, -4), AT(0.9f, 5.4f)};
    const trp_vec3 clear[] = {AT(0, 5.65f), AT(1.15f, -4), AT(1, 5.5f)};
    for (size_t i = 0; i < TRP_COUNT(covered); i++) {
        assert_false(is_free(&place, trp_vec3_add(AT(15, 15), trp_quat_rotate(turn, covered[i]))));
        assert_true(is_free(&place, trp_vec3_add(AT(15, 15), trp_quat_rotate(turn, clear[i]))));
    }
    site_free(&place);
}

TEST(an_obstacle_carves_only_the_storey_that_it_is_in) {
    test_level level = level_storeys(20, 3, 0, 1);
    site place = site_baked(&level, NULL);
    assert_true(trp_navmesh_add_obstacle(place.navmesh, (trp_navshape){{10, 7.5f, 10}, {2, 5, 2}}, NULL, NULL));
    assert_true(is_free(&place, AT(10, 10)) && is_free(&place, (trp_vec3){10, 10, 10}));
    assert_false(is_free(&place, (trp_vec3){10, 5, 10}));

    // One hangs too low to pass under, and one is a mere mat.
    assert_true(trp_navmesh_add_obstacle(place.navmesh, (trp_navshape){{5, 2, 5}, {2, 1, 2}}, NULL, NULL));
    assert_true(trp_navmesh_add_obstacle(place.navmesh, (trp_navshape){{15, 0, 15}, {2, 0, 2}}, NULL, NULL));
    assert_true(!is_free(&place, AT(5, 5)) && !is_free(&place, AT(15, 15)));
    site_free(&place);
}

TEST(obstacles_that_just_touch_leave_no_gap) {
    site place = site_open(5);
    trp_navobstacle towers[5];
    for (int i = 0; i < 5; i++) {
        assert_int_equal(status_between(&place, AT(0.5f, 2), AT(4.5f, 2)), TRP_PATH_COMPLETE);
        towers[i] = site_add_box(&place, i < 3 ? 2.5f : 3.5f, (float)i + 0.5f, 1, 1);
    }
    assert_int_equal(status_between(&place, AT(0.5f, 2), AT(4.5f, 2)), TRP_PATH_PARTIAL);
    assert_true(trp_navmesh_remove_obstacle(place.navmesh, towers[1], NULL));
    assert_int_equal(status_between(&place, AT(0.5f, 2), AT(4.5f, 2)), TRP_PATH_COMPLETE);
    site_free(&place);
}

TEST(towers_on_a_grid_give_the_paths_of_a_mesh_drawn_with_holes) {
    enum { SIDE = 12 };
    for (uint64_t seed = 0; seed < 10; seed++) {
        trp_random random = trp_random_seeded(seed);
        char rows[SIDE * (SIDE + 1) + 1] = {0};
        site carved = site_open(SIDE);
        for (int i = 0; i < SIDE * (SIDE + 1); i++) {
            int column = i % (SIDE + 1);
            int row = i / (SIDE + 1);
            rows[i] = column == SIDE ? '\n' : trp_random_chance(&random, 0.3f) ? '#' : '.';
            if (rows[i] == '#') {
                site_add_box(&carved, (float)column + 0.5f, (float)row + 0.5f, 1, 1);
            }
        }
        site drawn = site_drawn(rows);
        for (int i = 0; i < 10; i++) {
            trp_vec3 from = site_random_point(&drawn, &random).position;
            trp_vec3 to = site_random_point(&drawn, &random).position;
            assert_near(site_path(&carved, from, to, EXACT).length, site_path(&drawn, from, to, EXACT).length, 1e-3);
        }
        site_free(&carved);
        site_free(&drawn);
    }
}

TEST(an_obstacle_may_cover_everything) {
    site place = site_open(5);
    trp_navpoint before = site_point(&place, AT(1, 1));
    trp_navobstacle lid = site_add_box(&place, 0, 0, 100, 100);
    trp_navpoint point;
    assert_int_equal(status_between(&place, AT(1, 1), AT(2, 2)), TRP_PATH_NONE);
    assert_false(trp_navmesh_random_point(place.navmesh, before, INFINITY, &(trp_random){0}, &point));
    assert_false(trp_navmesh_reachable(place.navmesh, before, trp_navmesh_largest_part(place.navmesh)));
    assert_true(trp_navmesh_remove_obstacle(place.navmesh, lid, NULL));
    assert_int_equal(status_between(&place, AT(1, 1), AT(2, 2)), TRP_PATH_COMPLETE);
    site_free(&place);
}

static bool would_cut(const site *place, float x, float z, float depth) {
    bool cut;
    assert_true(trp_navquery_would_cut(place->query, (trp_navshape){{x, 1, z}, {1, 2, depth}},
                                       site_point(place, AT(1, 5)), site_point(place, AT(9, 5)), &cut, NULL));
    return cut;
}

TEST(would_cut_tells_without_changing_anything) {
    site place = site_open(10);
    site_add_box(&place, 5, 2, 1, 4);
    trp_state mesh_state = trp_navmesh_state(place.navmesh);
    uint64_t hash = trp_state_hash(&mesh_state, 1);
    uint64_t fingerprint = site_fingerprint(&place);
    assert_false(would_cut(&place, 5, 7, 5));
    assert_true(would_cut(&place, 5, 7, 6));
    assert_true(would_cut(&place, 9, 5, 1));
    assert_true(trp_state_hash(&mesh_state, 1) == hash && site_fingerprint(&place) == fingerprint);

    trp_snapshot unlinked = {0};
    assert_true(trp_snapshot_take(&unlinked, &mesh_state, 1, NULL));
    assert_true(trp_navmesh_add_link(place.navmesh, &(trp_navlink_options){AT(3, 1), AT(7, 1)}, NULL, NULL));
    assert_false(would_cut(&place, 5, 7, 6));
    assert_true(trp_snapshot_restore(&unlinked, &mesh_state, 1, NULL));
    assert_true(would_cut(&place, 5, 7, 6));
    trp_snapshot_free(&unlinked);
    site_free(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_sees_an_obstacle_come_move_and_go),
        cmocka_unit_test(a_stale_handle_is_harmless),
        cmocka_unit_test(a_bad_shape_is_refused),
        cmocka_unit_test(a_hole_turns_with_its_yaw_and_keeps_the_agents_radius),
        cmocka_unit_test(an_obstacle_carves_only_the_storey_that_it_is_in),
        cmocka_unit_test(obstacles_that_just_touch_leave_no_gap),
        cmocka_unit_test(towers_on_a_grid_give_the_paths_of_a_mesh_drawn_with_holes),
        cmocka_unit_test(an_obstacle_may_cover_everything),
        cmocka_unit_test(would_cut_tells_without_changing_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
