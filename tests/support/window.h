// Playing one of the games through its real window, on the display of display.h. The test follows the program in
// `world`, by way of a recording, so it does not depend on the machine's speed.
#ifndef TESTS_SUPPORT_WINDOW_H
#define TESTS_SUPPORT_WINDOW_H

#include "support/display.h"

#include <stdint.h>

// Starts the program, and returns once it is ticking and has the keyboard. The same game must be freshly open in
// `world`, with seed 1.
void window_open(const char *game);

// Lets at least this many ticks pass, and leaves `world` as the program's is by then.
void window_wait(uint32_t ticks);

// Quits with Escape. Then plays the whole recording in `world`, and calls `watch` after each tick. The two must end
// with one hash, and the program must have saved a screenshot.
void window_close(void (*watch)(void));

#endif
