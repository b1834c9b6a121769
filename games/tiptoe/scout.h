// Finding a way across by what has been revealed. The rivals and the bot all think like this, and none sees a secret.
#ifndef TIPTOE_SCOUT_H
#define TIPTOE_SCOUT_H

#include "grid.h"

typedef struct Scout {
    trp_vec2 dither; // The least and the most seconds that it waits for someone else to try a tile.
    float whim;      // How much toll a hunch about an untried tile can outweigh.
    trp_vec3 spot;   // Where it likes to stand, from a tile's middle, so that several fit.

    trp_random random;
    Cell from;
    Cell to;
    trp_time dares_at;
} Scout;
TRP_DECLARE_STRUCT(Scout);

// Where a runner should head now.
trp_vec3 scout_steer(Scout *scout, const trp_world *world, trp_object runner);

// Steers its Runner by its own wits.
typedef struct Rival {
    Scout scout;
} Rival;
TRP_DECLARE_COMPONENT(Rival);

#endif
