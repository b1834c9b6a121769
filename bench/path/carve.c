// The row `carve`.
#include "rows.h"
#include "troupe/bake.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Small tiles are the quickest to carve and large ones to search, so Detour gets each where it suits.
enum { CARVING_TILE_CELLS = 32, SEARCHING_TILE_CELLS = 128 };

enum { OBSTACLES = 1000, MANY_OBSTACLES = 10000 };

static const double TARGET = 2;
static const float CENTER_HEIGHT = 0.5f;
static const float STRIDE_METRES = 0.05f; // Of an obstacle that moves at 3 m/s.

// Detour's holes have square corners and follow its cells, so they are up to this much wider.
static const float SPARE_METRES = 1.2f;

typedef enum placing { ANYWHERE, LEAVING_ROOM } placing;

typedef struct placed {
    trp_navshape shape;
    trp_navobstacle ours;
    uint32_t theirs; // 0 for none.
} placed;

typedef struct carving {
    trp_navmesh *navmesh;
    tile_cache *cache;
    placed *obstacles;
    int count;
    float our_offset, their_offset;
} carving;

// Each side takes away the obstacles of the last round, and is timed adding them all again.
static double time_our_adding(void *context) {
    const carving *work = context;
    for (placed *one = work->obstacles; one < work->obstacles + work->count; one++) {
        trp_navmesh_remove_obstacle(work->navmesh, one->ours, NULL);
    }
    double start = trp_wall_seconds();
    for (placed *one = work->obstacles; one < work->obstacles + work->count; one++) {
        trp_navmesh_add_obstacle(work->navmesh, one->shape, &one->ours, NULL);
    }
    return trp_wall_seconds() - start;
}

static double time_peer_adding(void *context) {
    const carving *work = context;
    for (placed *one = work->obstacles; one < work->obstacles + work->count && one->theirs != 0; one++) {
        tile_cache_remove(work->cache, one->theirs);
    }
    double start = trp_wall_seconds();
    for (placed *one = work->obstacles; one < work->obstacles + work->count; one++) {
        one->theirs = tile_cache_add(work->cache, one->shape);
    }
    return trp_wall_seconds() - start;
}

static trp_navshape shifted(trp_navshape shape, float offset) {
    shape.center.x += offset;
    return shape;
}

// In each round, every obstacle moves on by a stride.
static double time_our_moving(void *context) {
    carving *work = context;
    work->our_offset += STRIDE_METRES;
    double start = trp_wall_seconds();
    for (placed *one = work->obstacles; one < work->obstacles + work->count; one++) {
        trp_navmesh_move_obstacle(work->navmesh, one->ours, shifted(one->shape, work->our_offset), NULL);
    }
    return trp_wall_seconds() - start;
}

static double time_peer_moving(void *context) {
    carving *work = context;
    work->their_offset += STRIDE_METRES;
    double start = trp_wall_seconds();
    for (placed *one = work->obstacles; one < work->obstacles + work->count; one++) {
        one->theirs = tile_cache_move(work->cache, one->theirs, shifted(one->shape, work->their_offset));
    }
    return trp_wall_seconds() - start;
}

static void time_changes(bench *run, const char *name, carving *work, bench_side *our_side, bench_side *peer_side) {
    double ours;
    double peer;
    bench_compare(our_side, peer_side, work, work->count > OBSTACLES ? 2 : ROUNDS, &ours, &peer);
    bench_report(run, (bench_figure){name, "us", ours * 1e6 / work->count, peer * 1e6 / work->count, TARGET});
    uint32_t missing = 0;
    for (placed *one = work->obstacles; one < work->obstacles + work->count; one++) {
        trp_navpoint point;
        trp_vec3 foot = trp_vec3_along(shifted(one->shape, work->our_offset).center, TRP_UP, -CENTER_HEIGHT);
        missing += trp_navmesh_nearest(work->navmesh, foot, 1, &point);
    }
    bench_check(run, missing == 0, "%s: %u obstacles left no hole", name, missing);
}

