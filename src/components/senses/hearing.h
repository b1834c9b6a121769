// Who is near enough to hear a noise. Every enabled Senses is a point in a collision space of the system's own.
//
// Game code may write to `hearing` at any time, unseen. So a noise looks as far as TRP_USUAL_HEARING reaches, and those
// that were keener than that at their last look are on a layer of their own, which it goes through whole.
#ifndef TRPI_COMPONENTS_SENSES_HEARING_H
#define TRPI_COMPONENTS_SENSES_HEARING_H

#include "troupe/senses.h"
#include "troupe/system.h"

extern const trp_system trpi_senses_system;

// Brings `keen` up to date, and puts the component in the space.
void trpi_ears_open(const trp_self *self);
void trpi_ears_close(const trp_self *self);

// Does the first again if `keen` is out of date.
void trpi_ears_adjust(const trp_self *self);

// The component's `moved`.
void trpi_ears_move(trp_world *world, const trp_object *objects, uint32_t count);

#endif
