#ifndef GAME_H
#define GAME_H

#include <troupe/troupe.h>

extern const trp_game game;

#endif
