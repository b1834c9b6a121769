// Finds the floor under a point of the sheet by stepping there from a vertex, which keeps to the right storey.
#ifndef TRPI_NAV_BAKE_PROBE_H
#define TRPI_NAV_BAKE_PROBE_H

#include "nav/bake/sheet.h"

typedef struct trpi_probe {
    const trpi_voxels *voxels;
    uint32_t span;
    int32_t x, z; // Its least corner, in the sheet's coordinates.
} trpi_probe;

static inline int32_t trpi_nearest_corner(double cells) {
    return (int32_t)(cells + 0.5);
}

static inline trpi_probe trpi_probe_at(const trpi_sheet *sheet, const trpi_sheet_vertex *vertex) {
    return (trpi_probe){sheet->voxels, vertex->span, trpi_nearest_corner(vertex->x), trpi_nearest_corner(vertex->z)};
}

// Keeps near the straight line, and stops short if a wall is in the way.
bool trpi_probe_step_to(trpi_probe *probe, int32_t x, int32_t z);

// The same, but with no need to step in a tile of one storey.
static inline bool trpi_probe_go(trpi_probe *probe, int32_t x, int32_t z) {
    const trpi_voxels *voxels = probe->voxels;
    uint32_t column = trpi_column_at(voxels, voxels->core.x + x, voxels->core.z + z);
    if (voxels->has_storeys || voxels->areas.items[column] == TRP_NOT_WALKABLE) {
        return trpi_probe_step_to(probe, x, z);
    }
    *probe = (trpi_probe){voxels, column, x, z};
    return true;
}

#endif
