// Every game's command line.
#include "host/run.h"
#include "troupe/files.h"
#include "troupe/machine.h"

#include <string.h>

enum { SUCCEEDED, FAILED, WRONG_USAGE };

// How long a run with no window lasts, unless it is told: two minutes of the game.
enum { HEADLESS_TICKS = 7200 };

static const trp_layout SETTINGS = TRP_LAYOUT_OF(trpi_settings,
    .defaults = &(const trpi_settings){.seed = 1, .ticks = -1, .inspect = -1},
    .fields = TRP_FIELDS(
        TRP_FIELD(trpi_settings, headless, .help = "Opens no window, and runs as fast as it can"),
        TRP_FIELD(trpi_settings, bot, .help = "Lets the game's own player press the keys"),
        TRP_FIELD(trpi_settings, seed, .help = "Seeds the world's random numbers; 1 if not given"),
        TRP_FIELD(trpi_settings, threads, .min = TRP_SOME(1), .max = TRP_SOME(TRP_MAX_WORKERS),
                  .help = "One for each processor if not given; the result is the same with any number"),
        TRP_FIELD(trpi_settings, ticks, .min = TRP_SOME(0), .help = "Stops at this tick; with no window and no replay, 7200 ticks on"),
        TRP_FIELD(trpi_settings, json, .help = "Prints the result as one JSON object"),
        TRP_FIELD(trpi_settings, screenshot, .help = "Saves the last frame as a PNG"),
        TRP_FIELD(trpi_settings, record, .help = "Writes the input to a file as it comes"),
        TRP_FIELD(trpi_settings, replay, .help = "Plays a recording, with its seed and options, and checks that it is true"),
        TRP_FIELD(trpi_settings, save, .help = "Saves the game at the end"),
        TRP_FIELD(trpi_settings, load, .help = "Starts from a save; give the options that it was made with"),
        TRP_FIELD(trpi_settings, sync_test, .help = "Rolls back and compares on every tick, and loads saves now and then"),
        TRP_FIELD(trpi_settings, inspect, .min = TRP_SOME(0), .max = TRP_SOME(UINT16_MAX),
                  .help = "Serves the inspector, on port N if that is given, and prints its address"),
        TRP_FIELD(trpi_settings, watch, .help = "Reloads prefabs, charts and data records as they are saved"),
        TRP_FIELD(trpi_settings, assets, .help = "Reads the game's files from another folder"),
        TRP_FIELD(trpi_settings, check, .help = "Checks all the game's files, and does not play"),
        TRP_FIELD(trpi_settings, schema, .help = "Prints the JSON Schema of a kind of file, such as prefab, and does not play"),
        TRP_FIELD(trpi_settings, draw_chart, .help = "Prints a chart, by its name or its file, in Mermaid, and does not play"),
        TRP_FIELD(trpi_settings, help, .help = "Prints this")));

static void explain(const trp_game *game) {
    printf("Usage: %s [OPTION...]\n\n%s%s", game->name, game->about ? game->about : "", game->about ? "\n\n" : "");
    if (game->options) {
        trpi_options_explain(stdout, game->options);
        putchar('\n');
    }
    trpi_options_explain(stdout, &SETTINGS);
    puts("\nIn the window, P pauses, F1 shows the navmesh, routes and colliders, F5 saves, F9 loads and Escape quits.");
}

static void print_report(void *game, const trp_error *error) {
    fprintf(stderr, "%s: %s\n", ((const trp_game *)game)->name, error->message);
}

trp_session_options trpi_run_session_options(const trpi_run *run) {
    return (trp_session_options){.seed = run->settings.seed,
                                 .threads = run->settings.threads,
                                 .assets = run->settings.assets[0] ? run->settings.assets : NULL,
                                 .game_options = run->game->options ? &run->game_options : NULL};
}

static bool check_files(const trpi_run *run, trp_error *error) {
    trp_session_options options = trpi_run_session_options(run);
    trp_session *session = trpi_session_open(run->game, &options, error);
    if (!session) {
        return false;
    }
    trp_check_counts counts = trp_files_check(session->world, NULL, &(trp_reporter){print_report, (void *)run->game});
    trp_session_destroy(session);
    if (counts.failed > 0) {
        return trp_fail(error, TRP_ERROR_INPUT, "%u of %u files failed the check", counts.failed, counts.checked);
    }
    printf("%u files are sound\n", counts.checked);
    return true;
}

