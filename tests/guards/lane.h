// A game of guards with no window, and the means to stage one scene in the long lane that runs from west to east.
#ifndef TESTS_GUARDS_LANE_H
#define TESTS_GUARDS_LANE_H

#include "guards/game.h"
#include "support/playing.h"

enum {
    LOOK_TICKS = 6,                // Senses look this often.
    NOTICE_TICKS = LOOK_TICKS + 2, // The most that a new machine takes to act on what is in sight.
};

int open_village(void **state);
#define village_test(name) cmocka_unit_test_setup_teardown(name, open_village, playing_close)

// The village with nobody in it but the thief, who is out of sight of the lane.
int open_empty_village(void **state);
#define lane_test(name) cmocka_unit_test_setup_teardown(name, open_empty_village, playing_close)

// A place in the lane, by how far east it is.
trp_vec3 lane(float x);
float x_of(trp_object object);

// `kind` is guard, watchdog or villager. It faces east, and has no stops to patrol.
trp_object add(const char *kind, float x);
void add_stop(trp_object object, float x, float seconds);

// Keeps it where it is, whatever its state.
trp_object pin(trp_object object);

trp_object the_thief(void);
void put_thief(float x);
void hide_thief(void);

void make_noise(float x, float radius);
Figures figures(void);

#define assert_state(object, state) assert_string_equal(trp_current_state(world, (object)), (state))

// Runs until the object is in a state, and returns the ticks that took. Fails after `most`.
uint32_t run_until(trp_object object, const char *state, uint32_t most);

#endif
