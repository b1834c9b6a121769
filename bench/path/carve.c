// The row `carve`.
#include "rows.h"

#include <stdio.h>

// Small tiles are the quickest to carve and large ones to search, so Detour gets each where it suits.
enum { OBSTACLES = 1000, CARVING_TILE_CELLS = 32, SEARCHING_TILE_CELLS = 128 };

static const float CENTER_HEIGHT = 0.5f;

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

static void check_holes(bench *run, const char *name, const carving *work) {
    uint32_t missing = 0;
    for (int i = 0; i < OBSTACLES; i++) {
        trp_navpoint point;
        trp_vec3 foot = trp_vec3_along(work->shapes[i].center, TRP_UP, -CENTER_HEIGHT);
        missing += trp_navmesh_nearest(work->navmesh, foot, 1, &point);
    }
    bench_check(run, missing == 0, "%s: %u obstacles left no hole", name, missing);
}

static void time_carved_paths(bench *run, contest *match, const carving *work, trp_triangles level) {
    tile_cache *wide = tile_cache_create(level, SEARCHING_TILE_CELLS);
    if (bench_check(run, wide, "carve/path: the tile cache could not be built")) {
        for (int i = 0; i < OBSTACLES; i++) {
            tile_cache_add(wide, work->shapes[i]);
        }
        contest_draw_pairs(match, MOST_PAIRS);
        contest_offer_peer(match, tile_cache_navmesh(work->cache));
        contest_offer_peer(match, tile_cache_navmesh(wide));
        contest_drop_peer_failures(match);
        contest_report(run, match, "carve/path", 2, false);
        contest_report(run, match, "carve/path-cold", 0, true);
        contest_check_lengths(run, match, "carve/path", NULL);
    }
    tile_cache_destroy(wide);
}

// Frees the level. The figure that has a target is followed by paths among its obstacles.
static void time_carving(bench *run, const char *name, test_level level, double target) {
    contest *match = contest_bake(level_triangles(&level));
    carving work = {match->navmesh, tile_cache_create(level_triangles(&level), CARVING_TILE_CELLS)};
    contest_draw_pairs(match, OBSTACLES);
    for (int i = 0; i < OBSTACLES; i++) {
        trp_vec3 center = trp_vec3_along(match->pairs[i].from, TRP_UP, CENTER_HEIGHT);
        work.shapes[i] = (trp_navshape){center, {1, 2, 1}, .yaw = (float)i};
    }
    if (bench_check(run, work.cache, "%s: the tile cache could not be built", name)) {
        double ours;
        double peer;
        bench_compare(time_our_carving, time_peer_carving, &work, ROUNDS, &ours, &peer);
        bench_report(run, (bench_figure){name, "us", ours * 1e6 / OBSTACLES, peer * 1e6 / OBSTACLES, target});
        check_holes(run, name, &work);
        if (target > 0) {
            time_carved_paths(run, match, &work, level_triangles(&level));
        }
    }
    tile_cache_destroy(work.cache);
    contest_destroy(match);
    level_free(&level);
}

void run_carve(bench *run) {
    time_carving(run, "carve", level_boxes512(), 2);
    for (const side_level *side = SIDE_LEVELS; side < SIDE_LEVELS + SIDE_LEVEL_COUNT; side++) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "carve/%s", side->name);
        time_carving(run, name, side->make(), 0);
    }
}
