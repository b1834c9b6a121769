// What is written over the game: the wave, the score, health, rounds, the controls, and where unseen zombies are.
#include "hud.h"

#include "gun.h"
#include "player.h"
#include "score.h"
#include "waves.h"
#include "zombie.h"

static const trp_color PAPER = {244, 238, 224, 255};
static const trp_color FAINT = {244, 238, 224, 175};
static const trp_color GOLD = {255, 205, 96, 255};
static const trp_color BLOOD = {240, 78, 72, 255};
static const trp_color LEAF = {126, 217, 128, 255};
static const trp_color NIGHT = {18, 16, 38, 175};

// In points.
static const float MARGIN = 20;
static const float PADDING = 16;
static const trp_vec2 CARD = {250, 72};
static const trp_vec2 MARKER = {12, 12};

static const float BANNER_SECONDS = 2.2f;
static const float BITE_SECONDS = 0.5f;
static const float LOW_HEALTH = 0.3f;
static const uint32_t MOST_MARKED = 30; // Zombies. With more than that, they are easy to find.

// What one corner of the window says.
typedef struct Card {
    trp_anchor corner;
    const char *caption;
    int32_t figure;
    trp_color color;
    const char *note; // A format for `other`.
    int32_t other;
    float fill; // Of a bar, in the bottom corners.
} Card;

static void draw_card(trp_hud *hud, Card card) {
    bool right = card.corner == TRP_TOP_RIGHT || card.corner == TRP_BOTTOM_RIGHT;
    bool bottom = card.corner == TRP_BOTTOM_LEFT || card.corner == TRP_BOTTOM_RIGHT;
    trp_vec2 window = trp_hud_size(hud);
    float x = right ? window.x - MARGIN - CARD.x : MARGIN;
    float y = bottom ? window.y - MARGIN - CARD.y : MARGIN;
    float top = y + (bottom ? 10 : 16);
    trp_hud_panel(hud, (trp_hud_place){TRP_TOP_LEFT, x, y}, CARD, NIGHT);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_LEFT, x + PADDING, top}, 15, card.color, "%s", card.caption);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_LEFT, x + PADDING, top + 19}, 14, FAINT, card.note, card.other);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_RIGHT, x + CARD.x - PADDING - window.x, top - 1}, 32, PAPER, "%d",
                 card.figure);
    if (bottom) {
        trp_hud_bar(hud, (trp_hud_place){TRP_TOP_LEFT, x + PADDING, y + CARD.y - 20},
                    (trp_vec2){CARD.x - 2 * PADDING, 10}, card.color, card.fill);
    }
}

static void draw_progress(trp_hud *hud, const trp_world *world, const Score *score) {
    const Waves *waves = trp_singleton(world, Waves);
    if (waves) {
        draw_card(hud, (Card){TRP_TOP_LEFT, "WAVE", waves->wave, BLOOD, "%d walking", (int32_t)score->zombies});
        float banner = 3 * (1 - trp_seconds_since(world, waves->began) / BANNER_SECONDS);
        trp_hud_text(hud, (trp_hud_place){TRP_TOP, 0, 110}, 64, trp_color_fade(PAPER, banner), "WAVE %d", waves->wave);
    } else {
        draw_card(hud, (Card){TRP_TOP_LEFT, "HORDE", (int32_t)score->zombies, BLOOD, "walking"});
    }
    draw_card(hud,
              (Card){TRP_TOP_RIGHT, "SCORE", score->points, GOLD, "best %d", trp_singleton(world, Tally)->best_round});
}

static void draw_health(trp_hud *hud, const trp_health *health) {
    float fill = health->current / health->max;
    draw_card(hud, (Card){TRP_BOTTOM_LEFT, "HEALTH", trp_round_to_int(health->current),
                          fill > LOW_HEALTH ? LEAF : BLOOD, "of %d", trp_round_to_int(health->max), fill});
}

static void draw_gun(trp_hud *hud, const trp_world *world, trp_object player) {
    const Gun *gun = trp_get(world, player, Gun);
    Card card = {TRP_BOTTOM_RIGHT, "ROUNDS", gun->rounds, gun->rounds > 0 ? GOLD : BLOOD, "%d spare", gun->reserve};
    card.fill = (float)gun->rounds / (float)gun->capacity;
    if (trp_in_state(world, player, "Reloading")) {
        card.caption = "RELOADING";
        card.color = PAPER;
        card.fill = trp_time_in_state(world, player, "Reloading") / gun->reload_seconds;
    }
    draw_card(hud, card);
}

static void draw_controls(trp_hud *hud) {
    trp_hud_caption(hud, (trp_hud_place){TRP_BOTTOM, 0, -MARGIN}, 15, PAPER, NIGHT,
                    "WASD move   ·   Mouse aim and fire   ·   R reload   ·   P pause   ·   Enter restart");
}

// A dot at the edge of the window, towards each zombie that is beyond it.
static void draw_markers(trp_hud *hud, const trp_world *world) {
    trp_vec2 window = trp_hud_size(hud);
    TRP_EACH (query, world, Zombie) {
        trp_hud_place place;
        if (trp_living(world, query.object) &&
            trp_hud_place_at(hud, trp_clock_pose(trp_hud_clock(hud), query.object).position, &place)) {
            float beyond =
                trp_max(trp_abs(place.x) / (window.x / 2 - MARGIN / 2), trp_abs(place.y) / (window.y / 2 - MARGIN / 2));
            place = (trp_hud_place){TRP_CENTER, place.x / trp_max(beyond, 1), place.y / trp_max(beyond, 1)};
            trp_hud_panel(hud, place, MARKER, trp_color_fade(BLOOD, 10 * (beyond - 1)));
        }
    }
}

static void draw_game_over(trp_hud *hud, const Score *score) {
    trp_hud_tint(hud, NIGHT);
    trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, -130}, 72, BLOOD, "YOU DIED");
    trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, 90}, 30, GOLD, "%d points", score->points);
    trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, 136}, 20, PAPER, "Press Enter or Start to try again");
}

void hud_draw(trp_hud *hud, const trp_world *world) {
    const Score *score = trp_singleton(world, Score);
    trp_object player = trp_find_with(world, Player);
    const trp_health *health = trp_get(world, player, trp_health);
    if (score->last_bite > 0 && !health->invulnerable) {
        trp_hud_tint_edges(hud, trp_color_fade(BLOOD, 1 - trp_seconds_since(world, score->last_bite) / BITE_SECONDS));
    }
    if (score->zombies <= MOST_MARKED) {
        draw_markers(hud, world);
    }
    draw_progress(hud, world, score);
    draw_health(hud, health);
    draw_gun(hud, world, player);
    draw_controls(hud);
    if (score->game_over) {
        draw_game_over(hud, score);
    }
}
