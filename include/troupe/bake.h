// Baking: from a level's triangles to a navmesh, with slopes, steps and several storeys.
#ifndef TROUPE_BAKE_H
#define TROUPE_BAKE_H

#include "troupe/navmesh.h"

TRP_PUBLIC_BEGIN

/// Start from trp_bake_defaults. Lengths are in metres.
typedef struct trp_bake_options {
    float radius; ///< The agent's: its centre keeps this far from walls and ledges.
    float height;
    float step;  ///< The highest step that it climbs.
    float slope; ///< The steepest ground that it walks, in radians.
    float cell;  ///< The width of a voxel.
    float cell_height;
    trp_allocator allocator;
    trp_tasks tasks;
} trp_bake_options;

trp_bake_options trp_bake_defaults(void);

/// Returns NULL on failure. If nothing is walkable, the error says why.
trp_navmesh *trp_navmesh_bake(trp_triangles level, const trp_bake_options *options, trp_error *error);

TRP_PUBLIC_END

#endif
