// One of the cars on your tail. Its Agent does the driving, and keeps it off the others.
#ifndef RACER_CAR_H
#define RACER_CAR_H

#include "troupe/troupe.h"

typedef struct Car {
    trp_object target; // From the Spawner.
    float speed;       // Metres per second, when it is close.
    float slack;       // Metres that it can fall behind before it speeds up,
    float eagerness;   // and how much it does for each metre more.
    float top_speed;
    float reach; // Metres from which it catches its target.
} Car;
TRP_DECLARE_COMPONENT(Car);

// None if there are no cars yet.
trp_object car_nearest(const trp_world *world, trp_object object);

#endif
