// A small game that keeps every kind of state busy: routines in each sort of wait, subscriptions, lists, several of one
// type, names made as it runs, and objects and components that come and go.
#ifndef TESTS_SAVE_HIVE_H
#define TESTS_SAVE_HIVE_H

#include "support/test.h"
#include "troupe/troupe.h"

typedef struct Bee {
    int32_t stings;
    float height;
    trp_object friend;
    trp_list visits; // Of trp_name.
    char mood[8];
} Bee;
TRP_DECLARE_COMPONENT(Bee);

extern const trp_save_options HIVE;

// A world with the game's types and no objects. It keeps its reports to itself.
trp_world *hive_create(test_heap *heap, uint64_t seed);

// With `bodies`, the bees also fall and collide.
void hive_populate(trp_world *world, bool bodies);

// Runs ticks, and between them changes things as a host might, so that some work is left pending.
void hive_run(trp_world *world, uint32_t ticks);

// Destroys the world, and checks that it leaked nothing.
void hive_destroy(trp_world *world, test_heap *heap);

#endif
