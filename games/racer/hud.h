#ifndef RACER_HUD_H
#define RACER_HUD_H

#include "troupe/troupe.h"

void hud_draw(trp_hud *hud, const trp_world *world);

#endif
