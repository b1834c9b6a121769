#include "components/collider/nearby.h"

#include "troupe/system.h"

void trpi_nearby_find(trpi_nearby *nearby, const trp_world *world, trp_object from, float range, trp_layers layers) {
    nearby->objects = nearby->few;
    nearby->count = 0;
    if (layers.bits == 0 || !trp_alive(world, from)) {
        return;
    }
    trp_vec3 center = trp_position(world, from);
    trp_filter filter = {.layers = layers, .triggers = true};
    uint32_t count = trp_overlap_sphere(world, center, range, &filter, nearby->few, TRPI_USUAL_NEARBY);
    if (count > TRPI_USUAL_NEARBY) {
        trp_object *many = trp_allocate(trp_world_allocator(world), count, sizeof *many);
        if (!many) {
            trp_report(world, from, TRP_ERROR_MEMORY, "out of memory for the %u objects within its range", count);
            return;
        }
        trp_overlap_sphere(world, center, range, &filter, many, count);
        nearby->objects = many;
    }
    nearby->count = count;
}

void trpi_nearby_free(trpi_nearby *nearby, const trp_world *world) {
    if (nearby->objects != nearby->few) {
        trp_free(trp_world_allocator(world), nearby->objects, nearby->count, sizeof *nearby->objects);
    }
}
