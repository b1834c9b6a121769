// Curves: keys of a vector over time, and the values between them.
#ifndef TRPI_COMPONENTS_ANIMATOR_CURVE_H
#define TRPI_COMPONENTS_ANIMATOR_CURVE_H

#include "base/arena.h"
#include "troupe/animator.h"

typedef struct trpi_knot {
    float seconds;
    trp_vec3 value;
    trp_vec3 slope;
} trpi_knot;

typedef struct trpi_curve {
    const trpi_knot *knots;
    uint32_t count; // 0 for no curve.
    trp_ease ease;
    float period; // 0 unless it loops. The knots then span exactly this.
} trpi_curve;

// Checks keys against their clip, and makes them a curve. A loop of angles leads back to its first key the short way.
bool trpi_curve_make(trpi_curve *curve, trp_keys keys, bool angles, trp_ease ease, const trp_clip *clip,
                     trpi_arena *arena, trp_error *error);

// `seconds` lies within the clip. With no curve it gives `rest`.
trp_vec3 trpi_curve_at(const trpi_curve *curve, float seconds, trp_vec3 rest);

#endif
