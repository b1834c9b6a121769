// The rules: one race, whose states are in charts/race.chart.yaml, and the tally of them all.
#ifndef RACER_RACE_H
#define RACER_RACE_H

#include "turbo.h"

typedef struct Race {
    trp_object bike;
    trp_object finish;
    trp_asset siren;
    float siren_seconds;
    trp_asset fanfare;
    trp_asset confetti;
    trp_asset lament;

    bool chasing;
    float seconds; // Since the bike set off.
    int32_t coins;
} Race;
TRP_DECLARE_COMPONENT(Race);

// From 0 at the start to 1 at the finish.
float race_progress(const trp_world *world, trp_object object);

// It outlives restarts.
typedef struct Tally {
    TurboKind turbo; // These two come from the command line.
    bool log;

    int32_t finishes;
    int32_t turbos;
    int32_t barriers;   // That the bike has hit.
    int32_t most_coins; // In a race that was finished, like the time.
    float best_seconds;
} Tally;
TRP_DECLARE_COMPONENT(Tally);

#endif
