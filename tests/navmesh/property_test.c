// What must hold on any level, tried on random ones.
#include "site.h"

#include <math.h>

enum { SIDE = 36, PAIRS = 4 };

static site random_site(uint64_t seed) {
    if (seed % 4 == 3) {
        return site_open(SIDE);
    }
    test_level level = level_boxes(SIDE, 14, seed);
    for (uint32_t i = 0; seed % 4 == 2 && i < level.vertex_count; i++) {
        level.vertices[i] = trp_vec3_add(level.vertices[i], AT(5000, -5000));
    }
    trp_bake_options options = trp_bake_defaults();
    options.tile_cells = seed % 2 ? 32 : 128;
    options.smallest_island = 50; // Leaves out the tops of boxes.
    return site_baked(&level, &options);
}

static trp_navobstacle add_random_obstacle(const site *place, trp_random *random) {
    trp_navshape shape = random_shape(random, SIDE);
    shape.center = trp_vec3_add(shape.center, trp_vec3_flat(trp_navmesh_summarize(place->navmesh).bounds.min));
    trp_navobstacle obstacle;
    assert_true(trp_navmesh_add_obstacle(place->navmesh, shape, &obstacle, NULL));
    return obstacle;
}

static void check_against_brute_force(const site *place, trp_random *random) {
    for (int i = 0; i < PAIRS; i++) {
        trp_vec3 from = site_random_point(place, random).position;
        trp_vec3 to = site_random_point(place, random).position;
        double shortest = brute_force_length(place->navmesh, from, to);
        trp_path exact = site_path(place, from, to, EXACT);
        assert_int_equal(exact.status, TRP_PATH_COMPLETE);
        assert_near(exact.length, shortest, 1e-3);
        assert_true(site_path(place, from, to, NULL).length <= shortest * 1.02 + 1e-4);
    }
}

TEST(exact_lengths_are_those_of_a_visibility_graph) {
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        site place = random_site(seed);
        trp_random random = trp_random_seeded(seed);
        check_against_brute_force(&place, &random);
        for (int i = 0; i < 12; i++) {
            add_random_obstacle(&place, &random);
            if (i % 6 == 5) {
                check_against_brute_force(&place, &random);
            }
        }
        site_free(&place);
    }
}

TEST(removing_obstacles_restores_every_polygon_and_path) {
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        site place = random_site(seed);
        trp_random random = trp_random_seeded(seed);
        uint64_t before = site_fingerprint(&place);
        trp_navobstacle obstacles[20];
        for (size_t i = 0; i < TRP_COUNT(obstacles); i++) {
            obstacles[i] = add_random_obstacle(&place, &random);
        }
        assert_true(site_fingerprint(&place) != before);
        trp_random_shuffle(&random, obstacles, TRP_COUNT(obstacles), sizeof *obstacles);
        for (size_t i = 0; i < TRP_COUNT(obstacles); i++) {
            assert_true(trp_navmesh_remove_obstacle(place.navmesh, obstacles[i], NULL));
        }
        assert_true(site_fingerprint(&place) == before);
        site_free(&place);
    }
}

static void check_parts(const site *place, trp_random *random) {
    trp_bounds bounds = trp_navmesh_summarize(place->navmesh).bounds;
    trp_navpoint ends[2];
    for (int i = 0; i < 2; i++) {
        // The nearest point may be on a wall, so it takes one close to that.
        trp_vec3 position = {trp_random_range(random, bounds.min.x, bounds.max.x), 0, 0};
        position.z = trp_random_range(random, bounds.min.z, bounds.max.z);
        assert_true(trp_navmesh_nearest(place->navmesh, position, INFINITY, &ends[i]));
        assert_true(trp_navmesh_random_point(place->navmesh, ends[i], 2, random, &ends[i]));
        trp_navhit wall;
        assert_true(trp_navquery_nearest_wall(place->query, ends[i], 1, &wall));
        if (wall.distance == 0) {
            return; // The brute force cannot tell which side of a wall that is.
        }
    }
    bool joined = isfinite(brute_force_length(place->navmesh, ends[0].position, ends[1].position));
    assert_int_equal(trp_navmesh_reachable(place->navmesh, ends[0], ends[1]), joined);
    assert_int_equal(site_path(place, ends[0].position, ends[1].position, NULL).status,
                     joined ? TRP_PATH_COMPLETE : TRP_PATH_PARTIAL);
}

TEST(parts_follow_obstacles_that_come_and_go) {
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        site place = random_site(seed);
        trp_random random = trp_random_seeded(seed);
        trp_navobstacle obstacles[30] = {0};
        for (int i = 0; i < 80; i++) {
            trp_navobstacle *slot = &obstacles[trp_random_below(&random, TRP_COUNT(obstacles))];
            assert_true(trp_navmesh_remove_obstacle(place.navmesh, *slot, NULL));
            *slot = add_random_obstacle(&place, &random);
            if (i % 20 == 19) {
                check_parts(&place, &random);
            }
        }
        site_free(&place);
    }
}

