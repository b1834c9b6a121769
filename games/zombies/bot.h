// A scripted player. It reads the world and presses the same keys as a person.
#ifndef ZOMBIES_BOT_H
#define ZOMBIES_BOT_H

#include "troupe/troupe.h"

typedef struct Bot {
    trp_vec3 heading;
    uint32_t ticks_dead;
} Bot;
TRP_DECLARE_STRUCT(Bot);

void bot_play(const trp_world *world, void *memory, trp_input *input);

#endif
