// Plays through the real window with real key events.
#include "rpg/horn.h"
#include "rpg/meadow.h"
#include "support/window.h"

static bool went_right_and_up, swung, blew;

static void watch(void) {
    trp_vec3 position = trp_position(world, the_player());
    went_right_and_up |= position.x > 1 && position.z < -1;
    swung |= trp_in_state(world, the_player(), "Attack");
    blew |= trp_cooldown_left(world, &trp_get(world, the_player(), Horn)->breath) > 0;
}

TEST(the_keys_walk_strike_blow_the_horn_and_restart) {
    window_open("rpg");
    display_do("keydown", "w", "keydown", "d");
    window_wait(40);
    display_do("keyup", "w", "keyup", "d", "key", "space", "key", "q");
    window_wait(20);
    display_do("key", "Return");
    window_wait(20);
    window_close(watch);
    assert_true(went_right_and_up && swung && blew);
    assert_vec3_near(trp_position(world, the_player()), 0, 0, 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        quest_test(the_keys_walk_strike_blow_the_horn_and_restart),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
