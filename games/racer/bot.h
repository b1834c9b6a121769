// A scripted rider. It looks up the road and presses the same keys as a person.
#ifndef RACER_BOT_H
#define RACER_BOT_H

#include "troupe/troupe.h"

// It has no memory.
void bot_play(const trp_world *world, void *memory, trp_input *input);

#endif
