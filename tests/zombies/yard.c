#include "zombies/yard.h"

#include "zombies/pickups.h"
#include "zombies/player.h"
#include "zombies/waves.h"

void yard_open(const Options *options, uint64_t seed, uint32_t threads) {
    playing_open(&zombies_game, (trp_session_options){seed, threads, .game_options = options});
}

int yard_open_quiet(void **state) {
    (void)state;
    yard_open(NULL, 1, 1);
    trp_set_enabled(world, trp_find_with(world, Waves), Waves, false);
    trp_set_enabled(world, trp_find_with(world, Supplies), Supplies, false);
    run(1);
    return 0;
}

trp_object the_player(void) {
    return trp_find_with(world, Player);
}

float health_of(trp_object object) {
    return trp_get(world, object, trp_health)->current;
}

Figures figures(void) {
    Figures counted;
    zombies_game.count(world, &counted);
    return counted;
}

trp_object add_zombie(const char *kind, trp_vec3 offset) {
    trp_spawn_options options = {trp_vec3_add(trp_position(world, the_player()), offset),
                                 trp_quat_look(trp_vec3_scale(offset, -1), TRP_UP)};
    return trp_factory_make(world, trp_asset_named("zombies.factory.yaml"), kind, &options);
}

void slay(trp_object object) {
    trp_damage(world, object, &(trp_hit){.amount = 1000});
}
