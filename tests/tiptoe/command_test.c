// The program, as scripts use it.
#include "support/game_checks.h"

#include <string.h>

static program result;

TEST(the_bot_finishes_on_seeds_1_to_10_and_that_outlasts_its_restarts) {
    for (size_t i = 0; i < TRP_COUNT(TEN_SEEDS); i++) {
        game_play(&result, "tiptoe", "--bot", "--ticks", "10800", "--seed", TEN_SEEDS[i]);
        assert_true(program_figure(&result, "finished") && program_figure(&result, "rounds") > 1);
        assert_true(program_figure(&result, "falls") > 0 && program_figure(&result, "revealed") > 10);
    }
}

TEST(the_bot_finishes_on_boards_of_other_shapes) {
    const char *const shapes[][2] = {{"1", "1"}, {"12", "1"}, {"1", "9"}, {"6", "2"}, {"5", "12"}};
    for (size_t i = 0; i < TRP_COUNT(shapes); i++) {
        game_play(&result, "tiptoe", "--bot", "--ticks", "4000", "--rows", shapes[i][0], "--columns", shapes[i][1]);
        assert_true(program_figure(&result, "finished"));
    }
    game_play(&result, "tiptoe", "--bot", "--ticks", "400", "--rows", "200", "--columns", "20", "--method", "span");
    assert_true(program_figure(&result, "objects") > 4000);
}

TEST(it_is_the_same_game_on_any_threads_rolled_back_replayed_or_loaded) {
    check_threads(&result, "tiptoe", "--bot", "--ticks", "3600");
    check_sync_test_and_replay("tiptoe", "--bot", "--seed", "3", "--ticks", "3600");
    check_save(0, 600, "tiptoe", "--bot");
    check_save(777, 3000, "tiptoe", "--bot", "--rows", "6", "--real", "12");
}

TEST(print_board_prints_boards_with_an_empty_line_between_and_needs_no_assets) {
    program_run(&result, "tiptoe", "--print-board", "--rows", "2", "--columns", "1", "--count", "3", "--assets",
                scratch_path("nowhere"));
    assert_int_equal(result.status, 0);
    assert_string_equal(result.errors, "");
    assert_string_equal(result.output, "#\n#\n\n#\n#\n\n#\n#\n");

    program other;
    program_run(&result, "tiptoe", "--print-board", "--real", "30", "--seed", "5");
    program_run(&other, "tiptoe", "--print-board", "--real", "30", "--seed", "6");
    assert_int_equal(strlen(result.output), 10 * sizeof "#....");
    assert_string_not_equal(result.output, other.output);
    int real = 0;
    for (const char *tile = result.output; *tile; tile++) {
        real += *tile == '#';
    }
    assert_int_equal(real, 30);
}

TEST(an_impossible_number_is_refused_with_the_range_whether_printing_or_playing) {
    const char *const modes[] = {"--print-board", "--headless"};
    for (size_t i = 0; i < TRP_COUNT(modes); i++) {
        assert_int_equal(program_run(&result, "tiptoe", modes[i], "--real", "38"), 1);
        assert_contains(result.errors, "10 to 37");
        assert_string_equal(result.output, "");
    }
    assert_int_equal(program_run(&result, "tiptoe", "--print-board", "--method", "spam"), 2);
    assert_int_equal(program_run(&result, "tiptoe", "--check"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bot_finishes_on_seeds_1_to_10_and_that_outlasts_its_restarts),
        cmocka_unit_test(the_bot_finishes_on_boards_of_other_shapes),
        cmocka_unit_test(it_is_the_same_game_on_any_threads_rolled_back_replayed_or_loaded),
        cmocka_unit_test(print_board_prints_boards_with_an_empty_line_between_and_needs_no_assets),
        cmocka_unit_test(an_impossible_number_is_refused_with_the_range_whether_printing_or_playing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