static void time_paths(bench *run, const char *row, contest *match, const carving *work, trp_triangles level,
                       uint32_t pairs) {
    contest_draw_pairs(match, pairs, INFINITY);
    contest_offer_peer(match, tile_cache_navmesh(work->cache));
    tile_cache *wide = tile_cache_create(level, SEARCHING_TILE_CELLS, work->count); // Not every level fits these.
    for (int i = 0; wide && i < work->count; i++) {
        tile_cache_add(wide, work->obstacles[i].shape);
    }
    contest_offer_peer(match, wide ? tile_cache_navmesh(wide) : NULL);
    contest_drop_peer_failures(match);
    bench_note(run, "%s/path: Detour finds a whole path for %u of %u pairs", row, match->pair_count, pairs);
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s/path", row);
    contest_report(run, match, name, TARGET, false);
    contest_check_lengths(run, match, name, NULL);
    snprintf(name, sizeof name, "%s/path-cold", row);
    contest_report(run, match, name, 0, true);
    tile_cache_destroy(wide);
}

// Counts the polygons that lie outside the largest part.
static uint32_t count_strays(const trp_navmesh *navmesh) {
    uint32_t home = trp_navmesh_polygon(navmesh, trp_navmesh_largest_part(navmesh).polygon).part;
    uint32_t strays = 0;
    for (uint32_t number = 0; number < trp_navmesh_polygon_limit(navmesh); number++) {
        trp_navpolygon polygon = trp_navmesh_polygon(navmesh, number);
        strays += polygon.corner_count > 0 && polygon.part != home;
    }
    return strays;
}

// Adds a wider copy of a shape to a mesh, unless that would wall some of it off.
static bool leaves_room(trp_navmesh *navmesh, trp_navshape shape) {
    uint32_t strays = count_strays(navmesh);
    trp_navobstacle obstacle;
    shape.size = trp_vec3_add(shape.size, (trp_vec3){SPARE_METRES, 0, SPARE_METRES});
    trp_navmesh_add_obstacle(navmesh, shape, &obstacle, NULL);
    bool open = count_strays(navmesh) <= strays;
    if (!open) {
        trp_navmesh_remove_obstacle(navmesh, obstacle, NULL);
    }
    return open;
}

static void place_obstacles(const carving *work, trp_triangles level, placing how) {
    trp_navmesh *trial = how == LEAVING_ROOM ? trp_navmesh_bake(level, NULL, NULL) : NULL;
    trp_random random = trp_random_seeded(7);
    trp_navpoint home = trp_navmesh_largest_part(work->navmesh);
    for (int i = 0; i < work->count;) {
        trp_navpoint foot;
        trp_navmesh_random_point(work->navmesh, home, INFINITY, &random, &foot);
        trp_vec3 center = trp_vec3_along(foot.position, TRP_UP, CENTER_HEIGHT);
        work->obstacles[i].shape = (trp_navshape){center, {1, 2, 1}, .yaw = (float)i};
        i += !trial || leaves_room(trial, work->obstacles[i].shape);
    }
    trp_navmesh_destroy(trial);
}

// Frees the level.
static void time_level(bench *run, const char *row, test_level level, int count, uint32_t pairs, placing how) {
    contest *match = contest_bake(level_triangles(&level));
    // The tile cache needs a spare for an obstacle that moves.
    carving work = {match->navmesh, tile_cache_create(level_triangles(&level), CARVING_TILE_CELLS, count + 1),
                    calloc((size_t)count, sizeof(placed)), count};
    if (bench_check(run, work.cache && work.obstacles, "%s: the tile cache could not be built", row)) {
        place_obstacles(&work, level_triangles(&level), how);
        time_changes(run, row, &work, time_our_adding, time_peer_adding);
        if (pairs > 0) {
            time_paths(run, row, match, &work, level_triangles(&level), pairs);
        }
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "%s/move", row);
        time_changes(run, name, &work, time_our_moving, time_peer_moving);
    }
    free(work.obstacles);
    tile_cache_destroy(work.cache);
    contest_destroy(match);
    level_free(&level);
}

void run_carve(bench *run) {
    time_level(run, "carve", level_boxes512(), OBSTACLES, MOST_PAIRS, ANYWHERE);
    for (const side_level *side = SIDE_LEVELS; side < SIDE_LEVELS + SIDE_LEVEL_COUNT; side++) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "carve/%s", side->name);
        time_level(run, name, side->make(), OBSTACLES, MOST_PAIRS, ANYWHERE);
    }
    time_level(run, "carve/open-maze", level_maze(50, 1), OBSTACLES, MOST_PAIRS, LEAVING_ROOM);
    time_level(run, "carve/flat", level_boxes(256, 0, 1), OBSTACLES, MOST_PAIRS, ANYWHERE);
    time_level(run, "carve/many", level_boxes(512, 0, 1), MANY_OBSTACLES, 0, ANYWHERE);
}
