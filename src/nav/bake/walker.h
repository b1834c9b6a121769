// Finds the floor under a point of the sheet by stepping there from a vertex, which keeps to the right storey.
#ifndef TRPI_NAV_BAKE_WALKER_H
#define TRPI_NAV_BAKE_WALKER_H

#include "nav/bake/sheet.h"

typedef struct trpi_walker {
    const trpi_voxels *voxels;
    uint32_t span;
    int32_t x, z; // Its least corner, in the sheet's coordinates.
} trpi_walker;

static inline int32_t trpi_nearest_corner(double cells) {
    return (int32_t)(cells + 0.5);
}

static inline trpi_walker trpi_walker_at(const trpi_sheet *sheet, const trpi_sheet_vertex *vertex) {
    return (trpi_walker){sheet->voxels, vertex->span, trpi_nearest_corner(vertex->x), trpi_nearest_corner(vertex->z)};
}

// Keeps near the straight line, and stops short if a wall is in the way.
bool trpi_walker_step_to(trpi_walker *walker, int32_t x, int32_t z);

// The same, but with no need to step in a tile of one storey.
static inline bool trpi_walker_go(trpi_walker *walker, int32_t x, int32_t z) {
    const trpi_voxels *voxels = walker->voxels;
    uint32_t column = trpi_column_at(voxels, voxels->core.x + x, voxels->core.z + z);
    if (voxels->has_storeys || voxels->areas.items[column] == TRP_NOT_WALKABLE) {
        return trpi_walker_step_to(walker, x, z);
    }
    *walker = (trpi_walker){voxels, column, x, z};
    return true;
}

#endif
