#ifndef GUARDS_HUD_H
#define GUARDS_HUD_H

#include "troupe/troupe.h"

void hud_draw(trp_hud *hud, const trp_world *world);

#endif
