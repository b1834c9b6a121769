// --inspect and --watch on a game's command line.
#include "support/game_checks.h"
#include "troupe/base.h"

TEST(an_inspected_game_keeps_to_real_time_and_ends_as_one_that_is_not) {
    program plain;
    program inspected;
    game_play(&plain, "guards", "--bot", "--ticks", "30");
    double began = trp_wall_seconds();
    assert_int_equal(
        program_run(&inspected, "guards", "--headless", "--json", "--inspect", "--watch", "--bot", "--ticks", "30"), 0);
    assert_true(trp_wall_seconds() - began >= 0.5);
    assert_contains(inspected.errors, "guards: the inspector is at http://127.0.0.1:");
    assert_true(program_hash(&plain) == program_hash(&inspected));
}

TEST(options_that_cannot_go_together_are_wrong_usage) {
    program result;
    assert_int_equal(program_run(&result, "guards", "--inspect=65536"), 2);
    assert_contains(result.errors, "--inspect must be at most 65535");
    assert_int_equal(program_run(&result, "guards", "--inspect", "--sync-test"), 2);
    assert_int_equal(program_run(&result, "guards", "--watch", "--record", scratch_path("watched.replay")), 2);
    assert_contains(result.errors, "--watch cannot go with --record");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_inspected_game_keeps_to_real_time_and_ends_as_one_that_is_not),
        cmocka_unit_test(options_that_cannot_go_together_are_wrong_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
