#include "support/playing.h"

#include <stdio.h>

enum { LONGEST_PATH = 512 };

trp_session *session;

static uint64_t cue_cursor;

static void fail_on_report(void *user, const trp_error *error) {
    (void)user;
    fail_msg("%s", error->message);
}

void playing_open(const trp_game *game, trp_session_options options) {
    char assets[LONGEST_PATH];
    snprintf(assets, sizeof assets, "%s/games/%s/assets", SOURCE_FOLDER, game->name);
    options.assets = assets;
    options.reporter = (trp_reporter){fail_on_report};
    trp_error error;
    session = trp_session_create(game, &options, &error);
    assert_ok(session, &error);
    world = trp_session_world(session);
    cue_cursor = 0;
}

int playing_close(void **state) {
    (void)state;
    trp_session_destroy(session);
    session = NULL;
    return 0;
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

void tap(const char *action) {
    trp_input input = {0};
    trp_input_tap(world, &input, action);
    run_with(input, 1);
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
