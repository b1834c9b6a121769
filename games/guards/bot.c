#include "bot.h"

#include "heist.h"
#include "thief.h"
#include "village.h"
#include "villager.h"

enum { TICKS_OF_PATIENCE = 600, METRES_LOOKED_AHEAD = 4 };

static const float SECONDS_AT_THE_END = 3;
static const float WAYPOINT_RADIUS = 0.4f; // Metres.

TRP_STRUCT(Bot, .fields = TRP_FIELDS(TRP_FIELD(Bot, night), TRP_FIELD(Bot, waypoint), TRP_FIELD(Bot, ticks_waited)));

// By a guard or a watchdog. The disguise takes care of most villagers.
static bool is_watched(const trp_world *world, trp_vec3 place) {
    TRP_EACH (watcher, world, trp_senses) {
        if (!trp_get(world, watcher.object, Villager) &&
            trp_senses_visibility(world, watcher.object, trp_vec3_add(place, TRP_UP)) != TRP_UNSEEN) {
            return true;
        }
    }
    return false;
}

static bool is_watched_ahead(const trp_world *world, trp_vec3 position, trp_vec3 waypoint) {
    for (int metres = 1; metres <= METRES_LOOKED_AHEAD; metres++) {
        if (is_watched(world, trp_vec3_move_towards(position, waypoint, (float)metres))) {
            return true;
        }
    }
    return false;
}

static bool is_chased(const trp_world *world, trp_object thief) {
    TRP_EACH (pursuer, world, trp_agent) {
        if (trp_same(((const trp_agent *)pursuer.data[0])->target, thief)) {
            return true;
        }
    }
    return false;
}

static void deal_with_guard(const trp_world *world, trp_object thief, trp_input *input) {
    trp_object guard = thief_guard_in_reach(world, thief);
    if (guard.index) {
        trp_input_tap(world, input, thief_is_behind(world, thief, guard) ? "hold_up" : "strike");
    }
}

// It waits while the way is watched, unless it has been noticed already or has waited too long.
static void follow_route(const trp_world *world, Bot *bot, trp_object thief, trp_input *input) {
    trp_vec3 position = trp_vec3_flat(trp_position(world, thief));
    trp_vec3 waypoint = trp_position(world, bot->waypoint);
    bool chased = is_chased(world, thief);
    if (trp_vec3_distance(position, waypoint) < WAYPOINT_RADIUS) {
        bot->waypoint = trp_next_sibling(world, bot->waypoint);
        bot->ticks_waited = 0;
    } else if (!chased && bot->ticks_waited < TICKS_OF_PATIENCE && !is_watched(world, position) &&
               is_watched_ahead(world, position, waypoint)) {
        bot->ticks_waited++;
        return;
    }
    trp_input_set_ground_axes(world, input, "move_x", "move_y", trp_vec3_direction(position, waypoint));
    if (chased) {
        trp_input_hold(world, input, "run");
    }
}

void bot_play(const trp_world *world, void *memory, trp_input *input) {
    Bot *bot = memory;
    const Heist *heist = trp_singleton(world, Heist);
    trp_object thief = trp_find_with(world, Thief);
    if (heist->outcome != UNDECIDED) {
        if (trp_seconds_since(world, heist->ended) >= SECONDS_AT_THE_END) {
            trp_input_tap(world, input, "restart");
        }
        return;
    }
    if (bot->night != heist->began || !bot->waypoint.index) {
        *bot = (Bot){heist->began, trp_first_child(world, trp_singleton(world, Village)->route)};
    }
    deal_with_guard(world, thief, input);
    follow_route(world, bot, thief, input);
}
