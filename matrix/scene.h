// A scene that uses every part of the core, built without any file.
#ifndef MATRIX_SCENE_H
#define MATRIX_SCENE_H

#include "troupe/input.h"

bool scene_build(trp_world *world, int chasers, trp_error *error);

// What the player does at the world's next tick.
trp_input scene_input(const trp_world *world);

// Whether everything that the scene is meant to do has happened.
bool scene_was_lively(const trp_world *world, trp_error *error);

#endif
