// The Machine component: it runs a chart for an object.
//
// A machine hears its object's events, and its player's presses and releases, with no code in between. Its guards and
// actions are named C functions, or expressions over the fields of the object's components.
#ifndef TROUPE_MACHINE_H
#define TROUPE_MACHINE_H

#include "troupe/asset.h"
#include "troupe/chart.h"
#include "troupe/event.h"

TRP_PUBLIC_BEGIN

extern const trp_asset_kind trp_chart_kind;

/// An object may have several.
typedef struct trp_machine {
    trp_asset chart;
    int32_t player; ///< Whose presses and releases it hears. -1, the default, for nobody's.
} trp_machine;
TRP_DECLARE_COMPONENT(trp_machine);

/// Sends an event to the object's machines alone. `data` may be NULL.
bool trp_send(trp_world *world, trp_object object, const char *event, const void *data);

/// Whether a state of that name is active in one of the object's machines.
bool trp_in_state(const trp_world *world, trp_object object, const char *state);

/// Seconds since that state was entered, or 0 if it is not active.
float trp_time_in_state(const trp_world *world, trp_object object, const char *state);

TRP_PUBLIC_END

#endif
