// The Health that everyone on the field has, and the two ways to strike at it.
#ifndef RPG_VITALS_H
#define RPG_VITALS_H

#include "troupe/troupe.h"

typedef struct Vitals {
    trp_health health;
    trp_color number_color; // Of the damage that floats up from a hit.
    trp_asset hit_sound;
    trp_asset death_sound;
    trp_asset sparks;
} Vitals;
TRP_DECLARE_COMPONENT(Vitals);

typedef struct Blast {
    trp_vec3 center;
    float radius;
    trp_layers layers;
    float damage;
    float shove; // Metres away from the attacker.
} Blast;

void vitals_strike(trp_world *world, trp_object attacker, trp_object victim, float damage);

// Strikes everyone within a circle.
void vitals_blast(trp_world *world, trp_object attacker, Blast blast);

#endif
