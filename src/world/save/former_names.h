// What a save calls the component types and routines that have been renamed or retired since.
//
// A save names a type as "Type", its tables as "Type.(data)" and so on, a routine as "Type.routine", and a routine's
// tables as that and "Type.routine.(free)".
#ifndef TRPI_WORLD_SAVE_FORMER_NAMES_H
#define TRPI_WORLD_SAVE_FORMER_NAMES_H

#include "world/save/format.h"

// Gives the save's tables and routines their present names. False when out of memory.
bool trpi_contents_rename(trp_world *world, trpi_save_contents *save);

// The same for the runs and the subscriptions, once the world's tables have been filled.
bool trpi_rows_rename(trp_world *world);

// Whether such a name starts with that of a retired type.
bool trpi_names_retired_type(const trp_world *world, const char *name);

#endif
