// The clock: it turns frames of any length into a world's fixed ticks, and gives poses between the last two.
//
//     trp_clock_advance(clock, frame_seconds);
//     while (trp_clock_due(clock)) {
//         trp_clock_tick(clock, &input, 1);
//     }
//     draw(trp_clock_pose(clock, player));
#ifndef TROUPE_CLOCK_H
#define TROUPE_CLOCK_H

#include "troupe/world.h"

TRP_PUBLIC_BEGIN

typedef struct trp_clock trp_clock;

/// Returns NULL when out of memory. Destroy the clock before its world.
trp_clock *trp_clock_create(trp_world *world, trp_error *error);
void trp_clock_destroy(trp_clock *clock);

/// Lets real time pass. A frame counts for at most 0.1 s, so a slow machine slows the game and never falls behind.
void trp_clock_advance(trp_clock *clock, double seconds);

/// Whether a tick is waiting to be run.
bool trp_clock_due(const trp_clock *clock);

/// Runs one tick of the world, as trp_world_tick does.
void trp_clock_tick(trp_clock *clock, const trp_input *inputs, uint32_t player_count);

/// Counts a tick that is due as run, for when something else runs it or the game must wait for a peer.
void trp_clock_skip(trp_clock *clock);

void trp_clock_set_paused(trp_clock *clock, bool paused);
bool trp_clock_paused(const trp_clock *clock);

/// Makes one tick due, even while paused.
void trp_clock_step(trp_clock *clock);

/// 1 is real time, and 0.5 half speed. It is held to 0 to 100. Ticks keep their length, so results do not change.
void trp_clock_set_scale(trp_clock *clock, double scale);
double trp_clock_scale(const trp_clock *clock);

/// The moment to draw, in seconds of the world's time. It lies between the last two ticks.
double trp_clock_seconds(const trp_clock *clock);

/// An object's world pose at that moment.
trp_pose trp_clock_pose(const trp_clock *clock, trp_object object);

TRP_PUBLIC_END

#endif
