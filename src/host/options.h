// A command line, read into described structs. Each field is an option.
#ifndef TRPI_HOST_OPTIONS_H
#define TRPI_HOST_OPTIONS_H

#include "troupe/fields.h"

#include <stdio.h>

// `layout` may be NULL, for a group with no options.
typedef struct trpi_option_group {
    const trp_layout *layout;
    void *values;
} trpi_option_group;

// Takes "--name value" and "--name=value". Values that are not given stay as they are.
bool trpi_options_read(int argc, char **argv, const trpi_option_group *groups, size_t count, trp_error *error);

void trpi_options_explain(FILE *out, const trp_layout *layout);

#endif
