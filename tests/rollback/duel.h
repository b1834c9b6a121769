// A small game for two, in which every input matters: each steers a runner, and drops sparks by command or by a tap.
#ifndef TESTS_ROLLBACK_DUEL_H
#define TESTS_ROLLBACK_DUEL_H

#include "support/test.h"
#include "troupe/rollback.h"

enum { DUEL_PLAYERS = 2 };

typedef struct Runner {
    uint32_t player;
    int32_t drops;
    int32_t steps;
} Runner;
TRP_DECLARE_COMPONENT(Runner);

// Mistakes that the game can be told to make.
extern bool duel_counts_in_a_static;
extern uint64_t duel_stumbles_at_tick;

trp_world *duel_create(void);

// What a player truly does at a tick.
trp_input duel_input(uint32_t player, uint64_t tick);

// Runs the next tick with both players' true input.
void duel_tick(trp_world *world);

// The hash of a duel that was never rolled back.
uint64_t duel_hash_at(uint64_t tick);

#endif
