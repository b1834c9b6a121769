// The peer: Detour's paths, and its tile cache for obstacles.
#ifndef BENCH_PATH_DETOUR_H
#define BENCH_PATH_DETOUR_H

#include "recast/recast.h"
#include "troupe/navmesh.h"

TRP_PUBLIC_BEGIN

typedef struct pair {
    trp_vec3 from, to;
} pair;

// Finds a straight path for each pair, and returns the seconds that took. Sets each length, negative if it is partial.
double detour_find_paths(const dtNavMesh *navmesh, const pair *pairs, uint32_t count, float *lengths);

// A level mesh for Detour, of the same polygons as ours, split where they have more than its six corners.
dtNavMesh *detour_copy(const trp_navmesh *navmesh);

typedef struct tile_cache tile_cache;

// NULL on failure.
tile_cache *tile_cache_create(trp_triangles level, int tile_cells, int most_obstacles);
void tile_cache_destroy(tile_cache *cache);
const dtNavMesh *tile_cache_navmesh(const tile_cache *cache);

// Each returns once the mesh is up to date. The shape is a box, which grows by the agent's radius as ours does.
uint32_t tile_cache_add(tile_cache *cache, trp_navshape shape);
uint32_t tile_cache_move(tile_cache *cache, uint32_t obstacle, trp_navshape shape);
void tile_cache_remove(tile_cache *cache, uint32_t obstacle);

TRP_PUBLIC_END

#endif
