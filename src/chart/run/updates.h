// Runs one state's update for some of the machines of a page, in the quickest way that the update allows.
#ifndef TRPI_CHART_RUN_UPDATES_H
#define TRPI_CHART_RUN_UPDATES_H

#include "chart/run/machines.h"

// Machines of one page, as their places in it. It is small enough to be passed in registers.
typedef struct trpi_turns {
    const uint8_t *places;
    uint32_t count;
    uint32_t page_start; // The index of the page's first machine.
} trpi_turns;

// Asks for what the updates of a page will read. The processor does not foresee the jump to the next page,
// nor the gaps that a walk leaves in it.
void trpi_updates_fetch(const trp_machines *machines, uint32_t page_start);

// Calls the state's `update_all`.
void trpi_update_together(trp_machines *machines, const trpi_chart_state *state, trpi_turns turns);

// Calls the state's `update`, if that is just a callback. It stops at a machine that lacks its owner, or after one
// that leaves something waiting, and returns the first place that has had no turn.
const uint8_t *trpi_update_each(trp_machines *machines, const trpi_chart_state *state, trpi_turns turns);

#endif
