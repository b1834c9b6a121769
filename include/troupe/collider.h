// The Collider and Body components, and the queries that find them.
//
// A trigger needs no Body on either side. contact.h has what components are told when colliders touch.
#ifndef TROUPE_COLLIDER_H
#define TROUPE_COLLIDER_H

#include "troupe/collision.h"
#include "troupe/contact.h"
#include "troupe/mesh.h"

TRP_PUBLIC_BEGIN

/// A shape on an object, on the object's layer. An object may have several.
typedef struct trp_collider {
    trp_shape_kind shape; ///< "sphere", "capsule", "box" or "mesh" in files.
    trp_vec3 center;
    trp_vec3 size; ///< Of a box.
    float radius;
    float height;   ///< Of an upright capsule, from tip to tip.
    trp_asset mesh; ///< Of trp_mesh_kind.
    bool trigger;
    bool scenery; ///< Part of the level: it never moves, and navmeshes are baked from it.
} trp_collider;
TRP_DECLARE_COMPONENT(trp_collider);

/// Moves its object by a velocity, sliding along what it meets. It falls, climbs steps and pushes, but never tumbles.
typedef struct trp_body {
    trp_vec3 velocity; ///< Metres per second.
    float gravity;     ///< Metres per second squared, downwards.
    float mass;        ///< Kilograms.
    float step_height;
    bool kinematic;
    bool grounded;
} trp_body;
TRP_DECLARE_COMPONENT(trp_body);

/// What a query may find. NULL finds every solid collider.
typedef struct trp_filter {
    trp_layers layers; ///< None for all.
    trp_object ignore; ///< Leaves out this object and its descendants.
    bool triggers;     ///< Finds triggers too.
} trp_filter;

typedef struct trp_cast_hit {
    trp_object object;
    uint32_t key; ///< Which of the object's colliders.
    trp_vec3 point;
    trp_vec3 normal;
    float distance;
} trp_cast_hit;

/// Finds the first collider along a ray. `filter` and `hit` may be NULL.
bool trp_raycast(const trp_world *world, trp_ray ray, const trp_filter *filter, trp_cast_hit *hit);

/// Writes at most `capacity` of the objects that touch a sphere, and returns how many there are.
uint32_t trp_overlap_sphere(const trp_world *world, trp_vec3 center, float radius, const trp_filter *filter,
                            trp_object *found, uint32_t capacity);

/// Sets whether two layers give contacts and block each other's bodies. At first all do.
void trp_layers_set_touching(trp_world *world, trp_layer a, trp_layer b, bool touching);

/// The enabled scenery colliders as triangles in world space, for a bake. Free them with trp_mesh_free.
bool trp_scenery_mesh(const trp_world *world, trp_mesh *mesh, trp_error *error);

TRP_PUBLIC_END

#endif
