// A zombie: hunting, biting, and what being hit and dying look like. Its states are in charts/zombie.chart.yaml.
#ifndef ZOMBIES_ZOMBIE_H
#define ZOMBIES_ZOMBIE_H

#include "troupe/troupe.h"

typedef struct Zombie {
    float damage;
    float sight; // Metres.
    trp_layers prey;
    float think_seconds;
    trp_object target;
    trp_cooldown bite;
} Zombie;
TRP_DECLARE_COMPONENT(Zombie);

typedef struct ZombieHealth {
    trp_health health;
    float corpse_seconds;
    trp_asset hit_sound;
    trp_asset death_sound;
    trp_asset blood;
} ZombieHealth;
TRP_DECLARE_COMPONENT(ZombieHealth);

// Raised on a zombie as it comes into the world.
extern const trp_event_type zombie_rose;

#endif
