#include "contest.h"

#include "troupe/bake.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { TRIAL_PAIRS = 200, LARGEST_SOLO_METRES = 600 };

static const double MOST_MEAN_EXCESS = 0.005;
static const double MOST_EXCESS = 0.02;
static const double EXACT_SHARE = 1e-4;
static const double EXACT_METRES = 1e-3;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "bench: %s\n", what);
        abort();
    }
}

contest *contest_create(trp_navmesh *navmesh) {
    contest *match = calloc(1, sizeof *match);
    require(match && navmesh, "there is no navmesh to time");
    match->navmesh = navmesh;
    return match;
}

contest *contest_bake(trp_triangles level) {
    return contest_create(trp_navmesh_bake(level, NULL, NULL));
}

void contest_destroy(contest *match) {
    trp_navmesh_destroy(match->navmesh);
    recast_free(match->own_peer);
    free(match);
}

void contest_draw_pairs(contest *match, uint32_t count, float metres) {
    trp_random random = trp_random_seeded(7);
    trp_navpoint home = trp_navmesh_largest_part(match->navmesh);
    for (match->pair_count = 0; match->pair_count < count; match->pair_count++) {
        trp_navpoint from;
        trp_navpoint to;
        trp_navmesh_random_point(match->navmesh, home, INFINITY, &random, &from);
        trp_navmesh_random_point(match->navmesh, from, metres, &random, &to);
        match->pairs[match->pair_count] = (pair){from.position, to.position};
    }
}

bool contest_offer_peer(contest *match, const dtNavMesh *peer) {
    uint32_t count = match->pair_count < TRIAL_PAIRS ? match->pair_count : TRIAL_PAIRS;
    double seconds = INFINITY;
    for (int round = 0; peer && round < 3; round++) {
        seconds = fmin(seconds, detour_find_paths(peer, match->pairs, count, match->peer_lengths));
    }
    if (!peer || (match->peer && seconds >= match->peer_seconds)) {
        return false;
    }
    match->peer = peer;
    match->peer_seconds = seconds;
    return true;
}

void contest_bake_peer(contest *match, trp_triangles level) {
    static const int TILE_CELLS[] = {0, 256};
    trp_bounds bounds = trp_navmesh_summarize(match->navmesh).bounds;
    for (size_t i = bounds.max.x - bounds.min.x > LARGEST_SOLO_METRES; i < TRP_COUNT(TILE_CELLS); i++) {
        recast_settings settings = recast_defaults();
        settings.tile_cells = TILE_CELLS[i];
        dtNavMesh *peer = recast_bake(level, &settings);
        bool quicker = contest_offer_peer(match, peer);
        recast_free(quicker ? match->own_peer : peer);
        match->own_peer = quicker ? peer : match->own_peer;
    }
    require(match->peer != NULL, "Recast could not bake a level");
}

static double time_peer(void *context) {
    contest *match = context;
    return detour_find_paths(match->peer, match->pairs, match->pair_count, match->peer_lengths);
}

void contest_drop_peer_failures(contest *match) {
    time_peer(match);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < match->pair_count; i++) {
        match->pairs[kept] = match->pairs[i];
        kept += match->peer_lengths[i] >= 0;
    }
    require(kept > 0, "Detour found no path at all");
    match->pair_count = kept;
}

static double time_ours(void *context) {
    contest *match = context;
    double start = trp_wall_seconds();
    for (uint32_t i = 0; i < match->pair_count; i++) {
        trp_path *path = &match->paths[i];
        trp_navquery_path(match->query, match->pairs[i].from, match->pairs[i].to, &match->options, path);
        match->ends[i] = path->point_count > 0 ? path->points[path->point_count - 1] : match->pairs[i].from;
    }
    return trp_wall_seconds() - start;
}

static double time_ours_cold(void *context) {
    contest *match = context;
    trp_navquery_destroy(match->query);
    match->query = trp_navquery_create(match->navmesh, NULL);
    return time_ours(match);
}

void contest_report(bench *run, contest *match, const char *name, double target, bool cold) {
    match->query = trp_navquery_create(match->navmesh, NULL);
    double ours;
    double peer;
    bench_compare(cold ? time_ours_cold : time_ours, time_peer, match, ROUNDS, &ours, &peer);
    double scale = 1e6 / match->pair_count;
    bench_report(run, (bench_figure){name, "us", ours * scale, peer * scale, target});
    trp_navquery_destroy(match->query);
}

// The length that searches make as short as they can: seen from above.
static double level_length(trp_navquery *query, pair ends, bool exact) {
    trp_path path;
    trp_navquery_path(query, ends.from, ends.to, &(trp_path_options){.exact = exact}, &path);
    double length = 0;
    for (uint32_t i = 1; i < path.point_count; i++) {
        length += trp_vec3_length(trp_vec3_flat(trp_vec3_sub(path.points[i], path.points[i - 1])));
    }
    return length;
}

void contest_check_lengths(bench *run, contest *match, const char *name, const float *truths) {
    trp_navquery *query = trp_navquery_create(match->navmesh, NULL);
    double mean = 0;
    double worst = 0;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < match->pair_count; i++) {
        double exact = level_length(query, match->pairs[i], true);
        double quick = level_length(query, match->pairs[i], false);
        double shortest = truths ? truths[i] : fmin(exact, quick);
        wrong += match->paths[i].status != TRP_PATH_COMPLETE ||
                 fabs(exact - shortest) > fmax(shortest * EXACT_SHARE, EXACT_METRES);
        double excess = exact > 0 ? quick / exact - 1 : 0;
        mean += excess / match->pair_count;
        worst = fmax(worst, excess);
    }
    trp_navquery_destroy(query);
    bench_check(run, wrong == 0, "%s: %u paths are partial, or not the shortest when asked to be", name, wrong);
    if (!match->options.exact) {
        bench_note(run, "%s: %.2f%% over the shortest on average, and %.2f%% at most", name, mean * 100, worst * 100);
        bench_check(run, mean <= MOST_MEAN_EXCESS && worst <= MOST_EXCESS, "%s: the paths are too long", name);
    }
}
