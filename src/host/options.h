// A command line, read into described structs. Each field is an option.
#ifndef TRPI_HOST_OPTIONS_H
#define TRPI_HOST_OPTIONS_H

#include "troupe/fields.h"

#include <stdio.h>

// The options of one group as they were given, each as "--name=value" with a zero after it.
typedef struct trpi_option_record {
    char bytes[2 * TRP_MAX_STRUCT_BYTES];
    uint32_t size;
} trpi_option_record;

// `layout` may be NULL, for a group with no options.
typedef struct trpi_option_group {
    const trp_layout *layout;
    void *values;
    trpi_option_record *record; // May be NULL.
    const char *zero_if_bare;   // The name of a number whose value may be left out, or NULL.
} trpi_option_group;

// Takes "--name value" and "--name=value". Values that are not given stay as they are.
bool trpi_options_read(int argc, char **argv, const trpi_option_group *groups, size_t count, trp_error *error);

// Reads the options in the bytes of a record, which may come from a file.
bool trpi_options_read_record(const char *bytes, size_t size, const trpi_option_group *group, trp_error *error);

void trpi_options_explain(FILE *out, const trp_layout *layout);

#endif
