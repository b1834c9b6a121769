// A world's charts. Each chart asset holds the set of all the machines that run it.
#ifndef TRPI_COMPONENTS_MACHINE_CHARTS_H
#define TRPI_COMPONENTS_MACHINE_CHARTS_H

#include "chart/run/machines.h"
#include "components/machine/hotlines.h"
#include "troupe/machine.h"
#include "troupe/system.h"

typedef struct trpi_chart_asset {
    trp_chart *chart;
    trp_machines *machines;
    trp_asset id;
    struct trpi_chart_list *list;
    struct trpi_chart_asset *next; // In the order of their names, which is the order in which they tick.
} trpi_chart_asset;

// The system's data.
typedef struct trpi_chart_list {
    trpi_chart_asset *first;
    const trp_finder *components; // Of Machine. Set once there is a chart.
    trpi_hotlines hotlines;
    struct trpi_latest_chart {
        trp_machines *machines;
        uint32_t tag;
    } latest; // The one that was last sent to, or zeros.
    trpi_spy spy;
} trpi_chart_list;

extern const trp_system trpi_machine_system;

// Makes an asset of a chart that was compiled with the world's host, under the chart's name. It takes the chart, even
// on failure, and passes on NULL.
trp_asset trpi_chart_adopt(trp_world *world, trp_chart *chart, trp_error *error);

// Has the world remember the names that a chart can put in the state, so that they can be printed and saved.
bool trpi_intern_chart_names(trp_world *world, const trp_chart *chart, trp_error *error);

// The set that a component's machine runs in, or NULL.
static inline trp_machines *trpi_running_set(const trp_world *world, trp_object object, const trp_machine *machine) {
    const trpi_chart_asset *asset = trp_asset_data(world, machine->running_chart, &trp_chart_kind);
    return asset && trpi_machine_is_on(asset->machines, machine->running, object) ? asset->machines : NULL;
}

// An object's Machine number `nth`, or NULL. The first keeps its hotline, so it is only to be read.
const trp_machine *trpi_read_machine(const trp_world *world, trp_object object, uint32_t nth);

// The component whose machine is taking a step. NULL if that has been stopped, or is an Animator's.
const trp_machine *trpi_machine_of(const trp_step *step);

trp_transition_listener trpi_machine_changed;

// Shows a spy the transitions of all the world's charts, present and future. Machine must be registered.
void trpi_spy_on_machines(trp_world *world, trpi_spy spy);

// Makes the chart of an object's first machine the latest, and gives the object a hotline if it can have one. False if
// it has none running. `charts` may be NULL.
bool trpi_turn_to_chart_of(trp_world *world, trpi_chart_list *charts, trp_object object);

// trp_send for any object, with any number of machines.
bool trpi_send_to_each(trp_world *world, trp_object object, const char *event, const void *data);

// Sends this tick's presses and releases to the machines of a list of charts.
void trpi_send_presses(trp_world *world, const trpi_chart_asset *first);

#endif
