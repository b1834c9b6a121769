// The Animator component: a chart whose states play keyframed or sprite clips, with cross-fades.
//
// Game code sets parameters and the chart picks the clip. A trigger that no transition uses expires.
#ifndef TROUPE_ANIMATOR_H
#define TROUPE_ANIMATOR_H

#include "troupe/asset.h"
#include "troupe/component.h"

TRP_PUBLIC_BEGIN

/// From NAME.animator.yaml.
extern const trp_asset_kind trp_animation_kind;

typedef struct trp_animator {
    trp_asset animation;
} trp_animator;
TRP_DECLARE_COMPONENT(trp_animator);

/// Each reports an object with no Animator and a parameter that it does not have, and returns false.
bool trp_animator_set_bool(trp_world *world, trp_object object, const char *parameter, bool value);
bool trp_animator_set_float(trp_world *world, trp_object object, const char *parameter, float value);
bool trp_animator_trigger(trp_world *world, trp_object object, const char *parameter);

/// The name of the state that is playing, or "".
const char *trp_animator_state(const trp_world *world, trp_object object);

enum { TRP_MAX_ANIMATED_PARTS = 128 };

/// What an animator does to its object's Visuals at one moment.
typedef struct trp_animator_look {
    int32_t frame; ///< Of a sprite, or -1 to leave that to the Visual.
    uint32_t count;
    const trp_name *parts;                    ///< None stands for the whole Visual.
    trp_pose offsets[TRP_MAX_ANIMATED_PARTS]; ///< From each part's rest, about its pivot.
} trp_animator_look;

/// For renderers: samples the clips at a moment from trp_clock_seconds. An object with no Animator has no offsets.
void trp_animator_sample(const trp_world *world, trp_object object, double seconds, trp_animator_look *look);

TRP_PUBLIC_END

#endif
