// A game of racer with no window, and the means to stage one scene of it.
#ifndef TESTS_RACER_HIGHWAY_H
#define TESTS_RACER_HIGHWAY_H

#include "racer/bike.h"
#include "racer/game.h"
#include "racer/race.h"
#include "support/playing.h"

// The usual game, before its first tick.
int highway_open(void **state);

// The game after its first tick, with no cars, barriers or coins.
void highway_open_empty(Options options);

#define race_test(name) cmocka_unit_test_setup_teardown(name, highway_open, playing_close)
#define highway_test(name) cmocka_unit_test_teardown(name, playing_close)

trp_object the_bike(void);
trp_object the_rules(void);
Figures figures(void);

#define assert_in(object, name) assert_true(trp_in_state(world, (object), (name)))

// Runs with some actions held, and returns the bike's mean velocity: ride(60, "go", "left").
#define ride(ticks, ...) ride_with((ticks), (const char *const[]){__VA_ARGS__, NULL})
trp_vec3 ride_with(uint32_t ticks, const char *const *actions);

#endif
