// Printing a save as YAML.
#ifndef TRPI_FILES_SAVE_PRINT_H
#define TRPI_FILES_SAVE_PRINT_H

#include "base/map.h"
#include "files/yaml/printer.h"
#include "world/save/format.h"

typedef struct trpi_save_printer {
    trpi_printer yaml;
    trpi_save_contents save;
    trpi_map names, assets; // From an id to its place among the save's texts.
} trpi_save_printer;

// Prints one field of a row, as its name and its value. Does nothing if the table lacks either.
void trpi_print_saved_field(trpi_save_printer *out, const trpi_saved_table *table, uint32_t row, const char *name);

// A row that is a bare number or vector is printed as one.
void trpi_print_saved_row(trpi_save_printer *out, const trpi_saved_table *table, uint32_t row);

#endif
