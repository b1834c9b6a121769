#include "support/window.h"

#include "support/program.h"
#include "support/stage.h"
#include "troupe/input.h"
#include "troupe/replay.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

enum { FIRST_TICKS = 10, MOST_POLLS = 1200, POLL_NANOSECONDS = 50000000, BYTES_OF_A_BLANK_PICTURE = 10000 };

static program running;
static trp_snapshot beginning;

// Plays what has been recorded so far, from the beginning. `watch` may be NULL.
static trp_replay_step catch_up(void (*watch)(void)) {
    trp_error error;
    assert_ok(trp_world_restore(world, &beginning, &error), &error);
    trp_replay *replay = trp_replay_open(scratch_path("window.replay"), NULL, NULL);
    if (!replay) {
        return TRP_REPLAY_CUT_SHORT;
    }
    trp_input inputs[TRP_MAX_PLAYERS];
    uint32_t count;
    trp_replay_step step;
    while ((step = trp_replay_next(replay, world, inputs, &count, &error)) == TRP_REPLAY_TICK) {
        trp_world_tick(world, inputs, count);
        if (watch) {
            watch();
        }
    }
    trp_replay_close(replay);
    assert_ok(step != TRP_REPLAY_FAILED, &error);
    return step;
}

static void assert_still_running(void) {
    siginfo_t ending = {0};
    waitid(P_PID, running.id, &ending, WEXITED | WNOHANG | WNOWAIT);
    if (ending.si_pid != 0) {
        program_wait(&running);
        fail_msg("the game ended early, with status %d: %s", running.status, running.errors);
    }
}

void window_wait(uint32_t ticks) {
    catch_up(NULL);
    uint64_t goal = trp_tick_count(world) + ticks;
    for (int polls = 0; trp_tick_count(world) < goal; polls++) {
        assert_true(polls < MOST_POLLS);
        assert_still_running();
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        catch_up(NULL);
    }
}

void window_open(const char *game) {
    trp_error error;
    assert_ok(trp_world_snapshot(world, &beginning, &error), &error);
    setenv("XDG_DATA_HOME", scratch_path(""), 1);
    program_start(&running, game, "--json", "--record", scratch_path("window.replay"), "--screenshot",
                  scratch_path("window.png"));
    window_wait(FIRST_TICKS);
    display_do("search", "--sync", "--name", game, "windowfocus", "--sync");
}

void window_close(void (*watch)(void)) {
    display_do("key", "Escape");
    assert_int_equal(program_wait(&running), 0);
    struct stat picture;
    assert_true(stat(scratch_path("window.png"), &picture) == 0 && picture.st_size > BYTES_OF_A_BLANK_PICTURE);
    assert_int_equal(catch_up(watch), TRP_REPLAY_END);
    assert_int_equal(trp_world_hash(world), program_hash(&running));
    trp_snapshot_free(&beginning);
}
