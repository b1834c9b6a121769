// A game of zombies with no window, and the means to stage one scene of it. Any report fails the test.
#ifndef TESTS_ZOMBIES_YARD_H
#define TESTS_ZOMBIES_YARD_H

#include "support/playing.h"
#include "zombies/game.h"

void yard_open(const Options *options, uint64_t seed, uint32_t threads);

// The stage after its first tick, with no waves, no pickups and no zombie.
int yard_open_quiet(void **state);
#define quiet_test(name) cmocka_unit_test_setup_teardown(name, yard_open_quiet, playing_close)
#define yard_test(name) cmocka_unit_test_teardown(name, playing_close)

trp_object the_player(void);
float health_of(trp_object object);
Figures figures(void);

// `kind` is walker, runner or brute. It is placed relative to the player, and faces them.
trp_object add_zombie(const char *kind, trp_vec3 offset);
void slay(trp_object object);

#endif
