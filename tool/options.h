// Reads a command's options by a table.
#ifndef TOOL_OPTIONS_H
#define TOOL_OPTIONS_H

#include "commands.h"
#include "troupe/maths.h"

// One of the pointers is set, and says what the option takes. What is not given is left as it was.
typedef struct option {
    const char *name;  // Such as "--radius".
    const char *brief; // Such as "-o". May be NULL.
    bool *flag;
    const char **text;
    float *amount;        // A finite number, 0 or more.
    uint32_t *count;      // A whole number, 1 or more.
    const char *required; // What a text stands for, if it must be given: "the mesh to write".
} option;

// Takes `--name value` and `--name=value`, and exactly one argument that is no option. `options` ends with a zeroed
// row. Returns false, having said why, on wrong usage.
bool read_options(const command *self, int count, char **arguments, const option *options, const char **operand);

// Reads exactly `count` finite numbers, with blanks, commas or semicolons between them.
bool read_numbers(const char *text, float *numbers, int count);

#endif
