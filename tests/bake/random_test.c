// What must hold on any level.
#include "baking.h"

#include <stdlib.h>

enum { SIDE = 30, BOXES = 14, PROBES = 300 };

// `./bake_random_test N` tries N seeds.
static uint64_t seed_count = 12;

static float distance_to_box(test_box box, trp_vec3 point) {
    trp_vec3 local = trp_quat_rotate(trp_quat_from_axis(TRP_UP, -box.yaw), trp_vec3_sub(point, box.center));
    return trp_vec2_length(
        (trp_vec2){trp_max(trp_abs(local.x) - box.size.x / 2, 0), trp_max(trp_abs(local.z) - box.size.z / 2, 0)});
}

static float distance_to_boxes(const test_box *boxes, trp_vec3 point) {
    float nearest = trp_min(trp_min(point.x, SIDE - point.x), trp_min(point.z, SIDE - point.z));
    for (int i = 0; i < BOXES; i++) {
        nearest = trp_min(nearest, distance_to_box(boxes[i], point));
    }
    return nearest;
}

static void assert_convex(const trp_navmesh *navmesh) {
    const float rounding = 0.001f;
    for (uint32_t polygon = 0; polygon < trp_navmesh_polygon_limit(navmesh); polygon++) {
        uint32_t count = trp_navmesh_polygon(navmesh, polygon).corner_count;
        for (uint32_t i = 0; i < count; i++) {
            trp_vec3 before = trp_navmesh_corner(navmesh, polygon, i, NULL);
            trp_vec3 in = trp_vec3_sub(trp_navmesh_corner(navmesh, polygon, (i + 1) % count, NULL), before);
            trp_vec3 on = trp_vec3_sub(trp_navmesh_corner(navmesh, polygon, (i + 2) % count, NULL), before);
            assert_true(trp_vec3_cross(in, on).y >= -rounding * trp_vec3_length(on));
        }
    }
}

TEST(the_mesh_keeps_the_radius_from_walls_and_covers_all_open_ground) {
    for (uint64_t seed = 1; seed <= seed_count; seed++) {
        trp_random random = trp_random_seeded(seed);
        test_level level = flat_ground(SIDE);
        test_box boxes[BOXES];
        for (int i = 0; i < BOXES; i++) {
            boxes[i] = level_random_box(&random, SIDE);
            level_add_box(&level, boxes[i]);
        }
        trp_bake_options options = trp_bake_defaults();
        options.cell = 0.25f;
        options.radius = options.cell * (float)(1 + seed % 4);
        options.tile_cells = seed % 3 ? 256 : 24;
        options.smallest_island = 0;
        trp_navmesh *navmesh = bake_once(level, &options);
        for (int i = 0; i < PROBES; i++) {
            trp_vec3 probe = {trp_random_range(&random, 0, SIDE), 0, trp_random_range(&random, 0, SIDE)};
            trp_navpoint nearest;
            if (trp_navmesh_nearest(navmesh, probe, 2, &nearest)) {
                assert_true(distance_to_boxes(boxes, nearest.position) >= options.radius - options.cell);
            }
            if (distance_to_boxes(boxes, probe) > options.radius + 5 * options.cell) {
                assert_true(has_mesh_at(navmesh, probe.x, 0, probe.z));
            }
        }
        trp_navmesh_destroy(navmesh);
    }
}

// Ramps, slabs and low blocks at all heights and angles, with a few areas.
static test_level jumble(trp_random *random, uint8_t *areas) {
    test_level level = level_hills(8, SIDE / 8.0f);
    for (int i = 0; i < 2 * BOXES; i++) {
        test_box box = level_random_box(random, SIDE);
        box.center.y = trp_random_range(random, 0, 9);
        box.size = trp_vec3_mul(box.size, (trp_vec3){2, trp_random_range(random, 0.01f, 0.5f), 2});
        level_add_box(&level, box);
        float tilt = trp_random_range(random, -0.6f, 0.6f);
        for (uint32_t vertex = level.vertex_count - 24; vertex < level.vertex_count; vertex++) {
            level.vertices[vertex].y += tilt * (level.vertices[vertex].x - box.center.x);
        }
    }
    for (uint32_t i = 0; i < level.triangle_count; i++) {
        areas[i] = (uint8_t)trp_max(trp_random_range(random, -8, 4), 0);
    }
    return level;
}

// Outlines differ a little with the tiles, so only points well inside both meshes are compared.
static bool find_in_both(const trp_navmesh *a, const trp_navmesh *b, trp_random *random, trp_navpoint found[2]) {
    trp_vec3 probe = {trp_random_range(random, 0, SIDE), trp_random_range(random, 0, 9),
                      trp_random_range(random, 0, SIDE)};
    trp_navquery *query = trp_navquery_create(a, NULL);
    trp_navhit wall = {0};
    bool inside = trp_navmesh_nearest(a, probe, 3, &found[0]) && trp_navquery_nearest_wall(query, found[0], 1, &wall) &&
                  wall.distance >= 1;
    trp_navquery_destroy(query);
    if (inside) {
        assert_true(trp_navmesh_nearest(b, found[0].position, 1, &found[1]));
    }
    return inside;
}

