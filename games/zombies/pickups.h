// Things to pick up, and what drops them near the player.
#ifndef ZOMBIES_PICKUPS_H
#define ZOMBIES_PICKUPS_H

#include "troupe/troupe.h"

typedef struct Pickup {
    int32_t rounds;
    float health;
    int32_t points;
    char message[24];
    trp_color color;
    trp_asset sound;
} Pickup;
TRP_DECLARE_COMPONENT(Pickup);

typedef struct Supplies {
    trp_asset kinds;
    float shortest_wait, longest_wait; // Seconds.
    float radius;                      // Metres from the player.
} Supplies;
TRP_DECLARE_COMPONENT(Supplies);

#endif
