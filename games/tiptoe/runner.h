// Anyone in the race. A Player or a Rival beside it says where to run.
#ifndef TIPTOE_RUNNER_H
#define TIPTOE_RUNNER_H

#include "troupe/troupe.h"

typedef struct Runner {
    float speed;         // Metres per second.
    float acceleration;  // Metres per second squared.
    float turning_speed; // Radians per second.
    float abyss;         // The height at which a fall ends.
    trp_asset wail;
    trp_asset puff;

    trp_vec3 heading; // No longer than 1.
    trp_vec3 home;    // Its place at the start.
    bool held_back;
    int32_t place; // 0 until it has finished.
} Runner;
TRP_DECLARE_COMPONENT(Runner);

extern const trp_event_type runner_fell;

void runner_send_home(trp_world *world, trp_object runner);

// Steers its Runner by the keys.
typedef struct Player {
    trp_object focus; // What the camera follows. It stays at the height of the floor, through jumps and falls.
} Player;
TRP_DECLARE_COMPONENT(Player);

#endif
