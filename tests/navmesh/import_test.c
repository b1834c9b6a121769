#include "site.h"

#include <math.h>

static trp_navmesh *import(const trp_vec3 *vertices, const uint32_t *corner_counts, uint32_t count, trp_error *error) {
    uint32_t indices[64];
    trp_navpolygons polygons = {vertices, indices, corner_counts, .polygon_count = count};
    for (uint32_t p = 0; p < count; p++) {
        for (uint32_t i = 0; i < corner_counts[p]; i++, polygons.vertex_count++) {
            indices[polygons.vertex_count] = polygons.vertex_count;
        }
    }
    return trp_navmesh_import(&polygons, NULL, error);
}

static site site_imported(const trp_vec3 *vertices, const uint32_t *corner_counts, uint32_t count) {
    trp_error error;
    return site_of(import(vertices, corner_counts, count, &error), &error);
}

TEST(squares_merge_into_few_polygons) {
    site place = site_drawn("..\n..\n");
    trp_navmesh_summary summary = trp_navmesh_summarize(place.navmesh);
    assert_in_range(summary.polygons, 1, 2);
    assert_near(summary.area, 4, 0);
    site_free(&place);
}

TEST(edges_join_where_they_overlap_in_part_or_nearly) {
    trp_vec3 vertices[] = {
        AT(0, 0),        AT(9, 3),  AT(0, 9),              // One long, slanting edge,
        AT(1, 1.0f / 3), AT(2, -4), AT(4.0003f, 4.0f / 3), // met in its middle,
        AT(6, 2),        AT(9, -4), {12, 0.02f, 4},        // and past its end.
    };
    site place = site_imported(vertices, (uint32_t[]){3, 3, 3}, 3);
    trp_path path = site_path(&place, AT(2, -2), AT(9, -1), EXACT);
    assert_int_equal(path.status, TRP_PATH_COMPLETE);
    assert_int_equal(path.point_count, 4);
    site_free(&place);
}

TEST(edges_at_different_heights_stay_apart) {
    trp_vec3 vertices[] = {AT(0, 0), AT(2, 0), AT(2, 2), {0, 0.5f, 0}, {2, 0.5f, 2}, {0, 0.5f, 2}};
    site place = site_imported(vertices, (uint32_t[]){3, 3}, 2);
    assert_int_equal(site_path(&place, AT(1.9f, 0.1f), (trp_vec3){0.1f, 0.5f, 1.9f}, NULL).status, TRP_PATH_PARTIAL);
    site_free(&place);
}

TEST(a_polygon_may_be_concave_and_face_down) {
    trp_vec3 vertices[] = {AT(0, 0), AT(2, 0), AT(4, 0), AT(4, 1), AT(1, 1), AT(1, 4), AT(0, 4)};
    site place = site_imported(vertices, (uint32_t[]){7}, 1);
    assert_near(trp_navmesh_summarize(place.navmesh).area, 7, 0);
    assert_near(site_path(&place, AT(4, 0.5f), AT(0.5f, 4), NULL).length, 2 * hypot(3, 0.5), 1e-5);
    site_free(&place);
}

TEST(duplicate_and_degenerate_polygons_are_left_out) {
    trp_vec3 vertices[] = {AT(0, 0), AT(2, 0), AT(2, 2), AT(2, 2), AT(2, 0), AT(0, 0), AT(0, 0),
                           AT(1, 1), AT(2, 2), AT(0, 0), AT(0, 0), AT(2, 2), AT(0, 2), AT(7, 7)};
    site place = site_imported(vertices, (uint32_t[]){3, 3, 3, 4, 1, 0}, 6);
    assert_near(trp_navmesh_summarize(place.navmesh).area, 4, 0);
    assert_int_equal(site_path(&place, AT(1.9f, 0.1f), AT(0.1f, 1.9f), NULL).status, TRP_PATH_COMPLETE);
    site_free(&place);
}

TEST(merged_triangles_keep_their_heights) {
    trp_vec3 peak = {1, 0.8f, 1};
    trp_vec3 vertices[] = {AT(0, 0), AT(2, 0), peak, AT(2, 0), AT(2, 2), peak,
                           AT(2, 2), AT(0, 2), peak, AT(0, 2), AT(0, 0), peak};
    site place = site_imported(vertices, (uint32_t[]){3, 3, 3, 3}, 4);
    trp_navpoint from = site_point(&place, AT(0, 0));
    assert_near(trp_navmesh_move(place.navmesh, from, AT(1, 1), 0).position.y, 0.8, 1e-5);
    assert_near(trp_navmesh_move(place.navmesh, from, AT(1.5f, 1), 0).position.y, 0.4, 1e-5);
    assert_near(trp_navmesh_move(place.navmesh, from, AT(1, 0.25f), 0).position.y, 0.2, 1e-5);
    site_free(&place);
}

TEST(a_level_of_8_km_keeps_millimetres) {
    site place = site_open(8000);
    site_add_box(&place, 7990, 7990, 2, 2);
    assert_near(site_path(&place, AT(7988, 7990), AT(7992, 7990), EXACT).length, 2 + 2 * sqrt(2), 2e-3);
    site_free(&place);
}

TEST(bad_polygons_get_an_error_that_names_the_cause) {
    const struct {
        trp_vec3 vertices[6];
        uint32_t corner_count;
        const char *cause;
    } cases[] = {
        {{AT(0, 0), AT(NAN, 0), AT(1, 1)}, 3, "vertex 1 is not finite"},
        {{AT(0, 0), AT(1e6f, 0), AT(1, 1)}, 3, "past the limit of 16000 m"},
        {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}, 3, "is +Y up?"},
        {{AT(0, 0), AT(4, 0), AT(0, 3), AT(3, 3)}, 4, "polygon 0 crosses itself"},
    };
    trp_error error;
    for (size_t i = 0; i < TRP_COUNT(cases); i++) {
        assert_null(import(cases[i].vertices, &cases[i].corner_count, 1, &error));
        assert_contains(error.message, cases[i].cause);
    }
    trp_navpolygons stray = {cases[0].vertices, (uint32_t[]){0, 2, 7}, .vertex_count = 3, .polygon_count = 1};
    assert_null(trp_navmesh_import(&stray, NULL, &error));
    assert_contains(error.message, "names vertex 7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squares_merge_into_few_polygons),
        cmocka_unit_test(edges_join_where_they_overlap_in_part_or_nearly),
        cmocka_unit_test(edges_at_different_heights_stay_apart),
        cmocka_unit_test(a_polygon_may_be_concave_and_face_down),
        cmocka_unit_test(duplicate_and_degenerate_polygons_are_left_out),
        cmocka_unit_test(merged_triangles_keep_their_heights),
        cmocka_unit_test(a_level_of_8_km_keeps_millimetres),
        cmocka_unit_test(bad_polygons_get_an_error_that_names_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
