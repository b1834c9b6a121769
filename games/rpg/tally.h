// The figures of the whole run, across restarts. It learns of them through events.
#ifndef RPG_TALLY_H
#define RPG_TALLY_H

#include "troupe/troupe.h"

typedef struct Tally {
    bool won;
    int32_t gold;
    int32_t kills;
} Tally;
TRP_DECLARE_COMPONENT(Tally);

#endif
