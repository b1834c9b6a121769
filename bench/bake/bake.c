// The bake row. README.md gives the method.
#include "troupe/bake.h"
#include "harness/bench.h"
#include "quality.h"
#include "support/levels.h"
#include "troupe/files.h"

#include <stdio.h>

static const double TARGET = 2;
static const double TARGET_ON_TWO_THREADS = 3.5;
static const double MOST_AREA_DIFFERENCE = 0.05;
static const double MOST_POLYGON_RATIO = 1.5;

// Of Recast's area: room for the odd polygon whose centre falls between two outlines, or on a step.
static const double MOST_UNMATCHED = 0.005;

typedef struct contest {
    trp_triangles level;
    trp_bake_options options;
    recast_settings settings;
} contest;

// Until the first path is found, so that nothing that a mesh leaves for later goes uncounted.
static double time_ours(void *context) {
    const contest *with = context;
    double started = trp_wall_seconds();
    trp_navmesh *navmesh = trp_navmesh_bake(with->level, &with->options, NULL);
    trp_navquery *query = trp_navquery_create(navmesh, NULL);
    trp_navpoint from = trp_navmesh_largest_part(navmesh);
    trp_navpoint to = trp_navmesh_nearest_reachable(navmesh, from, with->level.vertices[0]);
    trp_navquery_path_between(query, from, to, NULL, &(trp_path){0});
    double seconds = trp_wall_seconds() - started;
    trp_navquery_destroy(query);
    trp_navmesh_destroy(navmesh);
    return seconds;
}

static double time_peer(void *context) {
    const contest *with = context;
    double started = trp_wall_seconds();
    dtNavMesh *navmesh = recast_bake(with->level, &with->settings);
    double seconds = navmesh ? trp_wall_seconds() - started : 1e9;
    recast_free(navmesh);
    return seconds;
}

static recast_settings quickest_settings(contest with, int rounds) {
    static const int TILE_CELLS[] = {0, 64, 128, 256};
    recast_settings best = with.settings;
    double best_seconds = 1e9;
    for (size_t i = 0; i < 2 * TRP_COUNT(TILE_CELLS) * rounds; i++) {
        with.settings.monotone = i % 2 == 1;
        with.settings.tile_cells = TILE_CELLS[i / 2 % TRP_COUNT(TILE_CELLS)];
        double seconds = time_peer(&with);
        best = seconds < best_seconds ? with.settings : best;
        best_seconds = seconds < best_seconds ? seconds : best_seconds;
    }
    return best;
}

typedef struct verdict {
    trp_navmesh_summary ours;
    uint32_t peer_polygons;
    comparison found;
} verdict;

// Against Recast's best mesh, not its quickest: in one piece, by watershed.
static bool judge(bench *run, const char *name, const contest *with, verdict *result) {
    trp_error error = {.message = "Recast failed"};
    trp_navmesh *ours = trp_navmesh_bake(with->level, &with->options, &error);
    dtNavMesh *peer = recast_bake(with->level, &with->settings);
    bool baked = ours && peer;
    if (baked) {
        comparison found = compare_with_recast(ours, peer, with->level);
        *result = (verdict){trp_navmesh_summarize(ours), recast_polygon_count(peer), found};
        bench_note(run, "%s: %u polygons to %u; %.0f m2 to %.0f, of which %.0f missing, %.0f cut off, %.0f joined",
                   name, result->ours.polygons, result->peer_polygons, result->ours.area, found.outside_solids,
                   found.missing, found.cut_off, found.joined);
    }
    recast_free(peer);
    trp_navmesh_destroy(ours);
    bench_check(run, baked, "%s: %s", name, error.message);
    return baked;
}

static bool check_quality(bench *run, const char *name, contest with) {
    verdict result;
    if (!judge(run, name, &with, &result)) {
        return false;
    }
    double tolerated = MOST_UNMATCHED * result.found.outside_solids;
    bench_check(run, result.ours.polygons <= MOST_POLYGON_RATIO * result.peer_polygons, "%s has too many polygons",
                name);
    bench_check(run, result.found.missing + result.found.cut_off <= tolerated, "%s reaches less than Recast", name);
    bench_check(run, result.found.joined <= tolerated, "%s reaches more than Recast", name);
    double difference = result.ours.area / result.found.outside_solids - 1;
    bench_check(run, trp_abs((float)difference) <= MOST_AREA_DIFFERENCE, "%s differs in area", name);
    return true;
}

static void compare(bench *run, const char *name, contest *with, int rounds, double target) {
    double ours;
    double peer;
    bench_compare(time_ours, time_peer, with, rounds, &ours, &peer);
    bench_report(run, (bench_figure){name, "ms", 1000 * ours, 1000 * peer, target});
}

// Leaves the peer at its quickest settings. Returns false if there is nothing to time.
static bool bake_level(bench *run, const char *name, trp_triangles level, int rounds, contest *with) {
    *with = (contest){level, trp_bake_defaults(), recast_defaults()};

    if (!check_quality(run, name, *with)) {
        return false;
    }
    with->settings = quickest_settings(*with, 1 + rounds / 5);
    bench_note(run, "%s: Recast is quickest by %s, with tiles of %d cells", name,
               with->settings.monotone ? "monotone partition" : "watershed", with->settings.tile_cells);
    compare(run, name, with, rounds, TARGET);
    return true;
}

static void bake_boxes(bench *run) {
    enum { ROUNDS = 3 };
    test_level level = level_boxes512();
    contest with;
    trp_threads *threads = trp_threads_create(NULL, 2, NULL);
    if (bake_level(run, "bake", level_triangles(&level), ROUNDS, &with) &&
        bench_check(run, threads != NULL, "cannot start a thread")) {
        with.options.tasks = trp_threads_tasks(threads);
        compare(run, "bake/two-threads", &with, ROUNDS, TARGET_ON_TWO_THREADS);
    }
    trp_threads_destroy(threads);
    level_free(&level);
}

static void bake_file(bench *run, const char *stem) {
    enum { ROUNDS = 10 };
    char text[64];
    snprintf(text, sizeof text, "levels/%s.obj", stem);
    const char *path = bench_data(run, text);
    trp_mesh mesh;
    trp_error error;
    if (path && bench_check(run, trp_mesh_read(&mesh, path, NULL, &error), "%s", error.message)) {
        snprintf(text, sizeof text, "bake/%s", stem);
        bake_level(run, text, mesh.triangles, ROUNDS, &(contest){0});
        trp_mesh_free(&mesh);
    }
}

static void bake_generated(bench *run, const char *name, test_level level) {
    enum { ROUNDS = 4 };
    bake_level(run, name, level_triangles(&level), ROUNDS, &(contest){0});
    level_free(&level);
}

static void bake(bench *run) {
    static const char *const FILES[] = {"arena", "dungeon", "nav_test", "tower", "undulating"};
    bake_boxes(run);
    for (size_t i = 0; i < TRP_COUNT(FILES); i++) {
        bake_file(run, FILES[i]);
    }
    bake_generated(run, "bake/maze", level_maze(40, 1));
    bake_generated(run, "bake/hills", level_hills(160, 1));
    bake_generated(run, "bake/storeys", level_storeys(60, 8, 20, 1));
}

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {{"bake", bake}};
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
