// The row `path-unreachable`.
#include "rows.h"

#include <math.h>
#include <stdio.h>

enum { PAIRS = 200 };

static const float ROOM_SIDE = 12;
static const float ISLAND_HEIGHT = 50;

static test_level level_with_room(trp_vec3 center) {
    test_level level = level_boxes512();
    for (int side = -1; side <= 1; side += 2) {
        float offset = (float)side * ROOM_SIDE / 2;
        level_add_box(&level, (test_box){{center.x + offset, 1.5f, center.z}, {1, 3, ROOM_SIDE + 1}, 0});
        level_add_box(&level, (test_box){{center.x, 1.5f, center.z + offset}, {ROOM_SIDE + 1, 3, 1}, 0});
    }
    return level;
}

// Frees the level. Returns the point that the paths end at.
static trp_vec3 time_paths_to(bench *run, const char *name, test_level level, trp_vec3 center, double target) {
    contest *match = contest_bake(level_triangles(&level));
    trp_navpoint goal;
    trp_navmesh_nearest(match->navmesh, center, ROOM_SIDE, &goal);
    contest_draw_pairs(match, PAIRS, INFINITY);
    for (uint32_t i = 0; i < match->pair_count; i++) {
        match->pairs[i].to = goal.position;
    }
    contest_bake_peer(match, level_triangles(&level));
    contest_report(run, match, name, target, false);

    trp_navpoint home = trp_navmesh_largest_part(match->navmesh);
    trp_vec3 nearest = trp_navmesh_nearest_reachable(match->navmesh, home, goal.position).position;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < match->pair_count; i++) {
        wrong += match->paths[i].status != TRP_PATH_PARTIAL || trp_vec3_distance(match->ends[i], nearest) > 1e-3f;
    }
    bench_check(run, wrong == 0, "%s: %u paths do not end at the nearest point that they can reach", name, wrong);
    contest_destroy(match);
    level_free(&level);
    return nearest;
}

void run_path_unreachable(bench *run) {
    trp_vec3 room = {200, 0, 300};
    trp_vec3 end = time_paths_to(run, "path-unreachable", level_with_room(room), room, 10);
    bench_check(run, trp_vec3_distance(end, room) < ROOM_SIDE, "path-unreachable: the paths end far from the room");

    for (const side_level *side = SIDE_LEVELS; side < SIDE_LEVELS + SIDE_LEVEL_COUNT; side++) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "path-unreachable/%s", side->name);
        test_level level = side->make();
        level_add_floor(&level, 40, 40, 50, 50, ISLAND_HEIGHT);
        time_paths_to(run, name, level, (trp_vec3){45, ISLAND_HEIGHT, 45}, 0);
    }
}
