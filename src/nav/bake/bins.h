// Which triangles each tile must look at.
#ifndef TRPI_NAV_BAKE_BINS_H
#define TRPI_NAV_BAKE_BINS_H

#include "nav/bake/plan.h"

typedef struct trpi_bins {
    uint32_t *triangles; // Those of each tile in turn, row by row.
    uint32_t *starts;    // For each tile, and one more for the end.
    uint32_t tile_count;
    uint32_t total;
} trpi_bins;

typedef struct trpi_bin {
    const uint32_t *triangles;
    uint32_t count;
} trpi_bin;

// Free the bins whether or not it succeeds.
bool trpi_bins_fill(trpi_bins *bins, const trpi_bake_plan *plan, trp_error *error);
void trpi_bins_free(trpi_bins *bins, const trp_allocator *allocator);

static inline trpi_bin trpi_bin_of(const trpi_bins *bins, uint32_t tile) {
    return (trpi_bin){bins->triangles + bins->starts[tile], bins->starts[tile + 1] - bins->starts[tile]};
}

#endif
