// A runner's jump. Its states are in charts/jump.chart.yaml, and what it does in them is here.
#ifndef TIPTOE_JUMP_H
#define TIPTOE_JUMP_H

#include "troupe/troupe.h"

typedef struct Jump {
    float speed;     // Metres per second upwards, at take-off.
    float cut_speed; // The most that is left of it once the key is let go.
    float gravity;   // The Body's, but for the hover.
    float hover_seconds;
    float early_seconds; // A press this long before landing still counts,
    float late_seconds;  // and so does one this long after leaving firm ground.
    trp_asset sound;
    trp_asset dust;

    bool held;
    trp_time wanted_until;
    trp_time allowed_until;
} Jump;
TRP_DECLARE_COMPONENT(Jump);

#endif
