// Cuts the footprints of obstacles out of one convex polygon, by splitting it along their sides.
//
// It works in doubles and rounds nothing, so its pieces are convex. They meet at T-junctions, which seams.c mends. For
// that, each edge names the line that it lies on: its track.
#ifndef TRPI_NAV_MESH_CUTTER_H
#define TRPI_NAV_MESH_CUTTER_H

#include "nav/mesh/arrays.h"
#include "nav/mesh/plane.h"
#include "nav/mesh/tile.h"

enum { TRPI_FOOTPRINT_SIDES = 8 };

// An octagon round the shape and the agent's radius, and the heights of the ground that it takes away.
typedef struct trpi_footprint {
    struct trpi_footprint_side {
        double x, z, offset; // A point is outside where its dot product with x, z is above the offset.
    } sides[TRPI_FOOTPRINT_SIDES];
    trp_bounds box;
} trpi_footprint;

trpi_footprint trpi_footprint_of(trp_navshape shape, const trpi_navsettings *settings);

// Tracks below the polygon's number of edges are those edges. The others come in pairs, for the two sides of a split.
typedef struct trpi_cut_vertex {
    double x, z;
    uint32_t track; // Of the edge that starts here.
} trpi_cut_vertex;

typedef struct trpi_cut_piece {
    uint32_t first, count;
    float min_x, min_z, max_x, max_z;
} trpi_cut_piece;

typedef struct trpi_cutter {
    TRPI_ARRAY(trpi_cut_vertex) vertices;
    TRPI_ARRAY(trpi_cut_piece) pieces; // Those that are gone have no vertices.
    uint32_t whole;
    uint32_t track_count;
} trpi_cutter;

static inline uint32_t trpi_track_opposite(uint32_t track, uint32_t edge_count) {
    return edge_count + ((track - edge_count) ^ 1);
}

// Each returns false when out of memory.
bool trpi_cutter_start(trpi_cutter *cutter, const trp_navmesh *navmesh, const trp_allocator *allocator, uint32_t whole);
bool trpi_cutter_cut(trpi_cutter *cutter, const trp_navmesh *navmesh, const trp_allocator *allocator,
                     const trpi_footprint *footprint);

// False if the footprint surely takes nothing from an uncarved polygon, seen from above.
bool trpi_footprint_may_cut(const trpi_footprint *footprint, const trpi_navsurface *surface, uint32_t polygon);

#endif
