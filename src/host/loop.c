// The loop, with a window and without.
#include "host/run.h"
#include "troupe/cue.h"

#include <stdio.h>

static trp_world *world_of(const trpi_run *run) {
    return run->session->world;
}

static bool has_ticks_left(const trpi_run *run) {
    return run->settings.ticks < 0 || trp_tick_count(world_of(run)) < (uint64_t)run->settings.ticks;
}

static void tick(trpi_run *run) {
    trp_input inputs[TRP_MAX_PLAYERS];
    uint32_t player_count = run->controls ? trp_controls_take(run->controls, inputs) : 0;
    if (run->settings.bot) {
        inputs[0] = trp_session_ask_bot(run->session);
        player_count = player_count > 0 ? player_count : 1;
    }
    double began = trp_wall_seconds();
    if (run->settings.headless) {
        trp_world_tick(world_of(run), inputs, player_count);
    } else {
        trp_clock_tick(run->clock, inputs, player_count);
    }
    run->tick_seconds += trp_wall_seconds() - began;
    run->ticks_timed++;
}

static void draw_hud(trp_hud *hud, const trp_world *world, void *user) {
    const trpi_run *run = user;
    if (run->session->game->hud) {
        run->session->game->hud(hud, world);
    }
    if (trp_clock_paused(run->clock)) {
        trp_hud_tint(hud, (trp_color){10, 12, 20, 140});
        trp_hud_text(hud, (trp_hud_place){TRP_CENTER}, 56, (trp_color){255, 255, 255, 255}, "PAUSED");
    }
}

static bool open_view(trpi_run *run, trp_error *error) {
    trp_view_options options = {.title = run->session->game->name,
                                .hidden = run->settings.headless,
                                .crosshair = run->session->game->crosshair,
                                .hud = draw_hud,
                                .user = run};
    run->view = trp_view_create(world_of(run), &options, error);
    return run->view != NULL;
}

static void print_log_lines(trpi_run *run) {
    for (trp_cue cue; trp_cue_next(world_of(run), &run->cue_cursor, &cue);) {
        if (cue.type == &trp_printed) {
            fprintf(stderr, "%s\n", ((const trp_printed_line *)cue.data)->text);
        }
    }
}

static void play_headless(trpi_run *run) {
    while (has_ticks_left(run)) {
        tick(run);
        print_log_lines(run);
    }
}

static void toggle_pause(trpi_run *run) {
    trp_clock_set_paused(run->clock, !trp_clock_paused(run->clock));
    if (run->controls) {
        trp_controls_drop_taps(run->controls);
    }
}

static bool play_in_window(trpi_run *run, trp_error *error) {
    if (run->session->input_map.id) {
        run->controls = trp_controls_create(world_of(run), run->session->input_map, error);
    }
    if ((run->session->input_map.id && !run->controls) || !open_view(run, error)) {
        return false;
    }
    for (double last_frame = trp_wall_seconds(); has_ticks_left(run);) {
        trp_view_requests requests = trp_view_poll(run->view, run->controls);
        if (requests.quit) {
            break;
        }
        if (requests.pause) {
            toggle_pause(run);
        }
        double now = trp_wall_seconds();
        trp_clock_advance(run->clock, now - last_frame);
        last_frame = now;
        while (trp_clock_due(run->clock) && has_ticks_left(run)) {
            tick(run);
        }
        trp_view_draw(run->view, run->clock);
    }
    return true;
}

bool trpi_run_play(trpi_run *run, trp_error *error) {
    run->clock = trp_clock_create(world_of(run), error);
    bool played = run->clock != NULL;
    if (played && run->settings.headless) {
        play_headless(run);
    } else if (played) {
        played = play_in_window(run, error);
    }
    if (played && run->settings.screenshot[0]) {
        played = (run->view || open_view(run, error)) &&
                 trp_view_screenshot(run->view, run->clock, run->settings.screenshot, error);
    }
    trp_view_destroy(run->view);
    trp_controls_destroy(run->controls);
    trp_clock_destroy(run->clock);
    return played;
}
