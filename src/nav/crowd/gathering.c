// Agents that are sent to one point cannot all stand on it. One that is held up among those that have arrived there
// has come as near as it can, and so has arrived too.
#include "nav/crowd/grid.h"

// Agents this many times their two radii apart still stand together.
static const float SLACK = 1.25f;

typedef struct question {
    const trp_crowd *crowd;
    uint32_t place;
    bool answer;
} question;

static trp_vec3 position_at(const trpi_grid *grid, uint32_t place) {
    return (trp_vec3){grid->x[place], grid->y[place], grid->z[place]};
}

static void ask(void *context, uint32_t other) {
    question *asked = context;
    const trp_crowd *crowd = asked->crowd;
    const trpi_grid *grid = &crowd->grid;
    uint32_t own = asked->place;
    float distance = trp_vec3_distance(position_at(grid, own), position_at(grid, other));
    if (distance <= (grid->radius[own] + grid->radius[other]) * SLACK &&
        trpi_walker_is_done(trpi_walker_at(crowd, grid->order.items[other]))) {
        trp_vec3 own_end = trpi_journey_at(crowd, grid->order.items[own])->end.position;
        trp_vec3 other_end = trpi_journey_at(crowd, grid->order.items[other])->end.position;
        asked->answer |= trp_vec3_distance(own_end, other_end) <= grid->radius[own];
    }
}

bool trpi_finds_gathering(const trp_crowd *crowd, uint32_t place) {
    const trpi_grid *grid = &crowd->grid;
    question asked = {crowd, place};
    trpi_grid_search(grid, trpi_xz_of(position_at(grid, place)), (trpi_xz){grid->reach, grid->reach}, ask, &asked);
    return asked.answer;
}
