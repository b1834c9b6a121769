// Statecharts: a chart is the definition, and a machine is one running. They need no world and no file.
//
// One engine runs everything from two states with callbacks to nested and parallel charts, by the algorithm of the W3C
// SCXML Recommendation. A change that is asked for inside a callback waits until the current step is complete.
#ifndef TROUPE_CHART_H
#define TROUPE_CHART_H

#include "troupe/state.h"

TRP_PUBLIC_BEGIN

typedef struct trp_chart trp_chart;

/// Any number of machines that share one compiled chart, and one clock.
typedef struct trp_machines trp_machines;

typedef struct trp_machine_id {
    uint32_t index;
    uint32_t generation;
} trp_machine_id;

/// What a state's callbacks, guards and actions receive.
typedef struct trp_step {
    void *owner;
    trp_machines *machines;
    trp_machine_id machine;
    trp_name event;   ///< The one that caused this step, if any.
    const void *data; ///< That event's.
} trp_step;

typedef void trp_state_callback(const trp_step *step);

/// A state, as a row of a table that an enum indexes.
typedef struct trp_chart_state {
    const char *name;
    trp_state_callback *enter, *update, *exit;
} trp_chart_state;

typedef struct trp_chart_definition {
    const char *name;
    const trp_chart_state *states; ///< The first is the initial one.
    uint32_t state_count;
} trp_chart_definition;

/// Checks and compiles a chart. Returns NULL on failure.
trp_chart *trp_chart_create(const trp_chart_definition *definition, const trp_allocator *allocator, trp_error *error);
void trp_chart_destroy(trp_chart *chart);

trp_machines *trp_machines_create(const trp_chart *chart, const trp_allocator *allocator, trp_error *error);
void trp_machines_destroy(trp_machines *machines);

/// Fires the timers that are due by `now`, then runs the active states' `update`.
void trp_machines_tick(trp_machines *machines, trp_time now);

/// For snapshots and hashes.
trp_state trp_machines_state(trp_machines *machines);

TRP_PUBLIC_END

#endif
