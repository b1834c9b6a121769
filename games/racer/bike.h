// The bike, and its chart: Idle, Move and Turn in one region, and a turbo in the other.
#ifndef RACER_BIKE_H
#define RACER_BIKE_H

#include "turbo.h"

typedef struct Bike {
    float speed;         // Metres per second, forwards.
    float turn_distance; // Metres sideways in each second of a turn.
    float verge;         // How far it can get from the middle of the road.
    float daze_seconds;  // That it stands after a crash.
    Turbo turbo;

    trp_cooldown stroke; // Of the engine, which is heard and seen.
    trp_asset putt;
    trp_asset smoke;
    trp_asset skid;

    int32_t side; // Where the rider steers: -1 for left, 1 for right, or 0.
    trp_time dazed_until;
} Bike;
TRP_DECLARE_COMPONENT(Bike);

// Raise it on a bike that has hit something.
extern const trp_event_type bike_crashed;

// Gives the world the chart named "bike".
bool bike_add_chart(trp_world *world, TurboKind turbo, trp_error *error);

#endif
