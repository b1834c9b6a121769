// Plays through the real window with real key events.
#include "support/window.h"
#include "tiptoe/course.h"

static bool hovered, went_right, went_up;

static void watch(void) {
    hovered |= trp_in_state(world, the_player(), "Hovering");
    went_right |= trp_position(world, the_player()).x > 0.3f;
    went_up |= trp_position(world, the_player()).z < 2;
}

TEST(the_keys_jump_run_and_restart) {
    window_open("tiptoe");
    display_do("keydown", "space");
    window_wait(COUNTDOWN_TICKS);
    display_do("keyup", "space", "keydown", "w", "keydown", "d");
    window_wait(40);
    display_do("keyup", "w", "keyup", "d", "key", "Return");
    window_wait(20);
    window_close(watch);
    assert_true(hovered);
    assert_true(went_right && went_up);
    assert_int_equal(figures().rounds, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        race_test(the_keys_jump_run_and_restart),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
