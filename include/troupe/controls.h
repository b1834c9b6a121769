// Controls: from keys, mouse buttons and gamepads to each player's trp_input, by an input map.
//
// A host reports what its devices do whenever they do it, and takes one input per player for each tick. Every press,
// release and command reaches exactly one tick, even a tap between two.
#ifndef TROUPE_CONTROLS_H
#define TROUPE_CONTROLS_H

#include "troupe/asset.h"
#include "troupe/input.h"

TRP_PUBLIC_BEGIN

/// From NAME.input.yaml. Loading one defines its actions and axes in the world.
extern const trp_asset_kind trp_input_map_kind;

typedef struct trp_controls trp_controls;

trp_controls *trp_controls_create(const trp_world *world, trp_asset input_map, trp_error *error);
void trp_controls_destroy(trp_controls *controls);

/// `key` is a USB HID usage, which is what SDL's scancodes are.
void trp_controls_key(trp_controls *controls, uint32_t key, bool down);

/// Buttons are 1 for left, 2 for middle and 3 for right.
void trp_controls_mouse_button(trp_controls *controls, uint32_t button, bool down);

/// The ray under the mouse, in world space.
void trp_controls_pointer(trp_controls *controls, trp_vec3 origin, trp_vec3 direction);

/// Pads count from 0. Buttons and axes are numbered as SDL's game controllers number them.
void trp_controls_pad_button(trp_controls *controls, uint32_t pad, uint32_t button, bool down);
void trp_controls_pad_axis(trp_controls *controls, uint32_t pad, uint32_t axis, float value);

/// Lets go of everything, for when the window loses focus.
void trp_controls_release_all(trp_controls *controls);

/// Writes the next tick's input for each of the map's players, and returns how many there are.
uint32_t trp_controls_take(trp_controls *controls, trp_input inputs[TRP_MAX_PLAYERS]);

TRP_PUBLIC_END

#endif
