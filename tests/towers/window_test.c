#include "support/display.h"
#include "support/program.h"
#include "support/test.h"

#include <string.h>

static void click(const char *x, const char *y) {
    display_do("search", "--sync", "--name", "towers: wave", "windowfocus", "--sync", "mousemove", "--window", "%1", x,
               y);
    display_do("click", "1");
}

TEST(a_click_on_each_side_builds_for_that_player_in_both_worlds) {
    program game;
    program_start(&game, "towers");
    click("200", "100");
    click("900", "100");
    click("900", "400");
    display_do("key", "Escape");
    assert_int_equal(program_wait(&game), 0);
    assert_contains(game.output, "gold 40 and 30");
    size_t half = strlen(game.output) / 2;
    assert_memory_equal(game.output, game.output + half, half);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_on_each_side_builds_for_that_player_in_both_worlds),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
