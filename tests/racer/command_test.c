// The program, as scripts use it.
#include "support/game_checks.h"

static program result;

// A race takes 3,600 ticks, and the bot starts another 180 later.
TEST(the_bot_finishes_on_seeds_1_to_10_and_that_outlasts_its_restart) {
    for (size_t i = 0; i < TRP_COUNT(TEN_SEEDS); i++) {
        game_play(&result, "racer", "--bot", "--ticks", "3900", "--seed", TEN_SEEDS[i]);
        assert_true(program_figure(&result, "finished") && program_figure(&result, "turbos") >= 4);
        assert_near(program_figure(&result, "cars"), 100, 0);
    }
}

TEST(the_bot_finishes_with_the_other_turbos) {
    game_play(&result, "racer", "--bot", "--ticks", "3300", "--turbo", "held");
    assert_true(program_figure(&result, "finished"));
    game_play(&result, "racer", "--bot", "--ticks", "3300", "--turbo", "timed");
    assert_true(program_figure(&result, "finished"));
}

TEST(it_is_the_same_game_on_any_threads_rolled_back_replayed_or_loaded) {
    check_threads(&result, "racer", "--bot", "--ticks", "1200");
    check_sync_test_and_replay("racer", "--bot", "--seed", "3", "--ticks", "3600");
    check_save(0, 300, "racer", "--bot", "--turbo", "timed");
    check_save(777, 4000, "racer", "--bot");
}

TEST(log_prints_changes_of_state_to_standard_error) {
    assert_int_equal(program_run(&result, "racer", "--headless", "--bot", "--log", "--ticks", "700"), 0);
    assert_contains(result.errors, "Bike: Idle -> Move\n");
    assert_contains(result.errors, "Bike: Active -> Cooldown\n");
}

TEST(check_and_draw_chart_know_the_chart_that_is_written_in_c) {
    assert_int_equal(program_run(&result, "racer", "--check"), 0);
    assert_int_equal(program_run(&result, "racer", "--turbo", "timed", "--draw-chart", "bike"), 0);
    assert_contains(result.output, "turbo.timed_seconds");
    assert_int_equal(program_run(&result, "racer", "--draw-chart", "charts/race.chart.yaml"), 0);
    assert_contains(result.output, "Caught");
    assert_int_equal(program_run(&result, "racer", "--draw-chart", "prefabs/car.prefab.yaml"), 1);
    assert_contains(result.errors, "chart");
    assert_int_equal(program_run(&result, "racer", "--turbo", "nitro"), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bot_finishes_on_seeds_1_to_10_and_that_outlasts_its_restart),
        cmocka_unit_test(the_bot_finishes_with_the_other_turbos),
        cmocka_unit_test(it_is_the_same_game_on_any_threads_rolled_back_replayed_or_loaded),
        cmocka_unit_test(log_prints_changes_of_state_to_standard_error),
        cmocka_unit_test(check_and_draw_chart_know_the_chart_that_is_written_in_c),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