static bool print_schema(const trpi_run *run, trp_error *error) {
    trp_session_options options = trpi_run_session_options(run);
    trp_session *session = trpi_session_open(run->game, &options, error);
    bool printed = session && trp_schema_print(session->world, run->settings.schema, stdout, error);
    trp_session_destroy(session);
    return printed;
}

static bool draw_chart(const trpi_run *run, trp_error *error) {
    trp_session_options options = trpi_run_session_options(run);
    trp_session *session = trpi_session_open(run->game, &options, error);
    if (!session) {
        return false;
    }
    const char *name = run->settings.draw_chart;
    trp_asset asset = trp_asset_named(name);
    asset = trp_asset_kind_of(session->world, asset) ? asset : trp_load(session->world, name, error);
    char *text = asset.id && trp_asset_expect(session->world, asset, &trp_chart_kind, error)
                     ? trp_chart_draw(trp_chart_of(session->world, asset), TRP_DIAGRAM_MERMAID, NULL, error)
                     : NULL;
    trp_session_destroy(session);
    if (!text) {
        return false;
    }
    fputs(text, stdout);
    trp_free(NULL, text, strlen(text) + 1, 1);
    return true;
}

static bool play(trpi_run *run, trp_error *error) {
    trpi_settings *settings = &run->settings;
    const trp_game *game = run->game;
    trp_verdict verdict = !settings->replay[0] || trpi_run_open_replay(run, error) ? TRP_PLAY : TRP_REFUSED;
    if (verdict == TRP_PLAY && game->before_play) {
        verdict = game->before_play(&run->game_options, settings->seed, error);
    }
    if (verdict != TRP_PLAY) {
        trp_replay_close(run->replay);
        return verdict == TRP_DONE;
    }
    if (!settings->headless && !trp_view_has_display()) {
        fprintf(stderr, "%s: there is no display, so the %s\n", run->game->name,
                settings->replay[0] ? "replay runs unseen" : "bot plays");
        settings->headless = settings->bot = true;
    }
    trp_session_options options = trpi_run_session_options(run);
    run->session = trp_session_create(run->game, &options, error);
    bool played = run->session && trpi_run_begin_keeping(run, error);
    if (played && settings->headless && settings->ticks < 0 && !run->replay && !trpi_run_is_attended(run)) {
        settings->ticks = (int64_t)trp_tick_count(run->session->world) + HEADLESS_TICKS;
    }
    played = trpi_run_end_keeping(run, played && trpi_run_play(run, error), error) && trpi_run_print_result(run, error);
    trp_session_destroy(run->session);
    return played;
}

static bool carry_out(trpi_run *run, trp_error *error) {
    if (run->settings.schema[0]) {
        return print_schema(run, error);
    }
    if (run->settings.draw_chart[0]) {
        return draw_chart(run, error);
    }
    return run->settings.check ? check_files(run, error) : play(run, error);
}

static bool read_command_line(trpi_run *run, int argc, char **argv, trp_error *error) {
    const trpi_settings *settings = &run->settings;
    trp_layout_reset(&SETTINGS, &run->settings);
    if (run->game->options) {
        trp_layout_reset(run->game->options, &run->game_options);
    }
    const trpi_option_group groups[] = {{run->game->options, &run->game_options, &run->game_options_given},
                                        {&SETTINGS, &run->settings, .zero_if_bare = "inspect"}};
    return trpi_options_read(argc, argv, groups, TRP_COUNT(groups), error) &&
           (!settings->replay[0] || !(settings->load[0] || settings->record[0]) ||
            trp_fail(error, TRP_ERROR_USAGE, "--replay cannot go with --load or --record")) &&
           (!settings->watch || !(settings->replay[0] || settings->record[0]) ||
            trp_fail(error, TRP_ERROR_USAGE,
                     "--watch cannot go with --record or --replay: no recording holds files")) &&
           (!settings->sync_test || !trpi_run_is_attended(run) ||
            trp_fail(error, TRP_ERROR_USAGE, "--sync-test cannot go with --inspect or --watch"));
}

int trp_main(int argc, char **argv, const trp_game *game) {
    trp_error error = {TRP_OK};
    trpi_run run = {.game = game};
    bool sound = !game->options || trp_layout_check(game->options, &error);
    if (sound && !(read_command_line(&run, argc, argv, &error) && trpi_run_check_paths(&run, &error))) {
        fprintf(stderr, "%s: %s\nTry '%s --help'.\n", game->name, error.message, game->name);
        return WRONG_USAGE;
    }
    if (sound && run.settings.help) {
        explain(game);
    } else if (!sound || !carry_out(&run, &error)) {
        print_report((void *)game, &error);
        return FAILED;
    }
    return SUCCEEDED;
}
