// A 2D game: clear a field of monsters, with a companion who fights alone.
#ifndef RPG_GAME_H
#define RPG_GAME_H

#include "troupe/troupe.h"

extern const trp_game rpg_game;

#endif
