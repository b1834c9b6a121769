// A top-down survival shooter.
#ifndef ZOMBIES_GAME_H
#define ZOMBIES_GAME_H

#include "troupe/troupe.h"

typedef struct Options {
    char level[TRP_MAX_PATH_BYTES];
    uint32_t horde;
} Options;

typedef struct Figures {
    int32_t wave;
    int32_t score;
    int32_t kills;
    float health;
    uint32_t zombies;
    int32_t bites;
} Figures;

extern const trp_game zombies_game;

#endif
