// Plays through the real window with real key and mouse events, and then reads what happened from the recording.
#include "support/display.h"
#include "support/program.h"
#include "zombies/yard.h"

#include "zombies/gun.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

enum { BYTES_OF_A_QUIET_TICK = 6, BYTES_OF_A_BUSY_TICK = 40, MOST_POLLS = 6000 };

static const char *recording;

static long size_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

// The recording grows with every tick, so this keeps pace with the game however slow the machine is.
static void wait_for_growth(const char *path, long bytes) {
    long goal = size_of(path) + bytes;
    for (int polls = 0; size_of(path) < goal; polls++) {
        assert_true(polls < MOST_POLLS);
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
}

static void let_it_play(void) {
    wait_for_growth(recording, 20 * BYTES_OF_A_BUSY_TICK);
}

typedef struct happenings {
    float furthest_right, furthest_up;
    bool fired_to_the_left, reloaded, went_back;
} happenings;

static happenings read_recording(void) {
    yard_open(NULL, 1, 1);
    trp_vec3 start = trp_position(world, the_player());
    trp_error error;
    trp_replay *replay = trp_replay_open(recording, NULL, &error);
    happenings seen = {0};
    trp_input inputs[TRP_MAX_PLAYERS];
    uint32_t count;
    trp_replay_step step;
    for (uint64_t tick = 0; (step = trp_replay_next(replay, world, inputs, &count, &error)) == TRP_REPLAY_TICK;) {
        int32_t rounds = trp_get(world, the_player(), Gun)->rounds;
        seen.went_back |= trp_tick_count(world) < tick;
        trp_world_tick(world, inputs, count);
        tick = trp_tick_count(world);
        trp_vec3 moved = trp_vec3_sub(trp_position(world, the_player()), start);
        seen.furthest_right = trp_max(seen.furthest_right, moved.x);
        seen.furthest_up = trp_max(seen.furthest_up, -moved.z);
        seen.fired_to_the_left |=
            trp_get(world, the_player(), Gun)->rounds < rounds && trp_forward(world, the_player()).x < -0.9f;
        seen.reloaded |= trp_pressed(world, 0, "reload") && trp_in_state(world, the_player(), "Reloading");
    }
    assert_ok(step == TRP_REPLAY_END, &error);
    trp_replay_close(replay);
    return seen;
}

TEST(keys_and_the_mouse_move_aim_fire_reload_save_load_and_quit) {
    recording = scratch_path("window.replay");
    const char *screenshot = scratch_path("window.png");
    const char *quick_save = scratch_path("troupe/zombies/quick.save");
    setenv("XDG_DATA_HOME", scratch_path(""), 1);
    // The graphics driver keeps memory to the end, which would count as a leak.
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    program game;
    program_start(&game, "zombies", "--json", "--record", recording, "--screenshot", screenshot);
    wait_for_growth(recording, 20 * BYTES_OF_A_QUIET_TICK);

    display_do("search", "--sync", "--name", "zombies", "windowfocus", "--sync", "mousemove", "200", "350");
    display_do("keydown", "w");
    let_it_play();
    display_do("keyup", "w", "key", "F5", "keydown", "d", "mousedown", "1");
    wait_for_growth(quick_save, size_of(quick_save) > 0 ? 0 : 1);
    let_it_play();
    display_do("keyup", "d", "mouseup", "1", "key", "r");
    let_it_play();
    long before_load = size_of(recording);
    display_do("key", "F9");
    wait_for_growth(recording, before_load + size_of(quick_save) / 2 - size_of(recording));
    let_it_play();
    display_do("key", "Escape");
    assert_int_equal(program_wait(&game), 0);

    happenings seen = read_recording();
    assert_true(seen.furthest_up > 0.5f && seen.furthest_right > 0.5f);
    assert_true(seen.fired_to_the_left && seen.reloaded && seen.went_back);
    assert_int_equal(trp_world_hash(world), program_hash(&game));
    assert_true(size_of(screenshot) > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(keys_and_the_mouse_move_aim_fire_reload_save_load_and_quit),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
