// Keeping score. Both singletons learn what happens through events, and nothing that dies knows of them.
#ifndef ZOMBIES_SCORE_H
#define ZOMBIES_SCORE_H

#include "troupe/troupe.h"

// Of this round. It also starts the next.
typedef struct Score {
    int32_t points_per_kill;
    int32_t points;
    uint32_t zombies; // Alive now.
    bool game_over;
    trp_time last_bite;
} Score;
TRP_DECLARE_COMPONENT(Score);

// Of the whole run, across restarts.
typedef struct Tally {
    int32_t points;
    int32_t best_round;
    int32_t kills;
    int32_t bites;
    int32_t highest_wave;
} Tally;
TRP_DECLARE_COMPONENT(Tally);

void score_add(trp_world *world, int32_t points);

#endif
