// The grid that agents find their neighbours in.
//
// It is strips along X, cut into narrow columns. The agents of a strip lie side by side, so those within reach of a
// point are one span of each of two strips.
#ifndef TRPI_NAV_CROWD_GRID_H
#define TRPI_NAV_CROWD_GRID_H

#include "base/lanes.h"
#include "nav/crowd/crowd.h"

// An agent's rank says who gives way: the one with the higher. Priority counts most. Next, the one that is nearer to
// its end goes first, so queues keep their order and no two wait for each other. Those that stand about come last.
#define TRPI_RANK_PER_PRIORITY 8192.0f
#define TRPI_RANK_OF_STANDING 2048.0f

enum { TRPI_COLUMNS_PER_REACH = 2 };

// Keeps coordinates above 0, where a cast rounds down.
#define TRPI_GRID_ORIGIN (4.0f * TRP_MAX_NAVMESH_METRES)

static inline uint32_t trpi_grid_column(const trpi_grid *grid, float x) {
    return (uint32_t)(int32_t)((x + TRPI_GRID_ORIGIN) * grid->per_column);
}

static inline uint32_t trpi_grid_strip(const trpi_grid *grid, float z) {
    return (uint32_t)(int32_t)((z + TRPI_GRID_ORIGIN) * grid->per_strip);
}

// The agents in some columns of a strip, as two spans, since columns wrap round. The second is nearly always empty.
static inline void trpi_grid_spans(const trpi_grid *grid, uint32_t strip, uint32_t column, uint32_t width,
                                   trpi_span spans[2]) {
    const uint32_t *starts = grid->starts.items + (size_t)(strip & (grid->strips - 1)) * grid->columns;
    uint32_t first = column & (grid->columns - 1);
    uint32_t end = first + width < grid->columns ? first + width : grid->columns;
    spans[0] = (trpi_span){starts[first], starts[end]};
    spans[1] = (trpi_span){starts[0], starts[first + width - end]};
}

// Makes room for `count` agents. False when out of memory.
bool trpi_grid_reserve(trpi_grid *grid, const trp_allocator *allocator, uint32_t count);
void trpi_grid_free(trpi_grid *grid, const trp_allocator *allocator);

// Sorts the agents that stand on a mesh. None has a radius above `widest`.
void trpi_grid_build(trp_crowd *crowd, float widest);

// Moves the agents of one share of the grid's order.
typedef void trpi_steer(const trp_crowd *crowd, trpi_span share);
TRPI_KERNEL_DECLARE(trpi_steer, trpi_crowd_steer);

#endif
