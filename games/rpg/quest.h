// One attempt at the field: its waves, and the guards and actions of charts/quest.chart.yaml.
#ifndef RPG_QUEST_H
#define RPG_QUEST_H

#include "troupe/troupe.h"

typedef struct Wave {
    char title[32];
    char hint[80];
    uint32_t slimes, orcs, dragons;
} Wave;

typedef struct Quest {
    trp_list waves;     // Of Wave.
    trp_asset monsters; // A factory.
    float rest_seconds;
    float safe_distance; // Metres from the player, within which no monster appears.
    trp_asset smoke;
    trp_asset wave_sound, victory_sound;
    uint32_t cleared; // Waves.
} Quest;
TRP_DECLARE_COMPONENT(Quest);

extern const trp_event_type wave_cleared, quest_won;

// The one that is being fought, or is coming. NULL after the last.
const Wave *quest_wave(const trp_world *world);

#endif
