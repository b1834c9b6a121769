// Finding the living through their colliders.
#include "troupe/collider.h"
#include "troupe/health.h"
#include "troupe/system.h"

enum { USUAL_CANDIDATES = 64 };

// Ties go to the first, and the order of an overlap is fixed.
static trp_object nearest_of(const trp_world *world, trp_object from, float range, const trp_object *touched,
                             uint32_t count) {
    trp_vec3 center = trp_position(world, from);
    trp_object nearest = TRP_NO_OBJECT;
    for (uint32_t i = 0; i < count; i++) {
        trp_object owner = trp_component_above(world, touched[i], TRP_TYPE(trp_health)).object;
        float distance = trp_vec3_distance(center, trp_position(world, owner));
        if ((nearest.index ? distance < range : distance <= range) && !trp_same(owner, from) &&
            trp_living(world, owner)) {
            nearest = owner;
            range = distance;
        }
    }
    return nearest;
}

trp_object trp_nearest_living(const trp_world *world, trp_object from, float range, trp_layers layers) {
    if (layers.bits == 0 || !trp_alive(world, from)) {
        return TRP_NO_OBJECT;
    }
    trp_vec3 center = trp_position(world, from);
    trp_filter filter = {.layers = layers, .triggers = true};
    trp_object few[USUAL_CANDIDATES];
    uint32_t count = trp_overlap_sphere(world, center, range, &filter, few, USUAL_CANDIDATES);
    if (count <= USUAL_CANDIDATES) {
        return nearest_of(world, from, range, few, count);
    }
    trp_object *many = trp_allocate(trp_world_allocator(world), count, sizeof *many);
    if (!many) {
        trp_report(world, from, TRP_ERROR_MEMORY, "out of memory for the %u objects within its range", count);
        return TRP_NO_OBJECT;
    }
    trp_object nearest =
        nearest_of(world, from, range, many, trp_overlap_sphere(world, center, range, &filter, many, count));
    trp_free(trp_world_allocator(world), many, count, sizeof *many);
    return nearest;
}
