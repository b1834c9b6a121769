// The player: sneaking and running, holding up and striking guards, throwing pebbles, and changing clothes.
#ifndef GUARDS_THIEF_H
#define GUARDS_THIEF_H

#include "racket.h"

// Villagers go by looks.
typedef struct Look {
    trp_name clan;
    trp_asset model;
} Look;

typedef struct Thief {
    float sneak_speed; // Metres per second, like the next.
    float run_speed;
    float turning_speed; // Radians per second.
    trp_cooldown step;   // Between footfalls, which only running makes heard.
    Racket footfall;

    float reach;      // Metres within which a guard can be held up or struck.
    float back_angle; // Radians either side of straight behind a guard, from which it can be held up.
    trp_cooldown strike;
    Racket thump;
    trp_asset swish;
    trp_asset hurt_sound;

    uint32_t pebbles;
    trp_asset pebble;
    trp_object loot; // The treasure on its back, which is inactive until it is taken.

    Look look;
    Look other_look; // What changing clothes gives, once the disguise is found.
    bool has_disguise;
    trp_asset rustle;
    trp_asset smoke;
} Thief;
TRP_DECLARE_COMPONENT(Thief);

// The nearest guard that is within reach, on this side of any wall, and not in HoldUp already, or none.
trp_object thief_guard_in_reach(const trp_world *world, trp_object thief);
bool thief_is_behind(const trp_world *world, trp_object thief, trp_object guard);

void thief_change_clothes(trp_world *world, trp_object object);

// Takes all its health, which ends the night.
void thief_catch(trp_world *world, trp_object thief, trp_object captor);

#endif
