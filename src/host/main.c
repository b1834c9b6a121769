// Every game's command line.
#include "host/options.h"
#include "host/run.h"
#include "troupe/files.h"

enum { SUCCEEDED, FAILED, WRONG_USAGE };

// How long a run with no window lasts, unless it is told: two minutes of the game.
enum { HEADLESS_TICKS = 7200 };

static const trp_layout SETTINGS = TRP_LAYOUT_OF(trpi_settings,
    .defaults = &(const trpi_settings){.seed = 1, .ticks = -1},
    .fields = TRP_FIELDS(
        TRP_FIELD(trpi_settings, headless, .help = "Opens no window, and runs as fast as it can"),
        TRP_FIELD(trpi_settings, bot, .help = "Lets the game's own player press the keys"),
        TRP_FIELD(trpi_settings, seed, .help = "Seeds the world's random numbers; 1 if not given"),
        TRP_FIELD(trpi_settings, threads, .min = TRP_SOME(1), .max = TRP_SOME(TRP_MAX_WORKERS),
                  .help = "One for each processor if not given; the result is the same with any number"),
        TRP_FIELD(trpi_settings, ticks, .min = TRP_SOME(0), .help = "Stops at this tick; 7200 if not given and headless"),
        TRP_FIELD(trpi_settings, json, .help = "Prints the result as one JSON object"),
        TRP_FIELD(trpi_settings, screenshot, .help = "Saves the last frame as a PNG"),
        TRP_FIELD(trpi_settings, assets, .help = "Reads the game's files from another folder"),
        TRP_FIELD(trpi_settings, check, .help = "Checks all the game's files, and does not play"),
        TRP_FIELD(trpi_settings, help, .help = "Prints this")));

static void explain(const trp_game *game) {
    printf("Usage: %s [OPTION...]\n\n%s%s", game->name, game->about ? game->about : "", game->about ? "\n\n" : "");
    if (game->options) {
        trpi_options_explain(stdout, game->options);
        putchar('\n');
    }
    trpi_options_explain(stdout, &SETTINGS);
    puts("\nIn the window, P pauses, F1 shows the navmesh, routes and colliders, and Escape quits.");
}

static void print_report(void *game, const trp_error *error) {
    fprintf(stderr, "%s: %s\n", ((const trp_game *)game)->name, error->message);
}

static bool check_files(const trp_game *game, const trp_session_options *options, trp_error *error) {
    trp_session *session = trpi_session_open(game, options, error);
    if (!session) {
        return false;
    }
    trp_check_counts counts = trp_files_check(session->world, NULL, &(trp_reporter){print_report, (void *)game});
    trp_session_destroy(session);
    if (counts.failed > 0) {
        return trp_fail(error, TRP_ERROR_INPUT, "%u of %u files failed the check", counts.failed, counts.checked);
    }
    printf("%u files are sound\n", counts.checked);
    return true;
}

static bool play(const trp_game *game, const trp_session_options *options, trpi_run *run, trp_error *error) {
    trpi_settings *settings = &run->settings;
    if (!settings->headless && !trp_view_has_display()) {
        fprintf(stderr, "%s: there is no display, so the bot plays\n", game->name);
        settings->headless = settings->bot = true;
    }
    if (settings->headless && settings->ticks < 0) {
        settings->ticks = HEADLESS_TICKS;
    }
    run->session = trp_session_create(game, options, error);
    bool played = run->session && trpi_run_play(run, error) && trpi_run_print_result(run, error);
    trp_session_destroy(run->session);
    return played;
}

int trp_main(int argc, char **argv, const trp_game *game) {
    trp_error error = {TRP_OK};
    if (game->options && !trp_layout_check(game->options, &error)) {
        print_report((void *)game, &error);
        return FAILED;
    }
    trpi_run run = {0};
    trpi_any_struct game_options;
    trp_layout_reset(&SETTINGS, &run.settings);
    if (game->options) {
        trp_layout_reset(game->options, &game_options);
    }
    const trpi_option_group groups[] = {{game->options, &game_options}, {&SETTINGS, &run.settings}};
    if (!trpi_options_read(argc, argv, groups, TRP_COUNT(groups), &error)) {
        fprintf(stderr, "%s: %s\nTry '%s --help'.\n", game->name, error.message, game->name);
        return WRONG_USAGE;
    }
    if (run.settings.help) {
        explain(game);
        return SUCCEEDED;
    }
    trp_session_options options = {.seed = run.settings.seed,
                                   .threads = run.settings.threads,
                                   .assets = run.settings.assets[0] ? run.settings.assets : NULL,
                                   .game_options = game->options ? &game_options : NULL};
    if (!(run.settings.check ? check_files(game, &options, &error) : play(game, &options, &run, &error))) {
        print_report((void *)game, &error);
        return FAILED;
    }
    return SUCCEEDED;
}
