// An orc: a Monster whose club stuns, and who cries out and charges when it is badly hurt.
#ifndef RPG_ORC_H
#define RPG_ORC_H

#include "monster.h"

typedef struct Orc {
    Monster monster;
    float cry_below;    // A share of its health.
    float charge_speed; // Metres per second.
    trp_asset cry_sound;
    trp_color cry_color;
    bool has_cried;
} Orc;
TRP_DECLARE_COMPONENT(Orc);

#endif
