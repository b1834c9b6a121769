// Making things from data: factories, and the Spawner and Lifetime components.
#ifndef TROUPE_FACTORY_H
#define TROUPE_FACTORY_H

#include "troupe/prefab.h"

TRP_PUBLIC_BEGIN

/// From NAME.factory.yaml: named products, each a prefab or a data record applied to one, with weights.
extern const trp_asset_kind trp_factory_kind;

/// Spawns the product of that name. Returns none on failure.
trp_object trp_factory_make(trp_world *world, trp_asset factory, const char *product, const trp_spawn_options *options);

/// Spawns a product drawn by weight, with the world's generator.
trp_object trp_factory_make_random(trp_world *world, trp_asset factory, const trp_spawn_options *options);

/// Destroys its object some time after it is enabled.
typedef struct trp_lifetime {
    float seconds;
} trp_lifetime;
TRP_DECLARE_COMPONENT(trp_lifetime);

TRP_PUBLIC_END

#endif
