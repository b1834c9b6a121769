// Baking part of a level again.
#include "baking.h"

static trp_bounds around(test_box box) {
    float reach = trp_vec3_length(box.size) / 2;
    trp_vec3 half = {reach, reach, reach};
    return (trp_bounds){trp_vec3_sub(box.center, half), trp_vec3_add(box.center, half)};
}

static void rebake(trp_navmesh *navmesh, const test_level *level, trp_bounds changed) {
    trp_error error;
    assert_ok(trp_navmesh_rebake(navmesh, level_triangles(level), changed, NULL, &error), &error);
}

TEST(the_result_is_that_of_a_whole_bake) {
    trp_bake_options options = trp_bake_defaults();
    options.radius = 0.4f;
    options.tile_cells = 48;
    test_level level = level_boxes(50, 10, 4);
    trp_navmesh *navmesh = bake(&level, &options);
    trp_random random = trp_random_seeded(9);
    for (int i = 0; i < 8; i++) {
        test_box box = level_random_box(&random, 40);
        box.center = trp_vec3_add(box.center, (trp_vec3){5, i % 2 ? 0 : -2.5f, 5});
        box.size.y = i % 2 ? 3 : 0.1f;
        box.center.y = i % 2 ? 1.5f : 0.5f;
        level_add_box(&level, box);
        rebake(navmesh, &level, around(box));
    }
    trp_navmesh *whole = bake_once(level, &options);
    assert_same_mesh(navmesh, whole);
    trp_navmesh_destroy(whole);
    trp_navmesh_destroy(navmesh);
}

TEST(a_level_can_grow_on_any_side_and_shrink_again) {
    test_level level = flat_ground(20);
    trp_navmesh *navmesh = bake(&level, NULL);
    trp_bounds added = {{-100, 0, -10}, {0, 0, 10}};
    level_add_floor(&level, -100, -10, 0, 10, 0);
    rebake(navmesh, &level, added);
    assert_near(path_length(navmesh, (trp_vec3){10, 0, 5}, (trp_vec3){-90, 0, 5}), 100, 0.01);
    level.triangle_count = 2;
    rebake(navmesh, &level, added);
    assert_false(has_mesh_at(navmesh, -50, 0, 5));
    assert_int_equal(trp_navmesh_summarize(navmesh).polygons, 1);
    level_free(&level);
    trp_navmesh_destroy(navmesh);
}

TEST(a_200_m_teleporter_and_an_obstacle_outlast_a_bake_of_either_end) {
    test_level level = flat_ground(20);
    level_add_floor(&level, 200, 0, 220, 20, 0);
    trp_navmesh *navmesh = bake(&level, NULL);
    trp_navlink_options teleporter = {.from = {10, 0, 10}, .to = {210, 0, 10}};
    assert_true(trp_navmesh_add_link(navmesh, &teleporter, &(trp_navlink){0}, NULL));
    assert_true(trp_navmesh_add_obstacle(navmesh, (trp_navshape){{15, 1, 15}, {2, 2, 2}}, &(trp_navobstacle){0}, NULL));
    for (int end = 0; end < 2; end++) {
        test_box box = {{5 + 200 * (float)end, 1.5f, 15}, {2, 3, 2}};
        level_add_box(&level, box);
        rebake(navmesh, &level, around(box));
        assert_false(has_mesh_at(navmesh, box.center.x, 0, 15));
        assert_false(has_mesh_at(navmesh, 15, 0, 15));
        assert_near(path_length(navmesh, (trp_vec3){10, 0, 5}, (trp_vec3){210, 0, 5}), 210, 0.01);
    }
    level_free(&level);
    trp_navmesh_destroy(navmesh);
}

TEST(a_failure_changes_nothing) {
    test_level level = flat_ground(20);
    trp_navmesh *before = bake(&level, NULL);
    trp_navmesh *navmesh = bake(&level, NULL);
    test_box box = {{10, 1.5f, 10}, {2, 3, 2}};
    level_add_box(&level, box);
    trp_error error;
    assert_false(trp_navmesh_rebake(navmesh, level_triangles(&level), (trp_bounds){.min.x = 1}, NULL, &error));
    assert_contains(error.message, "min is past their max");

    test_heap heap = {.fail_at = 12};
    trp_bake_options options = trp_bake_defaults();
    options.allocator = test_heap_allocator(&heap);
    assert_false(trp_navmesh_rebake(navmesh, level_triangles(&level), around(box), &options, &error));
    assert_int_equal(error.status, TRP_ERROR_MEMORY);
    assert_same_mesh(navmesh, before);
    level_free(&level);
    trp_navmesh_destroy(navmesh);
    trp_navmesh_destroy(before);
}

TEST(an_imported_mesh_is_refused) {
    test_level level = flat_ground(20);
    trp_navpolygons polygons = {level.vertices, level.indices, .vertex_count = 4, .polygon_count = 2};
    trp_navmesh *navmesh = trp_navmesh_import(&polygons, NULL, NULL);
    trp_error error;
    assert_false(trp_navmesh_rebake(navmesh, level_triangles(&level), (trp_bounds){0}, NULL, &error));
    assert_contains(error.message, "imported");
    level_free(&level);
    trp_navmesh_destroy(navmesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_result_is_that_of_a_whole_bake),
        cmocka_unit_test(a_level_can_grow_on_any_side_and_shrink_again),
        cmocka_unit_test(a_200_m_teleporter_and_an_obstacle_outlast_a_bake_of_either_end),
        cmocka_unit_test(a_failure_changes_nothing),
        cmocka_unit_test(an_imported_mesh_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
