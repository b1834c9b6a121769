// The companion: a Fighter whose blow is a bolt of frost. It slows what it hits, and now and then freezes it.
#ifndef RPG_COMPANION_H
#define RPG_COMPANION_H

#include "troupe/troupe.h"

typedef struct Companion {
    float damage;
    float freeze_chance;
    trp_color bolt_color;
    trp_asset bolt_sound;
} Companion;
TRP_DECLARE_COMPONENT(Companion);

#endif
