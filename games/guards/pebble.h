// A thrown pebble. It flies in an arc along its +Z, over anything, and makes a noise where it lands.
#ifndef GUARDS_PEBBLE_H
#define GUARDS_PEBBLE_H

#include "racket.h"

typedef struct Pebble {
    float distance; // Metres, like the next.
    float height;
    float seconds;
    Racket clatter;
    trp_vec3 thrown_from;
} Pebble;
TRP_DECLARE_COMPONENT(Pebble);

#endif
