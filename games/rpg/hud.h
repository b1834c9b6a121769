// What is written over the game: health, the wave, gold, the controls and the end.
#ifndef RPG_HUD_H
#define RPG_HUD_H

#include "troupe/troupe.h"

void hud_draw(trp_hud *hud, const trp_world *world);

#endif
