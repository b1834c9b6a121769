// The player: running, aiming, and what hurting, healing and dying look like.
#ifndef ZOMBIES_PLAYER_H
#define ZOMBIES_PLAYER_H

#include "troupe/troupe.h"

typedef struct Player {
    float speed;      // Metres per second.
    float aim_height; // Where the pointer meets the world, unless it is on something in `targets`.
    trp_layers targets;
    bool restless; // Runs about whenever nobody steers.
    trp_vec3 errand;
} Player;
TRP_DECLARE_COMPONENT(Player);

typedef struct PlayerHealth {
    trp_health health;
    trp_asset hurt_sound;
    trp_asset death_sound;
    trp_asset blood;
    trp_asset sparkle;
    trp_cooldown wince; // Keeps a mob's bites from being one long scream.
} PlayerHealth;
TRP_DECLARE_COMPONENT(PlayerHealth);

#endif
