// Three turbos, each a region for the bike's chart. The bike's own states know only whether it is on.
#ifndef RACER_TURBO_H
#define RACER_TURBO_H

#include "troupe/troupe.h"

typedef enum TurboKind { TURBO_COOLDOWN, TURBO_HELD, TURBO_TIMED } TurboKind;
extern const char *const TURBO_NAMES[];

typedef struct Turbo {
    float speed;            // Metres per second.
    float timed_seconds;    // How long the timed one lasts,
    float active_seconds;   // and the one with a cooldown,
    float cooldown_seconds; // and that cooldown.
    trp_asset ignition;
    trp_asset ready;
    trp_asset roar;
    trp_asset flame;

    bool on;
} Turbo;
TRP_DECLARE_STRUCT(Turbo);

extern const trp_event_type turbo_fired;

// For a chart whose owner is a Bike.
const trp_chart_state *turbo_states(TurboKind kind);

#endif
