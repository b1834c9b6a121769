// Plays through the real window with real key and mouse events.
#include "support/program.h"
#include "support/window.h"
#include "zombies/gun.h"
#include "zombies/yard.h"

#include <stdlib.h>
#include <string.h>

static trp_vec3 start;
static uint64_t last_tick;
static bool went_right, went_up, fired_to_the_left, reloaded, went_back;

static void watch(void) {
    const Gun *gun = trp_get(world, the_player(), Gun);
    trp_vec3 moved = trp_vec3_sub(trp_position(world, the_player()), start);
    went_right |= moved.x > 0.5f;
    went_up |= moved.z < -0.5f;
    fired_to_the_left |=
        trp_held(world, 0, "fire") && gun->rounds < gun->capacity && trp_forward(world, the_player()).x < -0.9f;
    reloaded |= trp_pressed(world, 0, "reload") && trp_in_state(world, the_player(), "Reloading");
    went_back |= trp_tick_count(world) < last_tick;
    last_tick = trp_tick_count(world);
}

TEST(keys_and_the_mouse_move_aim_fire_reload_save_load_and_quit) {
    yard_open(NULL, 1, 1);
    start = trp_position(world, the_player());
    window_open("zombies");
    display_do("mousemove", "200", "350", "keydown", "w");
    window_wait(20);
    display_do("keyup", "w", "key", "F5", "keydown", "d", "mousedown", "1");
    window_wait(20);
    display_do("keyup", "d", "mouseup", "1", "key", "r");
    window_wait(20);
    display_do("key", "F9");
    window_wait(10);
    window_close(watch);
    assert_true(went_right && went_up && fired_to_the_left && reloaded && went_back);
}

// On a machine that has a sound card, this shows nothing.
TEST(having_no_sound_card_prints_no_errors) {
    program game;
    unsetenv("SDL_AUDIODRIVER");
    assert_int_equal(program_run(&game, "zombies", "--ticks", "1"), 0);
    assert_null(strstr(game.errors, "cannot find card"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(keys_and_the_mouse_move_aim_fire_reload_save_load_and_quit),
        cmocka_unit_test(having_no_sound_card_prints_no_errors),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
