// Compares a baked mesh with Recast's of the same level.
#ifndef BENCH_BAKE_QUALITY_H
#define BENCH_BAKE_QUALITY_H

#include "recast/recast.h"
#include "troupe/navmesh.h"

TRP_PUBLIC_BEGIN

// Areas are in square metres, and are those of Recast's polygons, each judged by its centre.
typedef struct comparison {
    double outside_solids;
    double missing; // We have no mesh there.
    double cut_off; // We have, but it cannot be reached from the rest of what Recast joins it to.
    double joined;  // We reach it from a larger part that Recast keeps it apart from.
} comparison;

comparison compare_with_recast(const trp_navmesh *ours, const dtNavMesh *peer, trp_triangles level);

TRP_PUBLIC_END

#endif
