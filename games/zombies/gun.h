// The player's gun. Its states are in charts/gun.chart.yaml, and what it does in them is here.
#ifndef ZOMBIES_GUN_H
#define ZOMBIES_GUN_H

#include "troupe/troupe.h"

typedef struct Gun {
    float damage;
    float range;
    trp_cooldown shot;
    int32_t capacity;
    int32_t rounds; // In the magazine.
    int32_t reserve;
    float reload_seconds;

    trp_vec3 muzzle;    // In the owner's own space.
    trp_layers stops;   // What a bullet hits.
    float steepest_aim; // How far it tilts by itself, at something living above or below.

    trp_color tracer;
    trp_asset flash;
    trp_asset sparks;
    trp_asset shot_sound;
    trp_asset empty_sound;
    trp_asset reload_sound;
} Gun;
TRP_DECLARE_COMPONENT(Gun);

#endif
