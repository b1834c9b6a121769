// Changing a sandbox's files under its world.
#ifndef TESTS_RELOAD_CHANGE_H
#define TESTS_RELOAD_CHANGE_H

#include "files/sandbox.h"

// Writes a file and reloads it, and asserts that this works and reports nothing.
void change(sandbox *box, const char *name, const char *text);

// The same, for a file that must be refused and leave the world as it was. Returns the message.
const char *spoil(sandbox *box, const char *name, const char *text);

void run_for(sandbox *box, float seconds);

#endif
