// The rules: how a night ends, and what is counted.
#ifndef GUARDS_HEIST_H
#define GUARDS_HEIST_H

#include "troupe/troupe.h"

typedef enum Outcome { UNDECIDED, ESCAPED, CAUGHT } Outcome;

// One night. It learns of alerts and of a capture through events, and it starts the next.
typedef struct Heist {
    trp_asset escape_sound;
    trp_asset capture_sound;

    bool has_treasure;
    int32_t purses;
    int32_t alerts;
    Outcome outcome;
    trp_object captor;
    trp_time began;
    trp_time ended;
} Heist;
TRP_DECLARE_COMPONENT(Heist);

// Of the whole run, across restarts.
typedef struct Tally {
    int32_t escapes;
    int32_t captures;
    int32_t alerts;
} Tally;
TRP_DECLARE_COMPONENT(Tally);

// A trigger that a thief with the treasure escapes by.
typedef struct Exit {
    char refusal[32]; // For one who comes without.
} Exit;
TRP_DECLARE_COMPONENT(Exit);

#endif
