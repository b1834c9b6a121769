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

TRP_PUBLIC_END

#endif
