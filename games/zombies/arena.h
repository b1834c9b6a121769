// Where the game is played: the stage, a level from a file, or a field of boxes for the horde. Each is built and baked
// once, and outlives the rounds that are played on it.
#ifndef ZOMBIES_ARENA_H
#define ZOMBIES_ARENA_H

#include "troupe/troupe.h"

// Zombies rise from the objects that are tagged Grave.
typedef struct Arena {
    trp_vec3 start; // Of the player.
    float abyss;    // Whoever falls below this height has left the level.

    float walker_radius; // These three are for the navmesh.
    float walker_height;
    float highest_step;

    trp_asset grave; // These are for arenas that are not laid out by hand.
    uint32_t grave_count;
    trp_asset box;
    float square_metres_per_box;
    float square_metres_per_zombie;
} Arena;
TRP_DECLARE_COMPONENT(Arena);

bool arena_load_stage(trp_world *world, trp_error *error);
bool arena_load_level(trp_world *world, const char *path, trp_error *error);
bool arena_make_field(trp_world *world, uint32_t zombies, trp_error *error);

#endif
