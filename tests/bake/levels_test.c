// The public levels.
#include "baking.h"
#include "troupe/files.h"

#include <math.h>

enum { PROBES = 200 };

// How far up or down the nearest triangle that faces up is.
static float height_error(trp_triangles level, trp_vec3 point) {
    float least = INFINITY;
    for (const uint32_t *at = level.indices; at < level.indices + 3 * level.triangle_count; at += 3) {
        trp_vec3 a = trp_vec3_sub(level.vertices[at[0]], point);
        trp_vec3 b = trp_vec3_sub(level.vertices[at[1]], point);
        trp_vec3 c = trp_vec3_sub(level.vertices[at[2]], point);
        trp_vec3 weights = {trp_vec3_cross(b, c).y, trp_vec3_cross(c, a).y, trp_vec3_cross(a, b).y};
        float total = weights.x + weights.y + weights.z;
        if (weights.x >= 0 && weights.y >= 0 && weights.z >= 0 && total > 0) {
            least = trp_min(least, trp_abs(trp_vec3_dot(weights, (trp_vec3){a.y, b.y, c.y}) / total));
        }
    }
    return least;
}

// The largest part must lie on the ground: closely, but for the edges of steps.
// Returns how far it rises.
static float check_level(const char *name, const trp_bake_options *options) {
    trp_mesh level = {0};
    trp_error error;
    assert_ok(trp_mesh_read(&level, public_data(name), NULL, &error), &error);
    trp_navmesh *navmesh = trp_navmesh_bake(level.triangles, options, &error);
    assert_ok(navmesh, &error);

    trp_random random = trp_random_seeded(1);
    trp_navpoint point = trp_navmesh_largest_part(navmesh);
    trp_bounds reached = {point.position, point.position};
    int close = 0;
    for (int i = 0; i < PROBES; i++) {
        assert_true(trp_navmesh_random_point(navmesh, point, INFINITY, &random, &point));
        reached = (trp_bounds){trp_vec3_min(reached.min, point.position), trp_vec3_max(reached.max, point.position)};
        float off = height_error(level.triangles, point.position);
        assert_near(off, 0, trp_bake_defaults().step);
        close += off <= trp_bake_defaults().cell_height;
    }
    assert_in_range(close, PROBES * 9 / 10, PROBES);
    trp_navmesh_destroy(navmesh);
    trp_mesh_free(&level);
    return reached.max.y - reached.min.y;
}

TEST(the_arena_is_walked_on_its_ground) {
    assert_true(check_level("levels/arena.obj", NULL) >= 4);
}

TEST(the_dungeon_is_walked_up_its_stairs) {
    assert_true(check_level("levels/dungeon.obj", NULL) >= 8);
}

TEST(nav_test_is_walked_on_the_storey_below_its_bridges) {
    check_level("levels/nav_test.obj", NULL);
}

// Its flights are ramps of 45 degrees, with the noses of steps 40 cm proud of them.
TEST(the_tower_is_walked_up_flight_after_flight_only_with_a_steeper_slope) {
    assert_true(check_level("levels/tower.obj", NULL) < 3);
    trp_bake_options options = trp_bake_defaults();
    options.slope = trp_radians(50);
    assert_true(check_level("levels/tower.obj", &options) >= 55);
}

TEST(hills_5_km_from_the_origin_are_followed) {
    assert_true(check_level("levels/undulating.obj", NULL) >= 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arena_is_walked_on_its_ground),
        cmocka_unit_test(the_dungeon_is_walked_up_its_stairs),
        cmocka_unit_test(nav_test_is_walked_on_the_storey_below_its_bridges),
        cmocka_unit_test(the_tower_is_walked_up_flight_after_flight_only_with_a_steeper_slope),
        cmocka_unit_test(hills_5_km_from_the_origin_are_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
