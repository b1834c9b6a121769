// Finding the living through their colliders.
#include "components/collider/nearby.h"
#include "troupe/health.h"

// Ties go to the first, and the order of an overlap is fixed.
trp_object trp_nearest_living(const trp_world *world, trp_object from, float range, trp_layers layers) {
    trpi_nearby nearby = trpi_nearby_find(world, from, range, layers);
    trp_vec3 center = trp_position(world, from);
    trp_object nearest = TRP_NO_OBJECT;
    for (uint32_t i = 0; i < nearby.count; i++) {
        trp_object owner = trp_component_above(world, nearby.objects[i], TRP_TYPE(trp_health)).object;
        float distance = trp_vec3_distance(center, trp_position(world, owner));
        if ((nearest.index ? distance < range : distance <= range) && !trp_same(owner, from) &&
            trp_living(world, owner)) {
            nearest = owner;
            range = distance;
        }
    }
    return nearest;
}
