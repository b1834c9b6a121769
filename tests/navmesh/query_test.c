// Points, rays, walls and debug lines.
#include "site.h"

#include <math.h>

static const char *const ROOMS = "....#..\n"
                                 ".#..#..\n"
                                 "...1#..\n";

TEST(the_nearest_point_is_within_reach_or_not_found) {
    site place = site_drawn(ROOMS);
    trp_navpoint point;
    assert_true(trp_navmesh_nearest(place.navmesh, (trp_vec3){1.2f, 0.5f, 1.5f}, 1, &point));
    assert_vec3_near(point.position, 1, 0, 1.5f, 1e-6);
    assert_false(trp_navmesh_nearest(place.navmesh, (trp_vec3){0.5f, 1.5f, 0.5f}, 1, &point));
    assert_false(trp_navmesh_nearest(place.navmesh, AT(NAN, 0), INFINITY, &point));
    assert_true(trp_navmesh_nearest(place.navmesh, AT(100, 1), INFINITY, &point));
    assert_vec3_near(point.position, 7, 0, 1, 1e-6);
    site_free(&place);
}

TEST(the_nearest_point_is_on_the_nearest_storey) {
    test_level level = level_storeys(20, 3, 0, 1);
    site place = site_baked(&level, NULL);
    for (int storey = 0; storey < 3; storey++) {
        assert_near(site_point(&place, (trp_vec3){10, 5 * (float)storey + 0.9f, 10}).position.y, 5 * storey, 0.3);
    }
    site_free(&place);
}

TEST(parts_tell_what_can_be_reached) {
    site place = site_drawn(ROOMS);
    trp_navpoint west = site_point(&place, AT(0.5f, 0.5f));
    trp_navpoint east = site_point(&place, AT(6, 1));
    assert_true(trp_navmesh_reachable(place.navmesh, west, site_point(&place, AT(3.5f, 2.5f))));
    assert_false(trp_navmesh_reachable(place.navmesh, west, east));
    assert_true(trp_navmesh_reachable(place.navmesh, west, trp_navmesh_largest_part(place.navmesh)));
    assert_vec3_near(trp_navmesh_nearest_reachable(place.navmesh, west, east.position).position, 4, 0, 1, 1e-6);
    site_free(&place);
}

TEST(random_points_are_even_by_area_and_can_be_reached) {
    enum { DRAWS = 3000 };
    site place = site_drawn(ROOMS);
    trp_navpoint from = site_point(&place, AT(3.5f, 0.5f));
    trp_random random = trp_random_seeded(1);
    int in_first_column = 0;
    for (int i = 0; i < DRAWS; i++) {
        trp_navpoint point;
        assert_true(trp_navmesh_random_point(place.navmesh, from, INFINITY, &random, &point));
        assert_true(point.position.x <= 4);
        in_first_column += point.position.x < 1;
    }
    assert_near((double)in_first_column / DRAWS, 3.0 / 11, 0.03);
    site_free(&place);
}

TEST(random_points_fill_a_small_radius_on_a_large_polygon) {
    enum { DRAWS = 2000 };
    site place = site_open(4000);
    trp_navpoint from = site_point(&place, AT(100, 3000));
    trp_random random = trp_random_seeded(1);
    int in_inner_half = 0;
    for (int i = 0; i < DRAWS; i++) {
        trp_navpoint point;
        assert_true(trp_navmesh_random_point(place.navmesh, from, 2, &random, &point));
        assert_true(trp_vec3_distance(point.position, from.position) <= 2);
        in_inner_half += trp_vec3_distance(point.position, from.position) < 1;
    }
    assert_near((double)in_inner_half / DRAWS, 0.25, 0.03);
    site_free(&place);
}

TEST(a_ray_stops_at_a_wall_or_an_excluded_area) {
    site place = site_drawn(ROOMS);
    trp_navhit hit;
    assert_true(trp_navmesh_raycast(place.navmesh, site_point(&place, AT(0.5f, 0.5f)), AT(1e30f, 0.5f), 0, &hit));
    assert_vec3_near(hit.point.position, 4, 0, 0.5f, 1e-4);
    assert_vec3_near(hit.normal, -1, 0, 0, 1e-6);
    assert_near(hit.distance, 3.5, 1e-4);

    trp_navpoint from = site_point(&place, AT(0.5f, 2.5f));
    assert_false(trp_navmesh_raycast(place.navmesh, from, AT(3.5f, 2.5f), 0, &hit));
    assert_vec3_near(hit.point.position, 3.5f, 0, 2.5f, 0);
    assert_true(trp_navmesh_raycast(place.navmesh, from, AT(3.5f, 2.5f), 1 << 1, &hit));
    assert_near(hit.distance, 2.5, 1e-4);
    site_free(&place);
}

