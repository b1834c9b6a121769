// One set of path questions, put to troupe and to Detour.
#ifndef BENCH_PATH_CONTEST_H
#define BENCH_PATH_CONTEST_H

#include "detour.h"
#include "harness/bench.h"
#include "support/levels.h"

enum { MOST_PAIRS = 2000, ROUNDS = 5 };

// Start with a zeroed one.
typedef struct contest {
    trp_navmesh *navmesh;
    trp_navquery *query; // While it runs.
    const dtNavMesh *peer;
    dtNavMesh *own_peer;
    double peer_seconds;
    trp_path_options options;
    uint32_t pair_count;
    pair pairs[MOST_PAIRS];
    trp_path paths[MOST_PAIRS]; // Only their status and length last.
    trp_vec3 ends[MOST_PAIRS];
    float peer_lengths[MOST_PAIRS];
} contest;

// These abort when they cannot do their work.
contest *contest_create(trp_navmesh *navmesh);
contest *contest_bake(trp_triangles level);
void contest_destroy(contest *match);

// Draws pairs in the largest part, whose ends are at most `metres` apart.
void contest_draw_pairs(contest *match, uint32_t count, float metres);

// Makes a mesh the peer if Detour is quicker on it than on the one so far. The mesh stays the caller's.
bool contest_offer_peer(contest *match, const dtNavMesh *peer);

// Offers Recast's meshes of a level, in one piece and in tiles.
void contest_bake_peer(contest *match, trp_triangles level);

// Keeps the pairs that Detour also finds a whole path for, on its slightly different mesh.
void contest_drop_peer_failures(contest *match);

// Times both sides, and reports microseconds per path. With `cold`, each round of ours starts with a new query.
void contest_report(bench *run, contest *match, const char *name, double target, bool cold);

// Checks that the paths that were timed are whole, and as short as they must be. `truths` may be NULL.
void contest_check_lengths(bench *run, contest *match, const char *name, const float *truths);

#endif
