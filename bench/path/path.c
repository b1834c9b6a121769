// The rows `path`, `path-exact` and `path-short`.
#include "navmesh/maps.h"
#include "rows.h"
#include "troupe/files.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FEW_PAIRS = 400 };

static const float BOXES_SIDE = 512;
static const float SHORT_METRES = 20;

// What tells the rows apart.
typedef struct row {
    const char *name;
    bool exact;
    float metres; // The farthest apart that a pair may be.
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
    contest_draw_pairs(match, pairs, kind.metres);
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
    for (const side_level *side = SIDE_LEVELS; side < SIDE_LEVELS + SIDE_LEVEL_COUNT; side++) {
        time_generated(run, kind, side->name, side->make(), FEW_PAIRS, 0);
    }
    time_generated(run, kind, "pillars", level_pillars(), FEW_PAIRS, 0);
    time_generated(run, kind, "boxes1000", level_boxes(1000, 12000, 2), FEW_PAIRS, 0);
}

void run_path(bench *run) {
    time_paths(run, (row){"path", false, INFINITY, 5, 1.5});
}

void run_path_exact(bench *run) {
    time_paths(run, (row){"path-exact", true, INFINITY, 3, 0});
}

void run_path_short(bench *run) {
    const row kind = {"path-short", false, SHORT_METRES};
    time_generated(run, kind, "", level_boxes512(), MOST_PAIRS, 0);
    for (const side_level *side = SIDE_LEVELS; side < SIDE_LEVELS + SIDE_LEVEL_COUNT; side++) {
        time_generated(run, kind, side->name, side->make(), MOST_PAIRS, 0);
    }
}
