// What is written over the game: the round, the clock, who is how far, the countdown, the result and the controls.
#include "hud.h"

#include "runner.h"
#include "stage.h"

static const trp_color WHITE = {255, 255, 255, 255};
static const trp_color FAINT = {255, 255, 255, 200};
static const trp_color GOLD = {255, 214, 92, 255};
static const trp_color PLUM = {52, 30, 96, 190};

// In points.
static const float MARGIN = 24;
static const trp_vec2 CARD = {190, 80};
static const trp_vec2 TRACK = {380, 8};

static void draw_cards(trp_hud *hud, const Stage *stage, float seconds) {
    const float inset = MARGIN + 16;
    trp_hud_panel(hud, (trp_hud_place){TRP_TOP_LEFT, MARGIN, MARGIN}, CARD, PLUM);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_LEFT, inset, 34}, 28, WHITE, "ROUND %d", stage->round);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_LEFT, inset, 72}, 17, FAINT, "wins %d    falls %d", stage->wins,
                 stage->falls);

    trp_hud_panel(hud, (trp_hud_place){TRP_TOP_RIGHT, -MARGIN, MARGIN}, CARD, PLUM);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_RIGHT, -inset, 34}, 28, GOLD, "%.1f s", seconds);
    trp_hud_text(hud, (trp_hud_place){TRP_TOP_RIGHT, -inset, 72}, 17, FAINT,
                 stage->finishes > 0 ? "best %.1f s" : "no best yet", stage->best_seconds);
}

// A dot for each runner, on a line from the start to the finish. The player's is the large one.
static void draw_progress(trp_hud *hud, const trp_world *world, const Stage *stage) {
    const float middle = MARGIN + 22;
    trp_hud_panel(hud, (trp_hud_place){TRP_TOP, 0, MARGIN}, (trp_vec2){TRACK.x + 48, 44}, PLUM);
    trp_hud_panel(hud, (trp_hud_place){TRP_TOP, 0, middle - TRACK.y / 2}, TRACK, trp_color_fade(WHITE, 0.3f));
    float start = trp_position(world, stage->start).z;
    float finish = trp_position(world, stage->finish).z;
    TRP_EACH (query, world, Runner, trp_visual) {
        const trp_visual *visual = query.data[1];
        float progress = trp_clamp((trp_position(world, query.object).z - start) / (finish - start), 0, 1);
        float size = trp_get(world, query.object, Player) ? 28 : 16;
        trp_hud_panel(hud, (trp_hud_place){TRP_TOP, (progress - 0.5f) * TRACK.x, middle - size / 2},
                      (trp_vec2){size, size}, visual->color);
    }
}

static void draw_countdown(trp_hud *hud, float seconds_left) {
    trp_hud_panel(hud, (trp_hud_place){TRP_CENTER, 0, -150}, (trp_vec2){440, 170}, PLUM);
    trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, -180}, 84, GOLD, "%d", -trp_floor_to_int(-seconds_left));
    trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, -104}, 20, WHITE, "Most tiles are fake. Be first across.");
}

static void draw_result(trp_hud *hud, const Stage *stage, int32_t place) {
    static const char *const PLACES[] = {"YOU WIN!", "SECOND", "THIRD"};
    trp_hud_place headline = {TRP_CENTER, 0, -224};
    trp_hud_panel(hud, (trp_hud_place){TRP_CENTER, 0, -180}, (trp_vec2){520, 190}, PLUM);
    if (place <= (int32_t)TRP_COUNT(PLACES)) {
        trp_hud_text(hud, headline, 60, GOLD, "%s", PLACES[place - 1]);
    } else {
        trp_hud_text(hud, headline, 60, WHITE, "%dTH", place);
    }
    trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, -162}, 26, WHITE, "%.1f seconds", stage->seconds);
    trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, -118}, 18, FAINT, "Press Enter or Start for a new board");
}

void hud_draw(trp_hud *hud, const trp_world *world) {
    trp_object controller = trp_find_with(world, Stage);
    const Stage *stage = trp_get(world, controller, Stage);
    int32_t place = trp_get(world, trp_find_with(world, Player), Runner)->place;
    float racing = trp_time_in_state(world, controller, "Racing");
    draw_cards(hud, stage, place > 0 ? stage->seconds : racing);
    draw_progress(hud, world, stage);
    trp_hud_caption(hud, (trp_hud_place){TRP_BOTTOM, 0, -MARGIN}, 16, WHITE, PLUM,
                    "WASD run      Space jump, hold to hover      Enter new board      P pause");

    if (trp_in_state(world, controller, "Countdown")) {
        draw_countdown(hud, (float)stage->countdown_seconds - trp_time_in_state(world, controller, "Countdown"));
    } else if (place > 0) {
        draw_result(hud, stage, place);
    } else {
        trp_hud_text(hud, (trp_hud_place){TRP_CENTER, 0, -180}, 96, trp_color_fade(WHITE, 3 * (1 - racing)), "GO!");
    }
}
