// A game of tiptoe with no window, and the means to stage one scene of it.
#ifndef TESTS_TIPTOE_COURSE_H
#define TESTS_TIPTOE_COURSE_H

#include "support/playing.h"
#include "tiptoe/game.h"
#include "tiptoe/grid.h"
#include "tiptoe/runner.h"
#include "tiptoe/tile_stage.h"

enum { COUNTDOWN_TICKS = 180 };

// The usual game, before its first tick.
int course_open(void **state);

// The race has just begun, and there are no rivals.
int course_open_alone(void **state);

#define race_test(name) cmocka_unit_test_setup_teardown(name, course_open, playing_close)
#define solo_test(name) cmocka_unit_test_setup_teardown(name, course_open_alone, playing_close)

trp_object the_player(void);
trp_object the_stage(void);
Figures figures(void);

// The first tile of a kind, from a row on.
trp_object find_tile(bool real, int32_t row);
Tile *tile_of(trp_object tile);

// Puts something a little over a point, and runs until it has come down.
void drop_on(trp_object object, trp_vec3 point);

trp_input holding(const char *action);
trp_input heading(trp_vec3 direction);

#endif
