// The player that --bot uses. It only reads the world, and presses what a person would.
#ifndef RPG_BOT_H
#define RPG_BOT_H

#include "troupe/troupe.h"

void bot_play(const trp_world *world, void *memory, trp_input *input);

#endif
