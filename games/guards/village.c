#include "village.h"

TRP_COMPONENT(Village,
    .fields = TRP_FIELDS(TRP_FIELD(Village, walker_radius), TRP_FIELD(Village, walker_height),
                         TRP_FIELD(Village, highest_step), TRP_FIELD(Village, shrine), TRP_FIELD(Village, gate),
                         TRP_FIELD(Village, route)),
    .singleton = true);

bool village_build(trp_world *world, trp_error *error) {
    trp_asset prefab = trp_load(world, "village.prefab.yaml", error);
    if (!prefab.id || !trp_spawn(world, prefab, NULL).index) {
        return false;
    }
    const Village *village = trp_singleton(world, Village);
    trp_bake_options options = trp_bake_defaults();
    options.radius = village->walker_radius;
    options.height = village->walker_height;
    options.step = village->highest_step;
    return trp_navigation_bake(world, &options, error);
}
