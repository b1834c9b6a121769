// Ride a bike to the finish with 100 cars on your tail.
#ifndef RACER_GAME_H
#define RACER_GAME_H

#include "turbo.h"

typedef struct Options {
    TurboKind turbo;
    bool log;
} Options;

typedef struct Figures {
    bool finished;
    uint32_t cars;
    int32_t turbos;
    int32_t barriers;
} Figures;

extern const trp_game racer_game;

#endif
