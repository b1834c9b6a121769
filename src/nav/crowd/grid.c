#include "nav/crowd/grid.h"

enum { VALUES_PER_AGENT = 7, CELLS_PER_AGENT = 2, LEAST_STRIPS = 4, COLUMNS_PER_STRIP = 4, PREFETCH_AHEAD = 16 };

// Two agents mind each other from a gap of one radius.
static const float REACH_IN_RADII = 3;
static const float LEAST_REACH_METRES = 0.05f;
static const float MOST_REACH_METRES = 1000;

// Each agent seems to stand a little off its true place, so that no two are ever in line or on one point.
static const float BLUR_METRES = 0.002f;

static void choose_size(uint32_t count, uint32_t *columns, uint32_t *strips) {
    *strips = LEAST_STRIPS;
    *columns = LEAST_STRIPS * COLUMNS_PER_STRIP;
    while (*columns * *strips < CELLS_PER_AGENT * count) {
        *(*columns > *strips * COLUMNS_PER_STRIP ? strips : columns) *= 2;
    }
}

bool trpi_grid_reserve(trpi_grid *grid, const trp_allocator *allocator, uint32_t count) {
    uint32_t columns;
    uint32_t strips;
    choose_size(count, &columns, &strips);
    return TRPI_RESERVE(allocator, &grid->values, VALUES_PER_AGENT * (count + TRPI_LANES)) &&
           TRPI_RESERVE(allocator, &grid->cells, count) && TRPI_RESERVE(allocator, &grid->order, count) &&
           TRPI_RESERVE(allocator, &grid->starts, columns * strips + 2);
}

void trpi_grid_free(trpi_grid *grid, const trp_allocator *allocator) {
    TRPI_FREE(allocator, &grid->values);
    TRPI_FREE(allocator, &grid->cells);
    TRPI_FREE(allocator, &grid->order);
    TRPI_FREE(allocator, &grid->starts);
}

// Those that are in no cell go in one past the last.
static void find_cells(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const trp_crowd *crowd = context;
    const trpi_grid *grid = &crowd->grid;
    trpi_span share = trpi_share(index, crowd->walkers.count);
    for (uint32_t agent = share.first; agent < share.end; agent++) {
        const trpi_walker *walker = trpi_walker_at(crowd, agent);
        uint32_t column = trpi_grid_column(grid, walker->position.x) & (grid->columns - 1);
        uint32_t strip = trpi_grid_strip(grid, walker->position.z) & (grid->strips - 1);
        bool present = walker->polygon != TRPI_NAV_NONE;
        grid->cells.items[agent] = present ? strip * grid->columns + column : grid->strips * grid->columns;
    }
}

static void sort_by_cell(trpi_grid *grid, uint32_t count) {
    uint32_t cell_count = grid->columns * grid->strips;
    const uint32_t *cells = grid->cells.items;
    uint32_t *starts = grid->starts.items;
    memset(starts, 0, (cell_count + 1) * sizeof *starts);
    for (uint32_t agent = 0; agent < count; agent++) {
        starts[cells[agent]]++;
    }
    for (uint32_t cell = 0, total = 0; cell <= cell_count; cell++) {
        total += starts[cell];
        starts[cell] = total;
    }
    for (uint32_t agent = count; agent-- > 0;) {
        grid->order.items[--starts[cells[agent]]] = agent;
    }
    grid->count = starts[cell_count];
}

static float rank_of(const trpi_walker *walker) {
    float within =
        trpi_walker_goes(walker) ? trp_clamp(walker->to_go, 0, TRPI_RANK_OF_STANDING - 1) : TRPI_RANK_OF_STANDING;
    return walker->options.priority * TRPI_RANK_PER_PRIORITY + within;
}

static void copy_bodies(void *context, uint32_t index, uint32_t worker) {
    (void)worker;
    const trp_crowd *crowd = context;
    const trpi_grid *grid = &crowd->grid;
    trpi_span share = trpi_share(index, grid->count);
    for (uint32_t i = share.first; i < share.end; i++) {
        if (i + PREFETCH_AHEAD < share.end) {
            trpi_walker_prefetch(trpi_walker_at(crowd, grid->order.items[i + PREFETCH_AHEAD]));
        }
        const trpi_walker *walker = trpi_walker_at(crowd, grid->order.items[i]);
        uint32_t quirk = trpi_agent_quirk(grid->order.items[i]);
        grid->x[i] = walker->position.x + (float)(quirk >> 8 & 255) * (BLUR_METRES / 128);
        grid->y[i] = walker->position.y;
        grid->z[i] = walker->position.z + (float)(quirk >> 16 & 255) * (BLUR_METRES / 128);
        grid->velocity_x[i] = walker->velocity.x;
        grid->velocity_z[i] = walker->velocity.z;
        grid->radius[i] = walker->options.radius;
        grid->rank[i] = rank_of(walker);
    }
}

// Each array ends in a vector of zeros, so that a load may run past the last agent.
static void lay_out_values(trpi_grid *grid) {
    float **arrays[VALUES_PER_AGENT] = {&grid->x,          &grid->y,      &grid->z,   &grid->velocity_x,
                                        &grid->velocity_z, &grid->radius, &grid->rank};
    for (uint32_t i = 0; i < VALUES_PER_AGENT; i++) {
        *arrays[i] = grid->values.items + (size_t)i * (grid->count + TRPI_LANES);
        memset(*arrays[i] + grid->count, 0, sizeof(trpi_floats));
    }
}

void trpi_grid_build(trp_crowd *crowd, float widest) {
    trpi_grid *grid = &crowd->grid;
    uint32_t count = crowd->walkers.count;
    choose_size(count, &grid->columns, &grid->strips);
    grid->reach = trp_clamp(REACH_IN_RADII * widest, LEAST_REACH_METRES, MOST_REACH_METRES);
    grid->per_column = TRPI_COLUMNS_PER_REACH / grid->reach;
    grid->per_strip = 1 / (2 * grid->reach);
    trp_tasks_run(&crowd->tasks, find_cells, crowd, trpi_share_count(count));
    sort_by_cell(grid, count);
    lay_out_values(grid);
    trp_tasks_run(&crowd->tasks, copy_bodies, crowd, trpi_share_count(grid->count));
}
