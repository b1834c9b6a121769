// The objects that both sides make: four components with 48 bytes in all, alone or as a tree with three children.
#ifndef BENCH_OBJECTS_WORK_H
#define BENCH_OBJECTS_WORK_H

#include "troupe/base.h"

TRP_PUBLIC_BEGIN

enum { CHILDREN = 3, GET_PASSES = 5 };

typedef struct Motion {
    float x, y, z;
} Motion;

typedef struct Vitals {
    float life, most, armour;
} Vitals;

typedef struct Weapon {
    float damage, range, delay;
} Weapon;

typedef struct Brain {
    float fear, anger, hunger;
} Brain;

typedef struct workload {
    uint32_t count;
    bool trees;
    const uint32_t *order; // The numbers below `count`, shuffled.
    double check;          // What the last side to run added up or counted, for the row to test.
    uint64_t bytes;        // What troupe's world held.
} workload;

// EnTT's sides. Each returns the seconds that the timed part took.
double entt_spawn(workload *work);
double entt_destroy(workload *work);
double entt_get(workload *work);

TRP_PUBLIC_END

#endif
