// What is written over the game: the wave, the score, health, rounds and the controls.
#include "hud.h"

#include "gun.h"
#include "player.h"
#include "score.h"
#include "waves.h"

static const trp_color PAPER = {244, 238, 224, 255};
static const trp_color FAINT = {244, 238, 224, 165};
static const trp_color GOLD = {255, 205, 96, 255};
static const trp_color BLOOD = {236, 76, 72, 255};
static const trp_color LEAF = {126, 217, 128, 255};
static const trp_color NIGHT = {14, 16, 28, 170};

static const float MARGIN = 28; // Points.
static const float BANNER_SECONDS = 2.2f;
static const float BITE_SECONDS = 0.35f;

static trp_color faded(trp_color color, float strength) {
    return trp_color_lerp((trp_color){color.r, color.g, color.b, 0}, color, strength);
}

static float seconds_since(const trp_world *world, trp_time moment) {
    return trp_time_to_seconds(trp_now(world) - moment);
}

static void draw_progress(trp_hud *hud, const trp_world *world) {
    const Score *score = trp_singleton(world, Score);
    const Waves *waves = trp_singleton(world, Waves);
    if (waves) {
        trp_hud_text(hud, (trp_hud_place){TRP_TOP_LEFT, MARGIN, 20}, 34, PAPER, "WAVE %d", waves->wave);
        float banner = 3 * (1 - seconds_since(world, waves->began) / BANNER_SECONDS);
        trp_hud_text(hud, (trp_hud_place){TRP_TOP, 0, 120}, 64, faded(BLOOD, banner), "WAVE %d", waves->wave);
    } else {
        trp_hud_text(hud, (trp_hud_place){TRP_TOP_LEFT, MARGIN, 20}, 34, PAPER, "HORDE");
    }
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_LEFT, MARGIN, 62}, 18, FAINT, "%u walking", score->zombies);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_RIGHT, -MARGIN, 20}, 34, GOLD, "%d", score->points);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_RIGHT, -MARGIN, 62}, 18, FAINT, "best %d",
                 trp_singleton(world, Tally)->best_round);
}

static void draw_health(trp_hud *hud, const trp_world *world, trp_object player) {
    const trp_health *health = trp_get(world, player, trp_health);
    float fill = health->current / health->max;
    trp_hud_text(hud, (trp_hud_place){TRP_BOTTOM_LEFT, MARGIN, -48}, 30, PAPER, "%.0f", health->current);
    trp_hud_bar(hud, (trp_hud_place){TRP_BOTTOM_LEFT, MARGIN, -MARGIN}, (trp_vec2){220, 14}, fill > 0.3f ? LEAF : BLOOD,
                fill);
}

static void draw_gun(trp_hud *hud, const trp_world *world, trp_object player) {
    const Gun *gun = trp_get(world, player, Gun);
    bool reloading = trp_in_state(world, player, "Reloading");
    float fill = reloading ? trp_time_in_state(world, player, "Reloading") / gun->reload_seconds
                           : (float)gun->rounds / (float)gun->capacity;
    trp_hud_place above = {TRP_BOTTOM_RIGHT, -MARGIN, -48};
    if (reloading) {
        trp_hud_text(hud, above, 30, FAINT, "reloading");
    } else {
        trp_hud_text(hud, above, 30, gun->rounds > 0 ? PAPER : BLOOD, "%d / %d", gun->rounds, gun->reserve);
    }
    trp_hud_bar(hud, (trp_hud_place){TRP_BOTTOM_RIGHT, -MARGIN, -MARGIN}, (trp_vec2){220, 14}, reloading ? FAINT : GOLD,
                fill);
}

static void draw_game_over(trp_hud *hud, const Score *score) {
    trp_hud_tint(hud, NIGHT);
    trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, -70}, 72, BLOOD, "YOU DIED");
    trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, 4}, 30, GOLD, "%d points", score->points);
    trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, 60}, 20, PAPER, "Press Enter or Start to try again");
}

void hud_draw(trp_hud *hud, const trp_world *world) {
    const Score *score = trp_singleton(world, Score);
    trp_object player = trp_find_with(world, Player);
    if (score->last_bite > 0 && !trp_get(world, player, trp_health)->invulnerable) {
        trp_hud_tint(hud, faded(BLOOD, 0.3f * (1 - seconds_since(world, score->last_bite) / BITE_SECONDS)));
    }
    draw_progress(hud, world);
    draw_health(hud, world, player);
    draw_gun(hud, world, player);
    trp_hud_text(hud, (trp_hud_place){TRP_BOTTOM, 0, -24}, 15, FAINT,
                 "WASD move     Mouse aim and fire     R reload     P pause     Enter restart");
    if (score->game_over) {
        draw_game_over(hud, score);
    }
}