TEST(what_a_query_remembers_changes_no_result) {
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        site place = random_site(seed);
        trp_random random = trp_random_seeded(seed);
        trp_navobstacle obstacles[8] = {0};
        for (size_t i = 0; i < 16; i++) {
            assert_true(trp_navmesh_remove_obstacle(place.navmesh, obstacles[i % 8], NULL));
            obstacles[i % 8] = add_random_obstacle(&place, &random);
            site fresh = site_of(place.navmesh, NULL);
            assert_true(site_fingerprint(&place) == site_fingerprint(&fresh));
            trp_navquery_destroy(fresh.query);
        }
        site_free(&place);
    }
}

TEST(any_snapshot_brings_back_its_polygons_and_paths) {
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        site place = random_site(seed);
        trp_state mesh_state = trp_navmesh_state(place.navmesh);
        trp_random random = trp_random_seeded(seed);
        trp_snapshot snapshots[6] = {0};
        uint64_t fingerprints[TRP_COUNT(snapshots)];
        trp_navobstacle obstacles[10] = {0};
        for (size_t i = 0; i < TRP_COUNT(snapshots); i++) {
            assert_true(trp_snapshot_take(&snapshots[i], &mesh_state, 1, NULL));
            fingerprints[i] = site_fingerprint(&place);
            for (int k = 0; k < 5; k++) {
                trp_navobstacle *slot = &obstacles[trp_random_below(&random, TRP_COUNT(obstacles))];
                assert_true(trp_navmesh_remove_obstacle(place.navmesh, *slot, NULL));
                *slot = k < 4 ? add_random_obstacle(&place, &random) : *slot;
            }
        }
        for (int i = 0; i < 12; i++) {
            uint32_t chosen = trp_random_below(&random, TRP_COUNT(snapshots));
            assert_true(trp_snapshot_restore(&snapshots[chosen], &mesh_state, 1, NULL));
            assert_true(site_fingerprint(&place) == fingerprints[chosen]);
            add_random_obstacle(&place, &random);
        }
        for (size_t i = 0; i < TRP_COUNT(snapshots); i++) {
            trp_snapshot_free(&snapshots[i]);
        }
        site_free(&place);
    }
}

TEST(a_ray_from_turn_to_turn_of_a_path_is_clear) {
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        site place = random_site(seed);
        trp_random random = trp_random_seeded(seed);
        for (int i = 0; i < 15; i++) {
            add_random_obstacle(&place, &random);
        }
        for (int i = 0; i < 200; i++) {
            trp_navpoint from = site_random_point(&place, &random);
            trp_path path;
            assert_true(trp_navquery_path_between(place.query, from, site_random_point(&place, &random), NULL, &path));
            for (uint32_t k = 0; k + 1 < path.point_count; k++) {
                trp_navhit hit;
                trp_navmesh_raycast(place.navmesh, (trp_navpoint){path.points[k], path.polygons[k]}, path.points[k + 1],
                                    0, &hit);
                assert_true(trp_vec3_distance(hit.point.position, path.points[k + 1]) < 0.01f);
            }
        }
        site_free(&place);
    }
}

TEST(a_walk_stays_on_the_mesh_and_passes_no_wall) {
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        site place = random_site(seed);
        trp_random random = trp_random_seeded(seed);
        for (int i = 0; i < 15; i++) {
            add_random_obstacle(&place, &random);
        }
        trp_navpoint at = site_random_point(&place, &random);
        for (int i = 0; i < 300; i++) {
            trp_vec3 aim = trp_vec3_along(at.position, trp_random_in_disc(&random), 4);
            trp_navpoint next = trp_navmesh_move(place.navmesh, at, aim, 0);
            assert_true(trp_vec3_distance(site_point(&place, next.position).position, next.position) < 1e-3f);
            trp_path path;
            assert_true(trp_navquery_path_between(place.query, at, next, EXACT, &path));
            assert_int_equal(path.status, TRP_PATH_COMPLETE);
            // It only ever gets nearer to its aim, and such a curve is at most 5.34 times as long as the straight line.
            assert_true(trp_vec3_distance(next.position, aim) <= trp_vec3_distance(at.position, aim) + 1e-2f);
            assert_true(path.length <= 5.34f * trp_vec3_distance(at.position, next.position) + 1e-2f);
            at = next;
        }
        site_free(&place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_lengths_are_those_of_a_visibility_graph),
        cmocka_unit_test(removing_obstacles_restores_every_polygon_and_path),
        cmocka_unit_test(parts_follow_obstacles_that_come_and_go),
        cmocka_unit_test(what_a_query_remembers_changes_no_result),
        cmocka_unit_test(any_snapshot_brings_back_its_polygons_and_paths),
        cmocka_unit_test(a_ray_from_turn_to_turn_of_a_path_is_clear),
        cmocka_unit_test(a_walk_stays_on_the_mesh_and_passes_no_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
