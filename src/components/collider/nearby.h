// The objects that have a collider near to another, however many there are.
#ifndef TRPI_COMPONENTS_COLLIDER_NEARBY_H
#define TRPI_COMPONENTS_COLLIDER_NEARBY_H

#include "troupe/collider.h"

enum { TRPI_USUAL_NEARBY = 64 };

typedef struct trpi_nearby {
    trp_object *objects; // In a fixed order.
    uint32_t count;
    trp_object few[TRPI_USUAL_NEARBY];
} trpi_nearby;

// Triggers count. No layers find nothing, and so does a lack of memory, which is reported.
void trpi_nearby_find(trpi_nearby *nearby, const trp_world *world, trp_object from, float range, trp_layers layers);
void trpi_nearby_free(trpi_nearby *nearby, const trp_world *world);

#endif