TEST(a_ray_may_graze_walls_and_corners) {
    site place = site_drawn(ROOMS);
    const trp_vec3 rays[][2] = {{AT(0, 1), AT(4, 1)}, {AT(0, 2), AT(2, 0)}, {AT(1, 0), AT(4, 3)}, {AT(0, 0), AT(0, 3)}};
    trp_navhit hit;
    for (size_t i = 0; i < 2 * TRP_COUNT(rays); i++) {
        assert_false(trp_navmesh_raycast(place.navmesh, site_point(&place, rays[i / 2][i % 2]), rays[i / 2][1 - i % 2],
                                         0, &hit));
    }
    assert_true(trp_navmesh_raycast(place.navmesh, site_point(&place, AT(0, 0)), AT(3, 3), 0, &hit));
    assert_vec3_near(hit.point.position, 1, 0, 1, 1e-5);
    site_free(&place);
}

TEST(a_move_slides_along_walls_and_stops_in_corners) {
    site place = site_drawn(ROOMS);
    trp_navpoint from = site_point(&place, AT(3.5f, 0.5f));
    assert_vec3_near(trp_navmesh_move(place.navmesh, from, AT(6, 2.6f), 0).position, 4, 0, 2.6f, 1e-5);
    assert_vec3_near(trp_navmesh_move(place.navmesh, from, AT(6, -4), 0).position, 4, 0, 0, 1e-5);
    assert_vec3_near(trp_navmesh_move(place.navmesh, from, AT(3.5f, 2.6f), 1 << 1).position, 3.5f, 0, 2, 1e-5);
    assert_vec3_near(trp_navmesh_move(place.navmesh, from, AT(NAN, 0), 0).position, 3.5f, 0, 0.5f, 0);
    site_free(&place);
}

TEST(the_nearest_wall_is_found_within_reach) {
    site place = site_drawn(ROOMS);
    trp_navhit hit;
    assert_true(trp_navquery_nearest_wall(place.query, site_point(&place, AT(2.3f, 0.6f)), INFINITY, &hit));
    assert_near(hit.distance, 0.5, 1e-5);
    assert_vec3_near(hit.point.position, 2, 0, 1, 1e-6);
    assert_vec3_near(hit.normal, 0.6f, 0, -0.8f, 1e-5);
    assert_true(trp_navquery_nearest_wall(place.query, site_point(&place, AT(3, 1.5f)), 0.25f, &hit));
    assert_near(hit.distance, 0.25, 0);
    assert_vec3_near(hit.normal, 0, 0, 0, 0);
    site_free(&place);
}

TEST(a_point_from_before_a_change_is_found_again) {
    site place = site_open(10);
    trp_navpoint stale = site_point(&place, AT(1, 5));
    site_add_box(&place, 5, 5, 1, 20);
    trp_navpoint nonsense = {AT(2, 2), 12345};
    assert_true(trp_navmesh_reachable(place.navmesh, stale, nonsense));
    assert_false(trp_navmesh_reachable(place.navmesh, stale, site_point(&place, AT(9, 5))));
    site_free(&place);
}

static void add_length(void *user, trp_vec3 from, trp_vec3 to, trp_color color) {
    (void)color;
    *(float *)user += trp_vec3_distance(from, to);
}

TEST(debug_lines_show_each_edge_once) {
    site place = site_drawn(".1\n");
    float length = 0;
    trp_navmesh_draw_lines(place.navmesh, &(trp_lines){add_length, &length});
    assert_near(length, 7, 1e-5);
    site_free(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_point_is_within_reach_or_not_found),
        cmocka_unit_test(the_nearest_point_is_on_the_nearest_storey),
        cmocka_unit_test(parts_tell_what_can_be_reached),
        cmocka_unit_test(random_points_are_even_by_area_and_can_be_reached),
        cmocka_unit_test(random_points_fill_a_small_radius_on_a_large_polygon),
        cmocka_unit_test(a_ray_stops_at_a_wall_or_an_excluded_area),
        cmocka_unit_test(a_ray_may_graze_walls_and_corners),
        cmocka_unit_test(a_move_slides_along_walls_and_stops_in_corners),
        cmocka_unit_test(the_nearest_wall_is_found_within_reach),
        cmocka_unit_test(a_point_from_before_a_change_is_found_again),
        cmocka_unit_test(debug_lines_show_each_edge_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
