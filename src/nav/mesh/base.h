// The mesh as it was baked or imported, before any obstacle: built from the tiles, and only read after that.
#ifndef TRPI_NAV_MESH_BASE_H
#define TRPI_NAV_MESH_BASE_H

#include "nav/mesh/fan.h"
#include "nav/mesh/heights.h"
#include "nav/mesh/source.h"
#include "nav/mesh/tree.h"
#include "nav/path/atlas.h"

typedef struct trpi_navbase {
    trpi_navsurface surface;
    TRPI_ARRAY(trpi_navpolygon) polygons;
    TRPI_ARRAY(trpi_navedge) edges;
    TRPI_ARRAY(trpi_navcorner) corners;
    TRPI_ARRAY(double) area_sums; // For each polygon, its area and that of all before it.
    trpi_heights heights;
    trpi_navtree tree;
    trpi_atlas atlas;
    trp_bounds bounds;
    double wall_metres; // The length of all walls, seen from above.
    uint32_t part_count;
} trpi_navbase;

// A polygon of a tile, on its way into the mesh.
typedef struct trpi_navdraft {
    const trpi_navtile_polygon *counts;
    const trp_vec3 *points;
    uint32_t tile;
} trpi_navdraft;

// A vertex to put into an edge, where a neighbour's edge ends.
typedef struct trpi_navsplit {
    trpi_xz point;
    uint32_t next; // In the same edge, in order from its start.
} trpi_navsplit;

// The working memory of a build. It follows from the tiles alone, so building the same tiles again allocates nothing.
typedef struct trpi_navbuilder {
    TRPI_ARRAY(trpi_navdraft) drafts;
    TRPI_ARRAY(trp_vec3) centers; // By draft.
    TRPI_ARRAY(uint64_t) keys;
    TRPI_ARRAY(uint32_t) tiles; // By polygon.
    TRPI_ARRAY(trpi_spoke) slots;
    TRPI_ARRAY(uint32_t) first_splits; // By edge.
    TRPI_ARRAY(trpi_navsplit) splits;
    TRPI_ARRAY(uint32_t) queue;
    trpi_surveyor surveyor;
} trpi_navbuilder;

extern const trpi_array_member TRPI_NAVBASE_ARRAYS[];
extern const trpi_array_member TRPI_NAVBUILDER_ARRAYS[];

// Builds the mesh's base from its original and replaced tiles. After a failure the base is of no use until built again.
bool trpi_navbase_build(trp_navmesh *navmesh, const trp_allocator *allocator, trp_error *error);

// Finds each edge's neighbour, and splits those that have several. Returns false when out of memory.
bool trpi_navbase_join(trp_navmesh *navmesh, const trp_allocator *allocator);

// How far apart two points of an imported mesh may be and still count as one, seen from above and in height.
#define TRPI_WELD_METRES 0.001f
#define TRPI_WELD_HEIGHT_METRES 0.05f

#endif
