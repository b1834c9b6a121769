#include "support/test.h"
#include "tiptoe/board.h"

#include <math.h>
#include <string.h>

typedef struct survey {
    int32_t real;
    bool full_row;
    uint64_t tiles; // A bit for each of the last 64.
} survey;

// Draws a board and checks, tile by tile, that each row is one run that shares a column with the one before.
static survey draw(BoardPlan plan, uint64_t seed) {
    trp_random random = trp_random_seeded(seed);
    trp_error error;
    Board board;
    assert_ok(board_draw(&board, &plan, &random, NULL, &error), &error);
    survey found = {0};
    for (int32_t row = 0; row < plan.rows; row++) {
        int32_t runs = 0;
        int32_t real = 0;
        bool joined = row == 0;
        for (int32_t column = 0; column < plan.columns; column++) {
            bool here = board_is_real(&board, row, column);
            real += here;
            runs += here && (column == 0 || !board_is_real(&board, row, column - 1));
            joined |= here && row > 0 && board_is_real(&board, row - 1, column);
            found.tiles = found.tiles << 1 | here;
        }
        assert_true(runs == 1 && joined && (row > 0 || real == 1));
        found.real += real;
        found.full_row |= real == plan.columns;
    }
    board_free(&board);
    return found;
}

static int32_t most_real(int32_t rows, int32_t columns) {
    return columns < 3 ? rows : 1 + (rows - 1) * (columns - 1);
}

static void check_route(int32_t rows, int32_t columns, int32_t real, uint64_t seed) {
    survey found = draw((BoardPlan){rows, columns, real}, seed);
    assert_int_equal(found.real, real);
    assert_int_equal(found.full_row, columns == 1);
}

TEST(every_possible_number_of_real_tiles_is_met_on_every_small_board) {
    uint64_t seed = 0;
    for (int32_t rows = 1; rows <= 12; rows++) {
        for (int32_t columns = 1; columns <= 12; columns++) {
            for (int32_t real = rows; real <= most_real(rows, columns); real++) {
                check_route(rows, columns, real, seed++);
            }
        }
    }
    assert_true(seed > 3000);
}

TEST(boards_up_to_200_by_20_have_a_route_and_exactly_the_number_asked) {
    trp_random random = trp_random_seeded(6);
    for (uint64_t seed = 0; seed < 300; seed++) {
        int32_t rows = trp_random_int(&random, 1, 200);
        int32_t columns = trp_random_int(&random, 1, 20);
        check_route(rows, columns, trp_random_int(&random, rows, most_real(rows, columns)), seed);
    }
    const int32_t hard[] = {200, 201, 202, 217, 1400, 3000, 3700, 3779, 3780, 3781, 3782};
    for (size_t i = 0; i < TRP_COUNT(hard); i++) {
        check_route(200, 20, hard[i], i);
    }
    check_route(2000, 20, 14000, 1); // It has more routes than a double can count.
    check_route(2, MOST_COLUMNS, MOST_COLUMNS, 1);
}

TEST(the_usual_number_is_35_percent_rounded_and_clamped) {
    const int32_t cases[][3] = {{10, 5, 18}, {200, 20, 1400}, {7, 7, 17}, {1, 1, 1}, {10, 2, 10}, {1, 20, 1}};
    for (size_t i = 0; i < TRP_COUNT(cases); i++) {
        assert_int_equal(draw((BoardPlan){cases[i][0], cases[i][1], USUAL_REAL}, i).real, cases[i][2]);
    }
}

enum { SMALL_SIDE = 4, LAYOUTS = 1 << (SMALL_SIDE * SMALL_SIDE), DRAWS_OF_EACH = 150 };

// The allowed layouts are found by sifting span boards, of which there are only 256.
static void check_evenness(int32_t real) {
    static bool allowed[LAYOUTS];
    static int seen[LAYOUTS];
    memset(allowed, 0, sizeof allowed);
    memset(seen, 0, sizeof seen);
    int kinds = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        survey found = draw((BoardPlan){SMALL_SIDE, SMALL_SIDE, USUAL_REAL, METHOD_SPAN}, seed);
        if (found.real == real && !found.full_row && !allowed[found.tiles]) {
            allowed[found.tiles] = true;
            kinds++;
        }
    }
    for (int seed = 0; seed < kinds * DRAWS_OF_EACH; seed++) {
        survey found = draw((BoardPlan){SMALL_SIDE, SMALL_SIDE, real}, seed);
        assert_true(allowed[found.tiles]);
        seen[found.tiles]++;
    }
    double chi_squared = 0;
    for (int layout = 0; layout < LAYOUTS; layout++) {
        chi_squared += allowed[layout] ? pow(seen[layout] - DRAWS_OF_EACH, 2) / DRAWS_OF_EACH : 0;
    }
    assert_true(kinds >= 4 && chi_squared < kinds + 4 * sqrt(2 * kinds));
}

