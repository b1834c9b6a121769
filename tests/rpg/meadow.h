// The game in this process, and what its tests share. The player starts at the origin.
#ifndef TESTS_RPG_MEADOW_H
#define TESTS_RPG_MEADOW_H

#include "rpg/game.h"
#include "rpg/tally.h"
#include "support/playing.h"

#define quest_test(name) cmocka_unit_test_setup_teardown(name, meadow_open, playing_close)

// With no waves, and the companion switched off.
#define meadow_test(name) cmocka_unit_test_setup_teardown(name, meadow_open_quiet, playing_close)

int meadow_open(void **state);
int meadow_open_quiet(void **state);

trp_object the_player(void);
trp_object the_companion(void);
Tally figures(void);

trp_object add_monster(const char *kind, float x, float z);

// One that sees nobody, and so stands still.
trp_object add_dummy(const char *kind, float x, float z);

float wounds_of(trp_object object);
void hurt(trp_object object, float amount);
void slay(trp_object object);

// Returns the number of ticks until the object is in a state.
uint32_t run_until(trp_object object, const char *state);

// Of the animator bools, those that are true, with spaces between.
const char *bools_of(trp_object object, const char *const *names);

#endif
