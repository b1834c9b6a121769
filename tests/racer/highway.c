#include "racer/highway.h"

int highway_open(void **state) {
    (void)state;
    playing_open(&racer_game, (trp_session_options){.seed = 1, .threads = 1});
    return 0;
}

void highway_open_empty(Options options) {
    playing_open(&racer_game, (trp_session_options){.threads = 1, .game_options = &options});
    const char *const spawners[] = {"Pack", "Barriers", "Coins"};
    for (size_t i = 0; i < TRP_COUNT(spawners); i++) {
        trp_destroy(world, trp_find(world, spawners[i]));
    }
    run(1);
}

trp_object the_bike(void) {
    return trp_singleton(world, Race)->bike;
}

trp_object the_rules(void) {
    return trp_find_with(world, Race);
}

Figures figures(void) {
    Figures counted;
    racer_game.count(world, &counted);
    return counted;
}

trp_vec3 ride_with(uint32_t ticks, const char *const *actions) {
    trp_input input = {0};
    for (; *actions; actions++) {
        trp_input_hold(world, &input, *actions);
    }
    trp_vec3 before = trp_position(world, the_bike());
    run_with(input, ticks);
    return trp_vec3_scale(trp_vec3_sub(trp_position(world, the_bike()), before), 60.0f / (float)ticks);
}
