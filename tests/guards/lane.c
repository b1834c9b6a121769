#include "guards/lane.h"

#include "guards/thief.h"

#include <stdio.h>
#include <string.h>

static const float LANE_Z = 9.8f;
static const trp_vec3 HIDING_PLACE = {-14, 0, -24};

int open_village(void **state) {
    (void)state;
    playing_open(&guards_game, (trp_session_options){.seed = 1, .threads = 1});
    return 0;
}

int open_empty_village(void **state) {
    open_village(state);
    trp_destroy(world, trp_find(world, "/Guards"));
    trp_destroy(world, trp_find(world, "/Villagers"));
    hide_thief();
    run(1);
    return 0;
}

trp_vec3 lane(float x) {
    return (trp_vec3){x, 0, LANE_Z};
}

float x_of(trp_object object) {
    return trp_position(world, object).x;
}

trp_object add(const char *kind, float x) {
    char file[64];
    snprintf(file, sizeof file, "prefabs/%s.prefab.yaml", kind);
    return trp_spawn(world, trp_asset_named(file),
                     &(trp_spawn_options){lane(x), trp_quat_from_axis(TRP_UP, TRP_PI / 2)});
}

void add_stop(trp_object object, float x, float seconds) {
    *trp_list_push(world, &trp_get(world, object, trp_patrol)->stops, trp_stop) = (trp_stop){lane(x), seconds};
}

trp_object pin(trp_object object) {
    trp_get(world, object, trp_agent)->stopped = true;
    trp_get(world, object, trp_agent)->turning_speed = 0;
    return object;
}

trp_object the_thief(void) {
    return trp_find_with(world, Thief);
}

void put_thief(float x) {
    trp_set_position(world, the_thief(), lane(x));
}

void hide_thief(void) {
    trp_set_position(world, the_thief(), HIDING_PLACE);
}

void make_noise(float x, float radius) {
    trp_make_noise(world, &(trp_noise){lane(x), radius});
}

Figures figures(void) {
    Figures counted;
    guards_game.count(world, &counted);
    return counted;
}

uint32_t run_until(trp_object object, const char *state, uint32_t most) {
    uint32_t ticks = 0;
    for (; ticks < most && strcmp(trp_current_state(world, object), state) != 0; ticks++) {
        run(1);
    }
    assert_state(object, state);
    return ticks;
}
