// A dragon: a Monster that breathes fire, and flies at its foe when charts/wings.chart.yaml says so.
#ifndef RPG_DRAGON_H
#define RPG_DRAGON_H

#include "monster.h"

typedef struct Dragon {
    Monster monster;
    float ground_seconds;
    float flight_seconds;
    float landing_radius; // Metres, like the next.
    float landing_shove;
    trp_asset mark; // Warns of where it will land.
    trp_asset fire, dust;
    trp_asset fire_sound, wing_sound, landing_sound;
    trp_vec3 landing;
} Dragon;
TRP_DECLARE_COMPONENT(Dragon);

#endif
