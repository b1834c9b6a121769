// Paths and carving, against Detour and its tile cache. README.md has the method.
#include "contest.h"
#include "navmesh/maps.h"
#include "troupe/files.h"

#include <stdio.h>
#include <stdlib.h>

enum { OBSTACLES = 1000, FEW_PAIRS = 400, SEALED_PAIRS = 200, NAME_BYTES = 64 };

static const float BOXES_SIDE = 512;
static const float ROOM_SIDE = 12;

// What tells the rows `path` and `path-exact` apart.
typedef struct row {
    const char *name;
    bool exact;
    double target;
    double small_target;
} row;

static void time_contest(bench *run, contest *match, row kind, const char *side, double target, const float *truths) {
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s%s%s", kind.name, *side ? "/" : "", side);
    match->options.exact = kind.exact;
    contest_report(run, match, name, target, false);
    contest_check_lengths(run, match, name, truths);
    contest_destroy(match);
}

static void time_level(bench *run, row kind, const char *side, trp_triangles level, uint32_t pairs, double target) {
    contest *match = contest_bake(level);
    contest_draw_pairs(match, pairs);
    contest_bake_peer(match, level);
    contest_drop_peer_failures(match);
    time_contest(run, match, kind, side, target, NULL);
}

static void time_generated(bench *run, row kind, const char *side, test_level level, uint32_t pairs, double target) {
    time_level(run, kind, side, level_triangles(&level), pairs, target);
    level_free(&level);
}

static void time_small_level(bench *run, row kind, const char *side) {
    char file[NAME_BYTES];
    snprintf(file, sizeof file, "levels/%s.obj", side);
    const char *path = bench_data(run, file);
    trp_mesh mesh;
    trp_error error;
    if (path && bench_check(run, trp_mesh_read(&mesh, path, NULL, &error), "%s", error.message)) {
        time_level(run, kind, side, mesh.triangles, MOST_PAIRS, kind.small_target);
        trp_mesh_free(&mesh);
    }
}

