// Finds the level's closed solids, so that the floor inside them can be left out.
//
// Triangles that meet edge to edge form a shell. Its rim is the highest edge that its triangles run along more often
// one way than the other. Above its rim a shell is sealed, so counting its faces overhead tells inside from outside.
// That takes in the closed box, the box with no bottom and the box that is welded to its floor, and leaves out the
// one-sided balcony.
#ifndef TRPI_NAV_BAKE_SOLIDS_H
#define TRPI_NAV_BAKE_SOLIDS_H

#include "nav/bake/bins.h"

typedef struct trpi_solids {
    float *rims; // For each triangle, that of its shell.
    uint32_t count;
} trpi_solids;

// False when out of memory. Free the solids in either case.
bool trpi_solids_find(trpi_solids *solids, const trpi_bake_plan *plan);
void trpi_solids_free(trpi_solids *solids, const trp_allocator *allocator);

// `nearby` must hold the triangles above the point.
bool trpi_solids_contain(const trpi_solids *solids, trp_triangles level, trpi_bin nearby, trp_vec3 point);

#endif
