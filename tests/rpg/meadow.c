#include "rpg/meadow.h"

#include "rpg/companion.h"
#include "rpg/fighter.h"
#include "rpg/player.h"
#include "rpg/quest.h"

#include <stdio.h>

enum { LONGEST_WAIT_TICKS = 1200 };

int meadow_open(void **state) {
    (void)state;
    playing_open(&rpg_game, (trp_session_options){.seed = 1, .threads = 1});
    return 0;
}

int meadow_open_quiet(void **state) {
    meadow_open(state);
    trp_set_enabled(world, trp_find_with(world, Quest), trp_machine, false);
    trp_set_active(world, the_companion(), false);
    run(1);
    return 0;
}

trp_object the_player(void) {
    return trp_find_with(world, Player);
}

trp_object the_companion(void) {
    return trp_find(world, "Companion");
}

Tally figures(void) {
    Tally counted;
    rpg_game.count(world, &counted);
    return counted;
}

trp_object add_monster(const char *kind, float x, float z) {
    return trp_factory_make(world, trp_asset_named("monsters.factory.yaml"), kind, &(trp_spawn_options){{x, 0, z}});
}

trp_object add_dummy(const char *kind, float x, float z) {
    trp_object dummy = add_monster(kind, x, z);
    trp_get(world, dummy, Fighter)->sight = 0;
    return dummy;
}

float wounds_of(trp_object object) {
    const trp_health *health = trp_get(world, object, trp_health);
    return health->max - health->current;
}

void hurt(trp_object object, float amount) {
    trp_damage(world, object, &(trp_hit){.amount = amount});
}

void slay(trp_object object) {
    hurt(object, 1e6f);
}

uint32_t run_until(trp_object object, const char *state) {
    uint32_t ticks = 0;
    for (; !trp_in_state(world, object, state); ticks++) {
        if (ticks == LONGEST_WAIT_TICKS) {
            fail_msg("%s never came to %s", trp_object_name(world, object), state);
        }
        run(1);
    }
    return ticks;
}

const char *bools_of(trp_object object, const char *const *names) {
    static char text[128];
    int length = 0;
    text[0] = '\0';
    for (; *names; names++) {
        if (trp_animator_bool(world, object, *names)) {
            length += snprintf(text + length, sizeof text - (size_t)length, "%s%s", length ? " " : "", *names);
        }
    }
    return text;
}