static void time_iron_harvest(bench *run, row kind) {
    const char *path = bench_data(run, "paths/iron_harvest.obj");
    if (!path) {
        return;
    }
    trp_navpolygons polygons = map_read_polygons(path);
    contest *match = contest_create(trp_navmesh_import(&polygons, NULL, NULL));
    uint32_t count;
    float *numbers = map_read_numbers(bench_data(run, "paths/iron_harvest.queries"), &count);
    float *truths = map_read_numbers(bench_data(run, "paths/iron_harvest.lengths"), &count);
    for (const float *n = numbers; match->pair_count < count && match->pair_count < MOST_PAIRS; n += 6) {
        match->pairs[match->pair_count++] = (pair){{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
    }
    match->peer = match->own_peer = detour_copy(match->navmesh);
    time_contest(run, match, kind, "iron_harvest", kind.target, truths);
    free(numbers);
    free(truths);
    map_free_polygons(&polygons);
}

// Posts of 20 cm, far enough apart that lines of sight are very long.
static test_level level_pillars(void) {
    test_level level = {0};
    trp_random random = trp_random_seeded(3);
    level_add_floor(&level, 0, 0, BOXES_SIDE, BOXES_SIDE, 0);
    for (int i = 0; i < 3000; i++) {
        test_box post = level_random_box(&random, BOXES_SIDE);
        post.size = (trp_vec3){0.2f, post.size.y, 0.2f};
        level_add_box(&level, post);
    }
    return level;
}

static void time_paths(bench *run, row kind) {
    time_generated(run, kind, "", level_boxes512(), MOST_PAIRS, kind.target);
    time_iron_harvest(run, kind);
    static const char *const SMALL_LEVELS[] = {"arena", "dungeon", "nav_test", "tower", "undulating"};
    for (size_t i = 0; i < TRP_COUNT(SMALL_LEVELS); i++) {
        time_small_level(run, kind, SMALL_LEVELS[i]);
    }
    time_generated(run, kind, "maze", level_maze(50, 1), FEW_PAIRS, 0);
    time_generated(run, kind, "hills", level_hills(128, 2), FEW_PAIRS, 0);
    time_generated(run, kind, "storeys", level_storeys(100, 6, 150, 1), FEW_PAIRS, 0);
    time_generated(run, kind, "pillars", level_pillars(), FEW_PAIRS, 0);
    time_generated(run, kind, "boxes1000", level_boxes(1000, 12000, 2), FEW_PAIRS, 0);
}

static void run_path(bench *run) {
    time_paths(run, (row){"path", false, 5, 1.5});
}

static void run_path_exact(bench *run) {
    time_paths(run, (row){"path-exact", true, 3, 0});
}

static test_level level_with_room(trp_vec3 center) {
    test_level level = level_boxes512();
    for (int side = -1; side <= 1; side += 2) {
        float offset = (float)side * ROOM_SIDE / 2;
        level_add_box(&level, (test_box){{center.x + offset, 1.5f, center.z}, {1, 3, ROOM_SIDE + 1}, 0});
        level_add_box(&level, (test_box){{center.x, 1.5f, center.z + offset}, {ROOM_SIDE + 1, 3, 1}, 0});
    }
    return level;
}

static void run_path_unreachable(bench *run) {
    trp_vec3 center = {200, 0, 300};
    test_level level = level_with_room(center);
    contest *match = contest_bake(level_triangles(&level));
    trp_navpoint goal;
    trp_navmesh_nearest(match->navmesh, center, ROOM_SIDE, &goal);
    contest_draw_pairs(match, SEALED_PAIRS);
    for (uint32_t i = 0; i < match->pair_count; i++) {
        match->pairs[i].to = goal.position;
    }
    contest_bake_peer(match, level_triangles(&level));
    contest_report(run, match, "path-unreachable", 10, false);

    trp_navpoint home = trp_navmesh_largest_part(match->navmesh);
    trp_vec3 nearest = trp_navmesh_nearest_reachable(match->navmesh, home, goal.position).position;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < match->pair_count; i++) {
        wrong += match->paths[i].status != TRP_PATH_PARTIAL || trp_vec3_distance(match->ends[i], nearest) > 1e-3f;
    }
    bench_check(run, wrong == 0 && trp_vec3_distance(nearest, center) < ROOM_SIDE,
                "path-unreachable: %u paths do not end at the nearest point outside the room", wrong);
    contest_destroy(match);
    level_free(&level);
}

typedef struct carving {
    trp_navmesh *navmesh;
    tile_cache *cache;
    trp_navshape shapes[OBSTACLES];
    trp_navobstacle ours[OBSTACLES];
    uint32_t theirs[OBSTACLES]; // 0 for none.
} carving;

// Each side takes away the obstacles of the last round, and is timed adding them all again.
static double time_our_carving(void *context) {
    carving *work = context;
    for (int i = 0; i < OBSTACLES; i++) {
        trp_navmesh_remove_obstacle(work->navmesh, work->ours[i], NULL);
    }
    double start = trp_wall_seconds();
    for (int i = 0; i < OBSTACLES; i++) {
        trp_navmesh_add_obstacle(work->navmesh, work->shapes[i], &work->ours[i], NULL);
    }
    return trp_wall_seconds() - start;
}

static double time_peer_carving(void *context) {
    carving *work = context;
    for (int i = 0; i < OBSTACLES && work->theirs[i] != 0; i++) {
        tile_cache_remove(work->cache, work->theirs[i]);
    }
    double start = trp_wall_seconds();
    for (int i = 0; i < OBSTACLES; i++) {
        work->theirs[i] = tile_cache_add(work->cache, work->shapes[i]);
    }
    return trp_wall_seconds() - start;
}

static void check_holes(bench *run, const carving *work) {
    uint32_t missing = 0;
    for (int i = 0; i < OBSTACLES; i++) {
        trp_navpoint point;
        missing += trp_navmesh_nearest(work->navmesh, trp_vec3_flat(work->shapes[i].center), 1, &point);
    }
    bench_check(run, missing == 0, "carve: %u obstacles left no hole", missing);
}

// Small tiles are the quickest to carve and large ones to search, so Detour gets each where it suits.
static void run_carve(bench *run) {
    enum { CARVING_TILE_CELLS = 32, SEARCHING_TILE_CELLS = 128 };
    test_level level = level_boxes512();
    contest *match = contest_bake(level_triangles(&level));
    carving work = {match->navmesh, tile_cache_create(level_triangles(&level), CARVING_TILE_CELLS)};
    tile_cache *wide = tile_cache_create(level_triangles(&level), SEARCHING_TILE_CELLS);
    contest_draw_pairs(match, OBSTACLES);
    for (int i = 0; i < OBSTACLES; i++) {
        work.shapes[i] = (trp_navshape){trp_vec3_along(match->pairs[i].from, TRP_UP, 0.5f), {1, 2, 1}, .yaw = (float)i};
    }
    if (bench_check(run, work.cache && wide, "carve: the tile cache could not be built")) {
        double ours;
        double peer;
        bench_compare(time_our_carving, time_peer_carving, &work, ROUNDS, &ours, &peer);
        bench_report(run, (bench_figure){"carve", "us", ours * 1e6 / OBSTACLES, peer * 1e6 / OBSTACLES, 2});
        check_holes(run, &work);
        for (int i = 0; i < OBSTACLES; i++) {
            tile_cache_add(wide, work.shapes[i]);
        }
        contest_draw_pairs(match, MOST_PAIRS);
        contest_offer_peer(match, tile_cache_navmesh(work.cache));
        contest_offer_peer(match, tile_cache_navmesh(wide));
        contest_drop_peer_failures(match);
        contest_report(run, match, "carve/path", 2, false);
        contest_report(run, match, "carve/path-cold", 0, true);
        contest_check_lengths(run, match, "carve/path", NULL);
    }
    tile_cache_destroy(work.cache);
    tile_cache_destroy(wide);
    contest_destroy(match);
    level_free(&level);
}

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {
        {"path", run_path},
        {"path-exact", run_path_exact},
        {"path-unreachable", run_path_unreachable},
        {"carve", run_carve},
    };
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
