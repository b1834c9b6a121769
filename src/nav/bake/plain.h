// Spots the tiles that are nothing but level ground. They fill most of a large open level, and need no voxels.
#ifndef TRPI_NAV_BAKE_PLAIN_H
#define TRPI_NAV_BAKE_PLAIN_H

#include "nav/bake/bins.h"

typedef struct trpi_plain {
    int32_t height;
    uint8_t area;
} trpi_plain;

// Whether one level surface of one area covers the cells, with nothing above it and no other ground below.
bool trpi_plain_find(trpi_plain *plain, const trpi_bake_plan *plan, trpi_bin bin, trpi_window cells);

#endif
