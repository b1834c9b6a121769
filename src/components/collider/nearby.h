// The objects that have a collider near to another, however many there are.
#ifndef TRPI_COMPONENTS_COLLIDER_NEARBY_H
#define TRPI_COMPONENTS_COLLIDER_NEARBY_H

#include "troupe/collider.h"

typedef struct trpi_nearby {
    const trp_object *objects; // In a fixed order. Good until the next search.
    uint32_t count;
} trpi_nearby;

// Triggers count. No layers find nothing, and so does a lack of memory, which is reported.
trpi_nearby trpi_nearby_find(const trp_world *world, trp_object from, float range, trp_layers layers);

#endif
