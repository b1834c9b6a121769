// The state keeps layers as numbers, and a save says what each was named.
#ifndef TRPI_WORLD_SAVE_LAYERS_H
#define TRPI_WORLD_SAVE_LAYERS_H

#include "world/save/format.h"

// Gives each of the save's layers a number of its own in the world: that of its name, or else one that is left.
// Returns whether any number has changed.
bool trpi_layers_match(const trp_world *world, const trpi_saved_texts *saved, uint8_t numbers[TRP_MAX_LAYERS]);

// Reports those whose names the world lacks.
void trpi_layers_report_gone(const trp_world *world, const trpi_saved_texts *saved,
                             const uint8_t numbers[TRP_MAX_LAYERS]);

#endif
