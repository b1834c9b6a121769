// What is written over the game: the party's health, gold, waves, news and the controls.
#include "hud.h"

#include "companion.h"
#include "gold.h"
#include "horn.h"
#include "player.h"
#include "quest.h"

static const trp_color PAPER = {255, 246, 224, 255};
static const trp_color FAINT = {255, 246, 224, 130};
static const trp_color INK = {42, 32, 56, 225};
static const trp_color GOLD = {255, 216, 74, 255};
static const trp_color RED = {240, 84, 84, 255};
static const trp_color VIOLET = {182, 130, 240, 255};

// In points.
static const float MARGIN = 14;
static const float PADDING = 14;
static const trp_vec2 CARD = {270, 62};
static const trp_vec2 HEALTH_BAR = {176, 14};
static const trp_vec2 KEY = {210, 32};
static const trp_vec2 BANNER = {560, 124};

static void draw_health(trp_hud *hud, const char *name, const trp_health *health, trp_color color, float y) {
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_LEFT, MARGIN + PADDING, y - 2}, 16, health->dead ? FAINT : PAPER, "%s",
                 name);
    trp_hud_bar(hud, (trp_hud_place){TRP_TOP_LEFT, MARGIN + CARD.x - PADDING - HEALTH_BAR.x, y}, HEALTH_BAR, color,
                health->current / health->max);
}

static void draw_party(trp_hud *hud, const trp_world *world, trp_object player) {
    trp_hud_panel(hud, (trp_hud_place){TRP_TOP_LEFT, MARGIN, MARGIN}, CARD, INK);
    draw_health(hud, "Knight", trp_get(world, player, trp_health), RED, MARGIN + 12);
    draw_health(hud, "Mage", trp_get(world, trp_find_with(world, Companion), trp_health), VIOLET, MARGIN + 36);
}

static void draw_progress(trp_hud *hud, const Quest *quest, const Purse *purse) {
    trp_hud_panel(hud, (trp_hud_place){TRP_TOP_RIGHT, -MARGIN, MARGIN}, CARD, INK);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_RIGHT, -MARGIN - PADDING, MARGIN + 8}, 24, GOLD, "%d gold", purse->gold);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_RIGHT, -MARGIN - PADDING, MARGIN + 37}, 15, PAPER,
                 "%u of %u waves cleared", quest->cleared, quest->waves.count);
}

// The panel of one control, in a row along the bottom. Returns the place for its text.
static trp_hud_place draw_key(trp_hud *hud, float slot) {
    float x = slot * (KEY.x + PADDING);
    trp_hud_panel(hud, (trp_hud_place){TRP_BOTTOM, x, -MARGIN}, KEY, INK);
    return (trp_hud_place){TRP_BOTTOM, x, -MARGIN - 7};
}

static void draw_controls(trp_hud *hud, const trp_world *world, trp_object player) {
    float breath = trp_cooldown_left(world, &trp_get(world, player, Horn)->breath);
    trp_hud_text(hud, draw_key(hud, -2), 16, PAPER, "WASD  ·  move");
    trp_hud_text(hud, draw_key(hud, -1), 16, PAPER, "Space  ·  strike");
    trp_hud_text(hud, draw_key(hud, 0), 16, purse_can_buy(world, player) ? GOLD : FAINT, "E  ·  potion, %d gold",
                 trp_get(world, player, Purse)->potion_price);
    if (breath > 0) {
        trp_hud_text(hud, draw_key(hud, 1), 16, FAINT, "Q  ·  war horn in %d s", trp_floor_to_int(breath) + 1);
    } else {
        trp_hud_text(hud, draw_key(hud, 1), 16, GOLD, "Q  ·  war horn");
    }
    trp_hud_text(hud, draw_key(hud, 2), 16, PAPER, "Enter  ·  start again");
}

static void draw_banner(trp_hud *hud, const char *title, trp_color color, const char *note) {
    trp_hud_panel(hud, (trp_hud_place){TRP_TOP, 0, 96}, BANNER, INK);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP, 0, 114}, 44, color, "%s", title);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP, 0, 178}, 18, PAPER, "%s", note);
}

static void draw_news(trp_hud *hud, const trp_world *world) {
    trp_object quest = trp_find_with(world, Quest);
    if (trp_in_state(world, quest, "Won")) {
        trp_hud_tint_edges(hud, trp_color_fade(GOLD, 0.6f));
        draw_banner(hud, "The field is clear!", GOLD, "Press Enter or Start to play again");
    } else if (trp_in_state(world, quest, "Lost")) {
        trp_hud_tint_edges(hud, INK);
        draw_banner(hud, "You have fallen", RED, "Press Enter or Start to try again");
    } else if (trp_in_state(world, quest, "Resting") && quest_wave(world)) {
        draw_banner(hud, quest_wave(world)->title, PAPER, quest_wave(world)->hint);
    }
}

void hud_draw(trp_hud *hud, const trp_world *world) {
    trp_object player = trp_find_with(world, Player);
    draw_news(hud, world);
    draw_party(hud, world, player);
    draw_progress(hud, trp_singleton(world, Quest), trp_get(world, player, Purse));
    draw_controls(hud, world, player);
}
