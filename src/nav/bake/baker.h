// Bakes tiles, one after another, in working memory that it keeps. Each thread has its own.
#ifndef TRPI_NAV_BAKE_BAKER_H
#define TRPI_NAV_BAKE_BAKER_H

#include "base/arena.h"
#include "nav/bake/convex.h"
#include "nav/bake/islands.h"

typedef struct trpi_baker {
    trpi_voxels voxels;
    trpi_sheet sheet;
    trpi_convex convex;
    trpi_arena results; // What the finished tiles point to.
    trpi_dropped dropped;
    bool out_of_memory;
} trpi_baker;

// A baker must not move afterwards.
void trpi_baker_start(trpi_baker *baker, const trpi_bake_plan *plan);
void trpi_baker_free(trpi_baker *baker);

// Gives a tile that has only its name its polygons. False when out of memory.
bool trpi_baker_bake(trpi_baker *baker, const trpi_solids *solids, trpi_bin bin, trpi_navtile *tile);

#endif
