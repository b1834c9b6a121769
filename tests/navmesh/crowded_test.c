// Hundreds of obstacles on a few large polygons, which carving divides into plots.
#include "site.h"

#include <math.h>

enum { SIDE = 48, OBSTACLES = 150 };

typedef struct field {
    test_heap heap;
    site place;
    trp_state state;
    trp_random random;
    trp_vec3 origin;
    bool on_grid;
    trp_navobstacle obstacles[OBSTACLES];
} field;

// Flat ground or hills, with boxes or without, near the origin or far from it.
static void field_open(field *ground, uint64_t seed) {
    *ground = (field){.random = trp_random_seeded(seed), .on_grid = seed % 3 == 0};
    ground->origin = seed % 4 == 2 ? AT(5000, -5000) : AT(0, 0);
    test_level level = seed % 4 == 1 ? level_hills(SIDE / 2, 2) : level_boxes(SIDE, seed % 4 * 2, seed);
    for (uint32_t i = 0; i < level.vertex_count; i++) {
        level.vertices[i] = trp_vec3_add(level.vertices[i], ground->origin);
    }
    trp_bake_options options = trp_bake_defaults();
    options.radius = 0.3f;
    options.smallest_island = 50; // Leaves out the tops of boxes.
    options.allocator = test_heap_allocator(&ground->heap);
    ground->place = site_baked(&level, &options);
    ground->state = trp_navmesh_state(ground->place.navmesh);
}

// Mostly small boxes, some of them fences. On a grid they touch each other, and the lines between plots.
static trp_navshape field_shape(field *ground) {
    trp_navshape shape = random_shape(&ground->random, SIDE);
    shape.size =
        (trp_vec3){shape.size.x / 4, 30, shape.size.z / (trp_random_chance(&ground->random, 0.05f) ? 0.4f : 4)};
    if (ground->on_grid) {
        shape = (trp_navshape){AT(floorf(shape.center.x / 1.5f) * 1.5f + 0.75f, floorf(shape.center.z / 1.5f) * 1.5f),
                               {0.9f, 30, 0.9f}};
    }
    shape.center = trp_vec3_add(shape.center, ground->origin);
    return shape;
}

// Adds an obstacle to an empty slot, and moves or removes the one in any other.
static bool field_change(field *ground, uint32_t slot, trp_navshape shape, bool removes, trp_error *error) {
    trp_navmesh *navmesh = ground->place.navmesh;
    trp_navobstacle *obstacle = &ground->obstacles[slot];
    if (obstacle->generation == 0) {
        return trp_navmesh_add_obstacle(navmesh, shape, obstacle, error);
    }
    if (!removes) {
        return trp_navmesh_move_obstacle(navmesh, *obstacle, shape, error);
    }
    bool removed = trp_navmesh_remove_obstacle(navmesh, *obstacle, error);
    *obstacle = removed ? (trp_navobstacle){0} : *obstacle;
    return removed;
}

static void field_churn(field *ground, int changes) {
    for (int i = 0; i < changes; i++) {
        uint32_t slot = trp_random_below(&ground->random, OBSTACLES);
        assert_true(field_change(ground, slot, field_shape(ground), i % 2 == 0, NULL));
    }
}

// A wall with ground right behind it would be a seam that was left open.
static void assert_no_cracks(const trp_navmesh *navmesh) {
    for (uint32_t p = 0; p < trp_navmesh_polygon_limit(navmesh); p++) {
        for (uint32_t i = 0; i < trp_navmesh_polygon(navmesh, p).corner_count; i++) {
            bool wall;
            trp_vec3 from = trp_navmesh_corner(navmesh, p, i, &wall);
            trp_vec3 along = trp_vec3_sub(trp_navmesh_corner(navmesh, p, i + 1, NULL), from);
            trp_vec3 outwards = trp_vec3_normalize(AT(-along.z, along.x));
            trp_vec3 behind = trp_vec3_along(trp_vec3_along(from, along, 0.5f), outwards, 0.01f);
            trp_navpoint point;
            if (wall && trp_vec3_length(along) > 0.1f && trp_navmesh_nearest(navmesh, behind, 0.005f, &point)) {
                fail_msg("there is a crack at %g, %g", behind.x, behind.z);
            }
        }
    }
}

