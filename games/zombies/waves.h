// What brings the zombies: in waves, or as a horde that never thins.
#ifndef ZOMBIES_WAVES_H
#define ZOMBIES_WAVES_H

#include "troupe/troupe.h"

typedef struct Waves {
    trp_asset kinds;
    float zombies_per_wave; // Times the wave's number, with halves going to even.
    float safe_distance;    // Graves nearer to the player than this stay shut, if there are others.
    trp_asset sound;
    trp_asset dust;

    int32_t wave;
    trp_time began;
} Waves;
TRP_DECLARE_COMPONENT(Waves);

extern const trp_event_type wave_began;

typedef struct Horde {
    trp_asset kinds;
    float sight; // Metres, in place of each zombie's own.
    uint32_t size;
} Horde;
TRP_DECLARE_COMPONENT(Horde);

#endif
