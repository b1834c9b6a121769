// Bakes with Recast, for the navigation benchmarks. What the settings leave open is as in RecastDemo.
#ifndef BENCH_RECAST_RECAST_H
#define BENCH_RECAST_RECAST_H

#include "troupe/maths.h"

#ifdef __cplusplus
class dtNavMesh;
struct rcConfig;
struct rcCompactHeightfield;
#else
typedef struct dtNavMesh dtNavMesh;
typedef struct rcConfig rcConfig;
typedef struct rcCompactHeightfield rcCompactHeightfield;
#endif

TRP_PUBLIC_BEGIN

// Lengths are in metres.
typedef struct recast_settings {
    float radius;
    float height;
    float step;
    float slope_degrees;
    float cell;
    float cell_height;
    int tile_cells; // The side of a tile, or 0 to bake the level in one piece.
    bool monotone;  // Recast's quickest partition, which makes longer and thinner polygons than its watershed.
} recast_settings;

// The benchmarks' settings, in one piece and by watershed.
recast_settings recast_defaults(void);

// The settings in Recast's own terms, all but the bounds and the size of the grid.
void recast_configure(const recast_settings *settings, rcConfig *config);

// Every polygon gets the flags 1, so that a default dtQueryFilter passes it. Returns NULL if Recast fails, as it does
// on a level with more than 65,535 vertices in one piece.
dtNavMesh *recast_bake(trp_triangles level, const recast_settings *settings);
void recast_free(dtNavMesh *navmesh);

// Gives each tile's eroded floors to `visit`, which returns false to fail.
typedef bool recast_tile_visitor(void *user, const rcConfig *config, rcCompactHeightfield *floors, int x, int z);
bool recast_each_tile(trp_triangles level, const recast_settings *settings, recast_tile_visitor *visit, void *user);

uint32_t recast_polygon_count(const dtNavMesh *navmesh);

TRP_PUBLIC_END

#endif