TEST(the_mesh_follows_from_the_obstacles_however_they_came) {
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        field ground;
        field other;
        field_open(&ground, seed);
        field_open(&other, seed);
        uint64_t bare = site_fingerprint(&ground.place);
        for (int i = 0; i < 4; i++) {
            field_churn(&ground, 150);
            assert_no_cracks(ground.place.navmesh);
            trp_error error;
            assert_ok(load_tables(&other.state, &ground.state, &error), &error);
            assert_true(site_fingerprint(&other.place) == site_fingerprint(&ground.place));
        }
        for (int i = 0; i < OBSTACLES; i++) {
            assert_true(trp_navmesh_remove_obstacle(ground.place.navmesh, ground.obstacles[i], NULL));
        }
        assert_true(site_fingerprint(&ground.place) == bare);
        site_free(&ground.place);
        site_free(&other.place);
    }
}

TEST(a_restore_brings_back_the_plots_and_allocates_nothing) {
    enum { MOMENTS = 5 };
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        field ground;
        field_open(&ground, seed);
        trp_snapshot snapshots[MOMENTS] = {0};
        uint64_t fingerprints[MOMENTS];
        for (int i = 0; i < MOMENTS; i++) {
            assert_true(trp_snapshot_take(&snapshots[i], &ground.state, 1, NULL));
            fingerprints[i] = site_fingerprint(&ground.place);
            field_churn(&ground, i % 2 ? 3 : 120);
        }
        for (int i = 0; i < 10; i++) {
            uint32_t chosen = trp_random_below(&ground.random, MOMENTS);
            uint64_t allocations = ground.heap.allocations;
            assert_true(trp_snapshot_restore(&snapshots[chosen], &ground.state, 1, NULL));
            assert_int_equal(ground.heap.allocations, allocations);
            assert_true(site_fingerprint(&ground.place) == fingerprints[chosen]);
            assert_true(trp_navmesh_add_obstacle(ground.place.navmesh, field_shape(&ground), NULL, NULL));
        }
        for (int i = 0; i < MOMENTS; i++) {
            trp_snapshot_free(&snapshots[i]);
        }
        site_free(&ground.place);
    }
}

TEST(running_out_of_memory_leaves_the_plots_as_they_were) {
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        field ground;
        field_open(&ground, seed);
        for (int i = 0; i < 100; i++) {
            uint32_t slot = trp_random_below(&ground.random, OBSTACLES);
            trp_navshape shape = field_shape(&ground);
            uint64_t hash = trp_state_hash(&ground.state, 1);
            float area = trp_navmesh_summarize(ground.place.navmesh).area;
            for (ground.heap.fail_at = ground.heap.allocations + 1; !field_change(&ground, slot, shape, true, NULL);
                 ground.heap.fail_at = ground.heap.allocations + 2) {
                assert_true(trp_state_hash(&ground.state, 1) == hash);
                assert_true(trp_navmesh_summarize(ground.place.navmesh).area == area);
                assert_no_cracks(ground.place.navmesh);
            }
            ground.heap.fail_at = 0;
        }
        site_free(&ground.place);
    }
}

