// The view: a window that draws a world, plays its cues and shows a HUD. It reads the world and never writes it.
//
// It is made of public calls only, so a game that has its own renderer loses nothing by leaving it out. With no sound
// device it plays silently.
#ifndef TROUPE_VIEW_H
#define TROUPE_VIEW_H

#include "troupe/clock.h"
#include "troupe/controls.h"

TRP_PUBLIC_BEGIN

typedef struct trp_view trp_view;

/// What a game draws its HUD on. Lengths are in points: the window is 720 of them high.
typedef struct trp_hud trp_hud;

typedef struct trp_view_options {
    const char *title;
    uint32_t width, height; ///< In pixels. 0 for 1280 by 720.
    bool hidden;            ///< Draws for screenshots only, and needs no display.
    void (*hud)(trp_hud *hud, const trp_world *world, void *user);
    void *user;
} trp_view_options;

/// Whether a window could be seen by anyone.
bool trp_view_has_display(void);

/// Returns NULL on failure. Destroy the view before its world.
trp_view *trp_view_create(const trp_world *world, const trp_view_options *options, trp_error *error);
void trp_view_destroy(trp_view *view);

/// What the player asked of the program itself, rather than of the game.
typedef struct trp_view_requests {
    bool quit;  ///< The window was closed, or Escape pressed.
    bool pause; ///< P: to pause, or to go on.
} trp_view_requests;

/// Passes what the keys, the mouse and the gamepads have done to `controls`, which may be NULL.
trp_view_requests trp_view_poll(trp_view *view, trp_controls *controls);

/// Plays new cues and draws a frame, with poses from the clock. F1 adds the world's debug lines.
void trp_view_draw(trp_view *view, const trp_clock *clock);

/// Draws a frame and saves it as a PNG.
bool trp_view_screenshot(trp_view *view, const trp_clock *clock, const char *path, trp_error *error);

typedef enum trp_anchor {
    TRP_TOP_LEFT,
    TRP_TOP,
    TRP_TOP_RIGHT,
    TRP_LEFT,
    TRP_CENTER,
    TRP_RIGHT_SIDE,
    TRP_BOTTOM_LEFT,
    TRP_BOTTOM,
    TRP_BOTTOM_RIGHT,
} trp_anchor;

/// Where something goes: its own anchor point lies `x` to the right of the window's and `y` below it.
typedef struct trp_hud_place {
    trp_anchor anchor;
    float x, y;
} trp_hud_place;

void trp_hud_text(trp_hud *hud, trp_hud_place place, float size, trp_color color, const char *format, ...)
    TRP_PRINTF(5);

/// A rectangle with rounded corners.
void trp_hud_panel(trp_hud *hud, trp_hud_place place, trp_vec2 size, trp_color color);

/// `fill` runs from 0 to 1.
void trp_hud_bar(trp_hud *hud, trp_hud_place place, trp_vec2 size, trp_color color, float fill);

/// Covers the whole window with a colour, to dim or flash it.
void trp_hud_tint(trp_hud *hud, trp_color color);

TRP_PUBLIC_END

#endif
