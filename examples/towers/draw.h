// One player's side of the window, in SDL's own rectangles and lines.
#ifndef TOWERS_DRAW_H
#define TOWERS_DRAW_H

#include "rules.h"

#include <SDL.h>

enum {
    CELL_PIXELS = 48,
    MARGIN = 24,
    SIDE_WIDTH = COLUMNS * CELL_PIXELS + 2 * MARGIN,
    SIDE_HEIGHT = ROWS * CELL_PIXELS + 4 * MARGIN,
};

// Draws the world as this player's peer has it, into the renderer's viewport.
void draw_side(SDL_Renderer *renderer, const trp_world *world, uint32_t player);

// The cell under a pixel of a side. It may lie off the field.
Cell cell_at(int x, int y);

#endif
