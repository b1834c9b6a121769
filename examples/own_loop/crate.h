// A very small game, which sdl.c and raylib.c each run in a loop of their own: Space makes a crate jump.
#ifndef OWN_LOOP_CRATE_H
#define OWN_LOOP_CRATE_H

#include "troupe/troupe.h"

typedef struct Game {
    trp_world *world;
    trp_controls *controls;
    trp_clock *clock;
    trp_object crate;
    uint64_t cue_cursor;
} Game;

// Close it after a failure too.
bool game_open(Game *game, trp_error *error);
void game_close(Game *game);

// Runs the ticks that fall due in a frame of this length, and plays their cues.
void game_advance(Game *game, double seconds);

#endif
