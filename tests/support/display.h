// An X server of the test's own, and real key and mouse events on it.
#ifndef TESTS_SUPPORT_DISPLAY_H
#define TESTS_SUPPORT_DISPLAY_H

// A group's set-up and tear-down. The first starts Xvfb with a screen of 1280 by 720, and points DISPLAY at it.
int display_open(void **state);
int display_close(void **state);

// Runs xdotool and waits for it: display_do("keydown", "w").
#define display_do(...) display_run((const char *const[]){"xdotool", __VA_ARGS__, NULL})
void display_run(const char *const *arguments);

#endif
