// The player: the guard and the actions of charts/player.chart.yaml.
#ifndef RPG_PLAYER_H
#define RPG_PLAYER_H

#include "troupe/troupe.h"

typedef struct Player {
    float speed; // Metres per second, like the next.
    float speed_in_swing;
    float damage;
    float swing_seconds;
    float reach; // Metres, like the next.
    float shove;
    trp_layers foes;
    trp_asset slash;
    trp_asset swing_sound;
    trp_vec3 heading;
} Player;
TRP_DECLARE_COMPONENT(Player);

#endif
