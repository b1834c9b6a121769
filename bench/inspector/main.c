// A game with the inspector on and no page open, against the same game without.
#include "harness/bench.h"
#include "zombies/game.h"

#include <time.h>

enum { TURN_TICKS = 10 };

static const double TARGET = 1 / 1.05;

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static uint32_t ask_bot(void *session, uint64_t tick, trp_input inputs[TRP_MAX_PLAYERS]) {
    (void)tick;
    inputs[0] = trp_session_ask_bot(session);
    return 1;
}

static double play_a_turn(trp_session *session, trp_clock *clock, trp_inspector *inspector) {
    double began = processor_seconds();
    for (int tick = 0; tick < TURN_TICKS; tick++) {
        if (inspector) {
            trp_clock_step(clock);
            trp_inspector_frame(inspector, 0, NULL);
        } else {
            trp_input input = trp_session_ask_bot(session);
            trp_world_tick(trp_session_world(session), &input, 1);
        }
    }
    return processor_seconds() - began;
}

static void measure(bench *run, const char *name, uint32_t horde, int seconds) {
    trp_error error;
    trp_session_options options = {1, 1, SOURCE_FOLDER "/games/zombies/assets", &(Options){.horde = horde}};
    trp_session *plain = trp_session_create(&zombies_game, &options, &error);
    trp_session *watched = plain ? trp_session_create(&zombies_game, &options, &error) : NULL;
    trp_clock *clock = watched ? trp_clock_create(trp_session_world(watched), &error) : NULL;
    trp_inspector_options settings = {.input = ask_bot, .user = watched, .headless = true};
    trp_inspector *inspector =
        clock ? trp_inspector_create(trp_session_world(watched), clock, &settings, &error) : NULL;
    if (bench_check(run, inspector != NULL, "%s", inspector ? "" : error.message)) {
        bench_figure figure = {name, "us", .target = TARGET};
        double to_microseconds_a_tick = 1e6 / (seconds * TRP_DEFAULT_TICK_RATE);
        // Whichever side plays the same ticks second finds their branches predicted, so each goes first in turn.
        for (int tick = 0; tick < seconds * TRP_DEFAULT_TICK_RATE; tick += 2 * TURN_TICKS) {
            figure.ours += play_a_turn(watched, clock, inspector) * to_microseconds_a_tick;
            figure.peer += play_a_turn(plain, NULL, NULL) * to_microseconds_a_tick;
            figure.peer += play_a_turn(plain, NULL, NULL) * to_microseconds_a_tick;
            figure.ours += play_a_turn(watched, clock, inspector) * to_microseconds_a_tick;
        }
        bench_check(run, trp_world_hash(trp_session_world(plain)) == trp_world_hash(trp_session_world(watched)),
                    "the inspector changed the game");
        bench_report(run, figure);
        bench_note(run, "its history holds %zu MiB", trp_inspector_count(inspector).history_bytes >> 20);
    }
    trp_inspector_destroy(inspector);
    trp_clock_destroy(clock);
    trp_session_destroy(watched);
    trp_session_destroy(plain);
}

static void run_inspector(bench *run) {
    measure(run, "inspector", 1000, 120);
    measure(run, "inspector/small", 0, 600);
    measure(run, "inspector/horde", 100000, 20);
}

int main(int argc, char **argv) {
    const bench_row rows[] = {{"inspector", run_inspector}};
    return bench_main(argc, argv, rows, TRP_COUNT(rows));
}
