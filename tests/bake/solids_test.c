// No mesh inside closed solids, and none lost to things that only look like them.
#include "baking.h"

#include <string.h>

enum { BOTTOM_FACE = 2 };

static const test_box BIG_BOX = {{15, 5, 15}, {10, 10, 10}, 0.3f};

// Checks with the solid in one tile and across many.
static void assert_floor_in_middle(test_level level, bool expected) {
    trp_bake_options options = trp_bake_defaults();
    for (options.tile_cells = 16; options.tile_cells <= 256; options.tile_cells *= 16) {
        trp_navmesh *navmesh = bake(&level, &options);
        for (int i = 0; i < 25; i++) {
            int row = i / 5;
            assert_int_equal(has_mesh_at(navmesh, 13 + (float)(i % 5), 0, 13 + (float)row), expected);
        }
        assert_true(has_mesh_at(navmesh, 3, 0, 3));
        trp_navmesh_destroy(navmesh);
    }
    level_free(&level);
}

static test_level ground_with(test_box box) {
    test_level level = flat_ground(30);
    level_add_box(&level, box);
    return level;
}

// Shrinks a face of the latest box to a point.
static void remove_face(test_level *level, uint32_t face) {
    memset(level->indices + 3 * (level->triangle_count - 12 + 2 * face), 0, sizeof(uint32_t[6]));
}

TEST(a_closed_box_on_the_floor_has_mesh_on_top_and_none_inside) {
    trp_navmesh *navmesh = bake_once(ground_with(BIG_BOX), NULL);
    assert_true(has_mesh_at(navmesh, 15, 10, 15));
    trp_navmesh_destroy(navmesh);
    assert_floor_in_middle(ground_with(BIG_BOX), false);
}

TEST(a_box_may_be_sunk_or_have_no_bottom) {
    assert_floor_in_middle(ground_with((test_box){{15, 1, 15}, {10, 10, 10}}), false);
    test_level level = ground_with(BIG_BOX);
    remove_face(&level, BOTTOM_FACE);
    assert_floor_in_middle(level, false);
}

TEST(boxes_may_be_stacked_overlap_or_be_given_twice) {
    const test_box others[] = {
        {{15, 15, 15}, {10, 10, 10}, 0.3f}, {{15, 12, 15}, {8, 10, 8}}, {{15, 5, 15}, {8, 2, 8}}, BIG_BOX};
    for (size_t i = 0; i < TRP_COUNT(others); i++) {
        test_level level = ground_with(BIG_BOX);
        level_add_box(&level, others[i]);
        assert_floor_in_middle(level, false);
    }
}

TEST(a_box_may_share_its_edges_with_the_floor) {
    test_level level = {0};
    for (int x = 0; x < 30; x += 10) {
        for (int z = 0; z < 30; z += 10) {
            level_add_floor(&level, (float)x, (float)z, (float)x + 10, (float)z + 10, 0);
        }
    }
    level_add_box(&level, (test_box){{15, 5, 15}, {10, 10, 10}});
    assert_floor_in_middle(level, false);
}

// Everything has a ceiling here, so it is the solids that decide.
static test_level closed_room(void) {
    test_level level = {0};
    level_add_box(&level, (test_box){{15, 10, 15}, {30, 20, 30}});
    for (uint32_t i = 0; i < 3 * level.triangle_count; i += 3) {
        uint32_t first = level.indices[i];
        level.indices[i] = level.indices[i + 1];
        level.indices[i + 1] = first;
    }
    return level;
}

TEST(a_room_whose_walls_face_inwards_is_hollow_but_a_box_in_it_is_not) {
    assert_floor_in_middle(closed_room(), true);
    test_level level = closed_room();
    level_add_box(&level, BIG_BOX);
    assert_floor_in_middle(level, false);
}

TEST(the_floor_stays_under_slabs_and_under_sheets_of_one_side_or_two) {
    test_level level = flat_ground(30);
    level_add_floor(&level, 0, 0, 30, 30, 3);
    assert_floor_in_middle(level, true);

    level = flat_ground(30);
    level_add_floor(&level, 0, 0, 30, 30, 3);
    level_add_floor(&level, 30, 0, 0, 30, 3);
    level_add_box(&level, (test_box){{15, 5, 15}, {10, 4, 10}});
    assert_floor_in_middle(level, true);

    level = ground_with((test_box){{15, 3, 15}, {30, 1, 30}});
    level_add_floor(&level, 0, 0, 30, 30, 3.5f);
    level_add_floor(&level, 0, 0, 30, 30, 3.5f);
    assert_floor_in_middle(level, true);
}

TEST(a_box_that_is_open_at_one_side_is_no_solid) {
    test_level level = ground_with(BIG_BOX);
    remove_face(&level, 0);
    remove_face(&level, BOTTOM_FACE);
    assert_floor_in_middle(level, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_box_on_the_floor_has_mesh_on_top_and_none_inside),
        cmocka_unit_test(a_box_may_be_sunk_or_have_no_bottom),
        cmocka_unit_test(boxes_may_be_stacked_overlap_or_be_given_twice),
        cmocka_unit_test(a_box_may_share_its_edges_with_the_floor),
        cmocka_unit_test(a_room_whose_walls_face_inwards_is_hollow_but_a_box_in_it_is_not),
        cmocka_unit_test(the_floor_stays_under_slabs_and_under_sheets_of_one_side_or_two),
        cmocka_unit_test(a_box_that_is_open_at_one_side_is_no_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
