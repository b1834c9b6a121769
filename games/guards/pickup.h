// What the thief takes by touching it.
#ifndef GUARDS_PICKUP_H
#define GUARDS_PICKUP_H

#include "troupe/troupe.h"

typedef enum PickupKind { PICKUP_TREASURE, PICKUP_PURSE, PICKUP_PEBBLES, PICKUP_DISGUISE } PickupKind;

typedef struct Pickup {
    PickupKind kind;
    uint32_t count; // Of pebbles.
    char message[32];
    trp_asset sound;
    trp_asset sparkle;
} Pickup;
TRP_DECLARE_COMPONENT(Pickup);

#endif