TEST(polygons_are_convex_and_tiles_change_nothing_that_can_be_reached) {
    for (uint64_t seed = 1; seed <= seed_count; seed++) {
        trp_random random = trp_random_seeded(seed);
        uint8_t areas[1024];
        test_level level = jumble(&random, areas);
        trp_bake_options options = trp_bake_defaults();
        options.cell = 0.3f;
        options.radius = seed % 2 ? 0.3f : 0.6f;
        options.areas = seed % 3 ? areas : NULL;
        trp_navmesh *whole = bake(&level, &options);
        options.tile_cells = 16 + seed % 20;
        trp_navmesh *tiled = bake_once(level, &options);
        assert_convex(whole);
        assert_convex(tiled);
        trp_navpoint last[2];
        for (int i = 0, found = 0; i < PROBES; i++) {
            trp_navpoint next[2];
            if (find_in_both(whole, tiled, &random, next)) {
                assert_true(found++ == 0 || trp_navmesh_reachable(whole, last[0], next[0]) ==
                                                trp_navmesh_reachable(tiled, last[1], next[1]));
                last[0] = next[0];
                last[1] = next[1];
            }
        }
        trp_navmesh_destroy(whole);
        trp_navmesh_destroy(tiled);
    }
}

static float pick(trp_random *random, const float choices[4]) {
    return choices[(int)trp_random_range(random, 0, 3.99f)];
}

TEST(any_heap_of_triangles_bakes_with_any_settings) {
    for (uint64_t seed = 1; seed <= 4 * seed_count; seed++) {
        trp_random random = trp_random_seeded(seed);
        test_level level = flat_ground(SIDE);
        float grain = pick(&random, (float[]){0.001f, 0.25f, 0.5f, 2});
        for (int i = 0; i < 4 * BOXES; i++) {
            trp_vec3 corners[4];
            trp_vec3 center = {trp_random_range(&random, 0, SIDE), trp_random_range(&random, -1, 6),
                               trp_random_range(&random, 0, SIDE)};
            trp_vec3 size = {pick(&random, (float[]){0, 1, 4, 9}), pick(&random, (float[]){0, 0, 1, 900}), 5};
            for (int corner = 0; corner < 4; corner++) {
                trp_vec3 at = {center.x + size.x * trp_random_range(&random, -1, 1),
                               center.y + size.y * trp_random_range(&random, -1, 1),
                               center.z + size.z * trp_random_range(&random, -1, 1)};
                corners[corner] = (trp_vec3){grain * (float)trp_round_to_int(at.x / grain), at.y,
                                             grain * (float)trp_round_to_int(at.z / grain)};
            }
            level_add_quad(&level, corners[0], corners[1], corners[2], corners[3]);
        }
        trp_bake_options options = trp_bake_defaults();
        options.radius = pick(&random, (float[]){0, 0.1f, 0.3f, 0.6f});
        options.cell = pick(&random, (float[]){0.2f, 0.25f, 0.5f, 0.5f});
        options.step = pick(&random, (float[]){0, 0.3f, 0.9f, 1.99f});
        options.slope = trp_radians(pick(&random, (float[]){0, 30, 60, 89}));
        options.cell_height = pick(&random, (float[]){0.002f, 0.05f, 0.2f, 3});
        options.tile_cells = (uint32_t)pick(&random, (float[]){16, 37, 256, 1024});
        options.smallest_island = 0;
        trp_navmesh *navmesh = bake_once(level, &options);
        assert_convex(navmesh);
        trp_navmesh_destroy(navmesh);
    }
}

TEST(the_bytes_are_the_same_on_any_number_of_threads) {
    trp_random random = trp_random_seeded(1);
    uint8_t areas[1024];
    test_level level = jumble(&random, areas);
    trp_bake_options options = trp_bake_defaults();
    options.tile_cells = 20;
    options.areas = areas;
    trp_navmesh *alone = bake(&level, &options);
    for (uint32_t workers = 2; workers <= 8; workers += 3) {
        trp_threads *threads = trp_threads_create(NULL, workers, NULL);
        options.tasks = trp_threads_tasks(threads);
        trp_navmesh *shared = bake(&level, &options);
        assert_same_mesh(alone, shared);
        trp_navmesh_destroy(shared);
        trp_threads_destroy(threads);
    }
    trp_navmesh_destroy(alone);
    level_free(&level);
}

int main(int argc, char **argv) {
    seed_count = argc > 1 ? strtoull(argv[1], NULL, 10) : seed_count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mesh_keeps_the_radius_from_walls_and_covers_all_open_ground),
        cmocka_unit_test(polygons_are_convex_and_tiles_change_nothing_that_can_be_reached),
        cmocka_unit_test(any_heap_of_triangles_bakes_with_any_settings),
        cmocka_unit_test(the_bytes_are_the_same_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
