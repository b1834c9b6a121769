// Collision without a world: shapes in a space, queries on them, the pairs that touch, and sliding.
//
// Queries see the latest poses, and give results in a fixed order: by distance where there is one, then by key. They
// never change the hash.
#ifndef TROUPE_COLLISION_H
#define TROUPE_COLLISION_H

#include "troupe/state.h"

TRP_PUBLIC_BEGIN

typedef struct trp_space trp_space;

/// Triangles, prepared for queries. Many shapes can share one.
typedef struct trp_collision_mesh trp_collision_mesh;

typedef enum trp_shape_kind { TRP_SPHERE, TRP_CAPSULE, TRP_BOX, TRP_MESH } trp_shape_kind;

typedef struct trp_ray {
    trp_vec3 origin;
    trp_vec3 direction; ///< Of any length but zero.
    float length;       ///< In metres.
} trp_ray;

trp_space *trp_space_create(const trp_allocator *allocator, const trp_tasks *tasks, trp_error *error);
void trp_space_destroy(trp_space *space);

/// For snapshots and hashes.
trp_state trp_space_state(trp_space *space);

TRP_PUBLIC_END

#endif
