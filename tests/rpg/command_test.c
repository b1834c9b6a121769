// The program, as scripts use it.
#include "support/game_checks.h"

static program result;

TEST(the_bot_wins_on_at_least_8_of_seeds_1_to_10_and_that_outlasts_its_restart) {
    int wins = 0;
    for (size_t i = 0; i < TRP_COUNT(TEN_SEEDS); i++) {
        game_play(&result, "rpg", "--bot", "--ticks", "10800", "--seed", TEN_SEEDS[i]);
        wins += program_figure(&result, "won") && program_figure(&result, "kills") > 30;
        assert_true(program_figure(&result, "gold") > 0);
    }
    assert_in_range(wins, 8, 10);
}

TEST(it_is_the_same_game_on_any_threads_rolled_back_replayed_or_loaded) {
    check_threads(&result, "rpg", "--bot", "--ticks", "6000");
    check_sync_test_and_replay("rpg", "--bot", "--seed", "3", "--ticks", "3600");
    check_save(0, 600, "rpg", "--bot");
    check_save(4560, 5000, "rpg", "--bot", "--seed", "2"); // Among the dragons.
}

TEST(its_files_pass_the_check) {
    assert_int_equal(program_run(&result, "rpg", "--check"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bot_wins_on_at_least_8_of_seeds_1_to_10_and_that_outlasts_its_restart),
        cmocka_unit_test(it_is_the_same_game_on_any_threads_rolled_back_replayed_or_loaded),
        cmocka_unit_test(its_files_pass_the_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
