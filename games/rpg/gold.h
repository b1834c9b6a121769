// Gold: monsters drop it, the player picks it up, and potions cost it.
#ifndef RPG_GOLD_H
#define RPG_GOLD_H

#include "troupe/troupe.h"

typedef struct Gold {
    int32_t amount;
    trp_color color;
    trp_asset sound;
} Gold;
TRP_DECLARE_COMPONENT(Gold);

// Leaves gold where its object is destroyed.
typedef struct Loot {
    trp_asset coin;
    int32_t amount;
} Loot;
TRP_DECLARE_COMPONENT(Loot);

typedef struct Purse {
    int32_t gold;
    int32_t potion_price;
    float potion_health;
    trp_asset potion_sound;
    trp_asset sparkle;
} Purse;
TRP_DECLARE_COMPONENT(Purse);

// Raised on Gold as it is picked up.
extern const trp_event_type gold_taken;

// Whether the owner of a Purse is alive, hurt and rich enough.
bool purse_can_buy(const trp_world *world, trp_object owner);

#endif