TEST(a_change_leaves_far_pieces_of_the_same_polygon_alone) {
    site place = site_open(100);
    for (int i = 0; i < 400; i++) {
        int row = i / 20;
        site_add_box(&place, (float)(i % 20) * 5 + 2, (float)row * 5 + 2, 1, 1);
    }
    trp_navobstacle first = {.index = 0, .generation = 1};
    trp_navpoint before[10];
    for (size_t i = 0; i < TRP_COUNT(before); i++) {
        before[i] = site_point(&place, AT(30 + 7 * (float)i, 4.1f));
    }
    assert_true(trp_navmesh_move_obstacle(place.navmesh, first, (trp_navshape){{3, 1, 4}, {1, 2, 1}, .yaw = 1}, NULL));
    for (size_t i = 0; i < TRP_COUNT(before); i++) {
        assert_int_equal(site_point(&place, before[i].position).polygon, before[i].polygon);
    }
    site_free(&place);
}

TEST(a_pile_of_obstacles_on_one_spot_makes_few_polygons) {
    site place = site_open(1000);
    for (int i = 0; i < 200; i++) {
        float size = i % 2 ? 0.01f : 300;
        site_add_box(&place, 400, 400, size, size);
    }
    assert_true(trp_navmesh_summarize(place.navmesh).polygons < 100);
    assert_near(trp_navmesh_summarize(place.navmesh).area, 1000 * 1000 - 300 * 300, 1);
    site_free(&place);
}

// Seven quarter turns round one vertex.
static site spiral(void) {
    enum { QUARTERS = 7 };
    static const trp_vec2 ROUND[] = {{8, 0}, {0, 8}, {-8, 0}, {0, -8}};
    trp_vec3 vertices[QUARTERS + 2] = {{0, 0, 0}};
    uint32_t indices[3 * QUARTERS];
    for (uint32_t i = 0; i <= QUARTERS; i++) {
        vertices[i + 1] = (trp_vec3){ROUND[i % 4].x, (float)i * 2, ROUND[i % 4].y};
    }
    for (uint32_t i = 0; i < 3 * QUARTERS; i++) {
        indices[i] = i % 3 == 0 ? 0 : i / 3 + i % 3;
    }
    trp_navpolygons turns = {vertices, indices, .vertex_count = QUARTERS + 2, .polygon_count = QUARTERS, .height = 2};
    trp_error error;
    return site_of(trp_navmesh_import(&turns, NULL, &error), &error);
}

// The box takes the fourth quarter, and so leaves two corners where the mesh had one.
TEST(an_obstacle_may_part_a_spiral_at_its_axis) {
    site place = spiral();
    trp_state state_now = trp_navmesh_state(place.navmesh);
    trp_random random = trp_random_seeded(1);
    assert_true(trp_navmesh_add_obstacle(place.navmesh, (trp_navshape){{5, 0, -5}, {10, 40, 10}}, NULL, NULL));
    trp_navobstacle crates[3] = {0};
    for (size_t i = 0; i < 30; i++) {
        trp_vec3 center = trp_vec3_scale(trp_random_in_disc(&random), 6);
        center.y = trp_random_range(&random, 0, 12);
        assert_true(trp_navmesh_remove_obstacle(place.navmesh, crates[i % 3], NULL));
        assert_true(trp_navmesh_add_obstacle(place.navmesh, (trp_navshape){center, {1, 2, 1}}, &crates[i % 3], NULL));
        site fresh = spiral();
        trp_state fresh_state = trp_navmesh_state(fresh.navmesh);
        assert_true(load_tables(&fresh_state, &state_now, NULL));
        assert_true(site_fingerprint(&fresh) == site_fingerprint(&place));
        site_free(&fresh);
    }
    site_free(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obstacle_may_part_a_spiral_at_its_axis),
        cmocka_unit_test(the_mesh_follows_from_the_obstacles_however_they_came),
        cmocka_unit_test(a_restore_brings_back_the_plots_and_allocates_nothing),
        cmocka_unit_test(running_out_of_memory_leaves_the_plots_as_they_were),
        cmocka_unit_test(a_change_leaves_far_pieces_of_the_same_polygon_alone),
        cmocka_unit_test(a_pile_of_obstacles_on_one_spot_makes_few_polygons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
