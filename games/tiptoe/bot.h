// A scripted player. It sees what the rivals see, and presses the same keys as a person.
#ifndef TIPTOE_BOT_H
#define TIPTOE_BOT_H

#include "scout.h"

typedef struct Bot {
    Scout scout;
} Bot;
TRP_DECLARE_STRUCT(Bot);

void bot_play(const trp_world *world, void *memory, trp_input *input);

#endif
