// The program, as scripts use it.
#include "support/game_checks.h"

static program result;

TEST(the_bot_wins_for_at_least_8_of_10_seeds) {
    int wins = 0;
    for (size_t i = 0; i < TRP_COUNT(TEN_SEEDS) && wins < 8; i++) {
        game_play(&result, "guards", "--bot", "--ticks", "10800", "--seed", TEN_SEEDS[i]);
        wins += program_figure(&result, "won") > 0;
    }
    assert_int_equal(wins, 8);
}

TEST(the_hash_does_not_depend_on_the_number_of_threads) {
    check_threads(&result, "guards", "--bot", "--ticks", "5400", "--seed", "2");
    assert_true(program_figure(&result, "alerts") > 0);
}

TEST(the_game_passes_the_sync_test_and_replays_to_the_same_hash) {
    check_sync_test_and_replay("guards", "--bot", "--seed", "4", "--ticks", "3600");
}

TEST(a_save_goes_on_in_a_new_process_as_if_it_had_never_stopped) {
    check_save(0, 600, "guards", "--bot");
    check_save(1530, 4000, "guards", "--bot", "--seed", "4");
}

TEST(all_its_files_pass_the_check) {
    assert_int_equal(program_run(&result, "guards", "--check"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bot_wins_for_at_least_8_of_10_seeds),
        cmocka_unit_test(the_hash_does_not_depend_on_the_number_of_threads),
        cmocka_unit_test(the_game_passes_the_sync_test_and_replays_to_the_same_hash),
        cmocka_unit_test(a_save_goes_on_in_a_new_process_as_if_it_had_never_stopped),
        cmocka_unit_test(all_its_files_pass_the_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
