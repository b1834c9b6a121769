#ifndef TIPTOE_HUD_H
#define TIPTOE_HUD_H

#include "troupe/troupe.h"

void hud_draw(trp_hud *hud, const trp_world *world);

#endif
