// The height of the ground under uncarved polygons: a plane where one fits, else triangles in a small grid.
#ifndef TRPI_NAV_MESH_HEIGHTS_H
#define TRPI_NAV_MESH_HEIGHTS_H

#include "nav/mesh/arrays.h"
#include "nav/mesh/plane.h"
#include "nav/mesh/tile.h"

typedef struct trpi_heights_triangle {
    trpi_xz origin;
    trpi_xz weights[2]; // Dotted with a point's offset, they give the shares of the other two corners.
    float height;
    float rises[2];
} trpi_heights_triangle;

typedef struct trpi_heights_grid {
    trpi_xz origin;
    trpi_xz cells_per_metre;
    uint32_t side; // In cells.
    uint32_t first_cell;
    uint32_t first_triangle;
    uint32_t triangle_count;
} trpi_heights_grid;

typedef struct trpi_heights {
    TRPI_ARRAY(trpi_heights_grid) grids; // By polygon, up to the last rough one.
    TRPI_ARRAY(trpi_heights_triangle) triangles;
    TRPI_ARRAY(uint32_t) cells; // Where each cell's entries start. One more ends each grid.
    TRPI_ARRAY(uint32_t) entries;
} trpi_heights;

void trpi_heights_clear(trpi_heights *heights);

// Sets the plane of polygon `whole`, or makes it rough. Call it in order of number. Returns false when out of memory.
bool trpi_heights_add(trpi_heights *heights, const trp_allocator *allocator, trpi_navpolygon *polygon,
                      const trpi_navtile_polygon *counts, const trp_vec3 *points, trp_bounds box);

#endif
