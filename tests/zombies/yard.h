// A game of zombies with no window, and the means to stage one scene of it. Any report fails the test.
#ifndef TESTS_ZOMBIES_YARD_H
#define TESTS_ZOMBIES_YARD_H

#include "support/test.h"
#include "zombies/game.h"

extern trp_session *session;
extern trp_world *world;

void yard_open(const Options *options, uint64_t seed, uint32_t threads);
int yard_close(void **state);

// The stage after its first tick, with no waves, no pickups and no zombie.
int yard_open_quiet(void **state);
#define quiet_test(name) cmocka_unit_test_setup_teardown(name, yard_open_quiet, yard_close)
#define yard_test(name) cmocka_unit_test_teardown(name, yard_close)

trp_object the_player(void);
float health_of(trp_object object);
Figures figures(void);

// `kind` is walker, runner or brute. It is placed relative to the player, and faces them.
trp_object add_zombie(const char *kind, trp_vec3 offset);
void slay(trp_object object);

void run(uint32_t ticks);
void run_with(trp_input input, uint32_t ticks);
void run_bot(uint32_t ticks);

// How many cues of a type there have been since the last call.
uint32_t count_cues(const trp_event_type *type, trp_cue *last);

#endif
