// Draws a column for each row, evenly from all the ways whose sideways steps add up to an exact distance.
#ifndef TIPTOE_ROUTE_H
#define TIPTOE_ROUTE_H

#include "troupe/troupe.h"

typedef struct Route {
    int32_t rows;
    int32_t columns;
    int32_t longest_step; // In columns, like the distance.
    int32_t distance;     // It must be possible.
} Route;

// Fills in one pick for each row. Returns false when out of memory.
bool route_draw(Route route, int32_t *picks, trp_random *random, const trp_allocator *allocator);

#endif
