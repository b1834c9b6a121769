#include "zombies/yard.h"

#include "zombies/pickups.h"
#include "zombies/player.h"
#include "zombies/waves.h"

trp_session *session;
trp_world *world;

static uint64_t cue_cursor;

static void fail_on_report(void *user, const trp_error *error) {
    (void)user;
    fail_msg("%s", error->message);
}

void yard_open(const Options *options, uint64_t seed, uint32_t threads) {
    trp_error error;
    trp_session_options given = {seed, threads, SOURCE_FOLDER "/games/zombies/assets", options,
                                 .reporter = {fail_on_report}};
    session = trp_session_create(&zombies_game, &given, &error);
    assert_ok(session, &error);
    world = trp_session_world(session);
    cue_cursor = 0;
}

int yard_close(void **state) {
    (void)state;
    trp_session_destroy(session);
    session = NULL;
    return 0;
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

void run(uint32_t ticks) {
    run_with((trp_input){0}, ticks);
}

void run_with(trp_input input, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        trp_world_tick(world, &input, 1);
    }
}

void run_bot(uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        run_with(trp_session_ask_bot(session), 1);
    }
}

uint32_t count_cues(const trp_event_type *type, trp_cue *last) {
    uint32_t count = 0;
    for (trp_cue cue; trp_cue_next(world, &cue_cursor, &cue);) {
        count += cue.type == type;
        if (last && cue.type == type) {
            *last = cue;
        }
    }
    return count;
}
