// Merges a sheet's triangles into convex polygons.
#ifndef TRPI_NAV_BAKE_CONVEX_H
#define TRPI_NAV_BAKE_CONVEX_H

#include "nav/bake/sheet.h"

typedef struct trpi_convex_polygon {
    uint32_t first_corner;
    uint32_t corner_count;
    uint32_t area;
} trpi_convex_polygon;

// The edges before and after one, round its polygon.
typedef struct trpi_convex_link {
    uint32_t previous, next;
} trpi_convex_link;

typedef struct trpi_convex {
    TRPI_ARRAY(trpi_convex_polygon) polygons;
    trpi_numbers corners; // Vertices of the sheet.

    TRPI_ARRAY(trpi_convex_link) links;
    TRPI_ARRAY(uint64_t) diagonals;
} trpi_convex;

// Labels each triangle with its polygon. False when out of memory.
bool trpi_convex_merge(trpi_convex *convex, trpi_sheet *sheet);
void trpi_convex_free(trpi_convex *convex, const trp_allocator *allocator);

#endif
