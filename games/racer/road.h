// What lies on the road: rows of barriers, each with a gap, and coins.
#ifndef RACER_ROAD_H
#define RACER_ROAD_H

#include "troupe/troupe.h"

// A Spawner that lays its copies out in rows across its box, and leaves a gap in each.
typedef struct Roadblocks {
    trp_spawner spawner;
    int32_t lanes;        // Places in a row.
    int32_t first_gap;    // How many lanes are open in the first row,
    int32_t last_gap;     // and in the last.
    int32_t widest_shift; // In lanes, of a gap from the one before. A bike must be able to get across in time.

    int32_t gap_lane; // Where the latest row's gap begins.
} Roadblocks;
TRP_DECLARE_COMPONENT(Roadblocks);

// Bursts when it is touched. If a bike did that, the bike gets an event.
typedef struct Smashable {
    bool coin; // Otherwise it is a barrier, and the bike crashes.
    trp_asset sound;
    trp_asset pieces;
    float jolt; // Of the camera, in metres.
} Smashable;
TRP_DECLARE_COMPONENT(Smashable);

extern const trp_event_type coin_taken;

#endif
