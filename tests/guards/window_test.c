// Plays through the real window with real key events.
#include "guards/lane.h"
#include "support/window.h"

#include "guards/heist.h"
#include "guards/thief.h"

static bool ran, threw, swung, dressed, undressed;

static void watch(void) {
    const Thief *thief = trp_get(world, the_thief(), Thief);
    bool is_crane = thief->look.clan.id == trp_name_of("Crane").id;
    ran |= trp_get(world, the_thief(), trp_body)->velocity.x < -5;
    threw |= thief->pebbles == 2;
    swung |= trp_pressed(world, 0, "strike");
    dressed |= is_crane;
    undressed |= thief->has_disguise && !is_crane;
}

TEST(the_keys_run_throw_strike_change_clothes_and_restart) {
    window_open("guards");
    display_do("keydown", "Shift_L", "keydown", "a");
    window_wait(120);
    display_do("keyup", "a", "keyup", "Shift_L", "key", "f", "key", "space", "key", "q");
    window_wait(20);
    display_do("key", "Return");
    window_wait(20);
    window_close(watch);
    assert_true(ran && threw && swung);
    assert_true(dressed && undressed);
    assert_true(trp_singleton(world, Heist)->began > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        village_test(the_keys_run_throw_strike_change_clothes_and_restart),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
