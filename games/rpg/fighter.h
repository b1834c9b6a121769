// Auto-battle, for the companion and the monsters alike. A Fighter looks about, and charts/battle.chart.yaml acts on
// what it finds. Conditions only change what it finds and how fast it walks, so the battle knows nothing of them.
#ifndef RPG_FIGHTER_H
#define RPG_FIGHTER_H

#include "troupe/troupe.h"

typedef struct Fighter {
    trp_layers foes;
    float sight; // Metres, like the next.
    float reach;
    float speed; // Metres per second.
    float wind_up_seconds;
    float recovery_seconds;
    trp_object leader; // Whom it keeps near while it has no foe.

    int32_t holds; // While anything holds it, it sees nobody.
    float pace;    // Scales its speed.
    bool confused; // It takes its own side for its foes.

    trp_object foe;
} Fighter;
TRP_DECLARE_COMPONENT(Fighter);

// Raised on a fighter as its wind-up ends. What the blow does is up to whoever listens.
extern const trp_event_type fighter_struck;

// Whether it has a foe, and that is within its reach and `slack` metres more.
bool fighter_reaches(const trp_world *world, trp_object object, float slack);

#endif
