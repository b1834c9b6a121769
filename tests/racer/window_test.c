// Plays through the real window with real key events.
#include "racer/highway.h"
#include "support/window.h"

static bool went_left, went_right, stopped;

static void watch(void) {
    bool turning = trp_in_state(world, the_bike(), "Turn");
    went_left |= turning && trp_position(world, the_bike()).x < -0.2f;
    went_right |= went_left && turning && trp_get(world, the_bike(), Bike)->side > 0;
    stopped |= trp_pressed(world, 0, "stop") && trp_in_state(world, the_bike(), "Idle");
}

TEST(the_keys_go_boost_turn_stop_and_restart) {
    window_open("racer");
    display_do("key", "shift", "key", "w", "keydown", "a");
    window_wait(20);
    display_do("keydown", "d");
    window_wait(10);
    display_do("keyup", "a", "keyup", "d", "key", "space");
    window_wait(10);
    display_do("key", "Return");
    window_wait(20);
    window_close(watch);
    assert_true(went_left && went_right && stopped);
    assert_int_equal(figures().turbos, 1);
    assert_in(the_rules(), "Waiting");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        race_test(the_keys_go_boost_turn_stop_and_restart),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
