// What each state of an object's Machine looks and sounds like, and how fast the object walks in it. The Machine
// announces its changes, so its chart says only what to do.
#ifndef GUARDS_MOODS_H
#define GUARDS_MOODS_H

#include "troupe/troupe.h"

typedef struct Mood {
    trp_name state;
    float speed; // Metres per second.
    char sign[32];
    trp_color color; // Of the sign.
    trp_color cone;  // Of sight.
    trp_asset sound; // As the state is entered from another.
} Mood;

typedef struct Moods {
    trp_list moods; // Of Mood.
} Moods;
TRP_DECLARE_COMPONENT(Moods);

#endif
