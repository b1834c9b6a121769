// One of the games, set up in this process with no window. Any report fails the test.
#ifndef TESTS_SUPPORT_PLAYING_H
#define TESTS_SUPPORT_PLAYING_H

#include "support/stage.h"
#include "troupe/cue.h"
#include "troupe/host.h"

extern trp_session *session;

// Sets `session` and `world`. The assets are those in games/NAME/assets.
void playing_open(const trp_game *game, trp_session_options options);

// A test's tear-down.
int playing_close(void **state);

void run(uint32_t ticks);
void run_with(trp_input input, uint32_t ticks);
void run_bot(uint32_t ticks);

// Runs one tick with an action tapped.
void tap(const char *action);

// How many cues of a type there have been since the last call. `last` may be NULL.
uint32_t count_cues(const trp_event_type *type, trp_cue *last);

#endif