TEST(on_a_small_board_every_allowed_layout_comes_about_equally_often) {
    for (int32_t real = SMALL_SIDE; real <= most_real(SMALL_SIDE, SMALL_SIDE); real++) {
        check_evenness(real);
    }
}

TEST(span_makes_49_percent_of_tiles_real_and_gives_49_percent_of_boards_a_full_row) {
    const int boards = 20000;
    double real = 0;
    double full = 0;
    for (int seed = 0; seed < boards; seed++) {
        survey found = draw((BoardPlan){10, 5, USUAL_REAL, METHOD_SPAN}, seed);
        real += found.real / 50.0;
        full += found.full_row;
        assert_true(found.real <= 46);
    }
    assert_near(real / boards, 0.49, 0.005);
    assert_near(full / boards, 0.49, 0.012);
}

TEST(span_can_make_92_percent_of_tiles_real) {
    Board zigzag = {10, (int32_t[]){0, 4, 0, 4, 0, 4, 0, 4, 0, 4}};
    int real = 0;
    for (int32_t tile = 0; tile < 50; tile++) {
        real += board_is_real(&zigzag, tile / 5, tile % 5);
    }
    assert_int_equal(real, 46);
}

static const char *refusal(BoardPlan plan) {
    static trp_error error;
    Board board;
    assert_false(board_draw(&board, &plan, &(trp_random){0}, NULL, &error));
    return error.message;
}

TEST(an_impossible_plan_is_refused_with_what_is_possible) {
    assert_string_equal(refusal((BoardPlan){10, 5, 9}), "a board of 10 by 5 can have 10 to 37 real tiles, not 9");
    assert_contains(refusal((BoardPlan){10, 5, 38}), "10 to 37");
    assert_contains(refusal((BoardPlan){10, 5, 0}), "10 to 37");
    assert_contains(refusal((BoardPlan){10, 2, 11}), "10 to 10");
    assert_contains(refusal((BoardPlan){1, 1, -1}), "1 to 1");
    assert_contains(refusal((BoardPlan){10, 5, 20, METHOD_SPAN}), "use route");
    assert_contains(refusal((BoardPlan){INT32_MAX, 1000, USUAL_REAL}), "100000 tiles");
    assert_contains(refusal((BoardPlan){5, 0, USUAL_REAL}), "100000 tiles");
}

TEST(a_seed_gives_the_same_board_on_every_platform) {
    assert_int_equal(draw((BoardPlan){10, 5, USUAL_REAL}, 1).tiles, 0x8438c4217b18);
    assert_int_equal(draw((BoardPlan){200, 20, USUAL_REAL}, 1).tiles, 0xfe000fe000e0);
}

TEST(running_out_of_memory_leaves_nothing_behind) {
    bool failed = true;
    for (uint64_t fail_at = 1; failed; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        trp_allocator allocator = test_heap_allocator(&heap);
        Board board;
        bool drawn = board_draw(&board, &(BoardPlan){10, 5, 20}, &(trp_random){0}, &allocator, NULL);
        failed = test_heap_failed(&heap);
        assert_int_equal(drawn, !failed);
        if (drawn) {
            board_free(&board);
        }
        assert_int_equal(heap.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_possible_number_of_real_tiles_is_met_on_every_small_board),
        cmocka_unit_test(boards_up_to_200_by_20_have_a_route_and_exactly_the_number_asked),
        cmocka_unit_test(the_usual_number_is_35_percent_rounded_and_clamped),
        cmocka_unit_test(on_a_small_board_every_allowed_layout_comes_about_equally_often),
        cmocka_unit_test(span_makes_49_percent_of_tiles_real_and_gives_49_percent_of_boards_a_full_row),
        cmocka_unit_test(span_can_make_92_percent_of_tiles_real),
        cmocka_unit_test(an_impossible_plan_is_refused_with_what_is_possible),
        cmocka_unit_test(a_seed_gives_the_same_board_on_every_platform),
        cmocka_unit_test(running_out_of_memory_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
