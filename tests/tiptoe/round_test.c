// Every transition of charts/stage.chart.yaml, and how the rivals and the bot race.
#include "tiptoe/course.h"

#include "tiptoe/bot.h"

enum { LONGEST_ROUND = 7200 };

#define assert_stage(name) assert_string_equal(trp_current_state(world, the_stage()), (name))

static uint64_t real_tiles(void) {
    uint64_t bits = 0;
    for (int32_t i = 0; i < 50; i++) {
        bits = bits << 1 | tile_of(grid_tile(world, (Cell){i / 5, i % 5}))->real;
    }
    return bits;
}

static void cross_the_line(trp_object runner) {
    drop_on(runner, trp_vec3_add(trp_position(world, trp_singleton(world, Stage)->finish), (trp_vec3){0, 0, -1}));
}

static void restart(void) {
    tap("restart");
    run(1);
}

TEST(nobody_runs_until_the_countdown_of_3_seconds_is_over) {
    float line = trp_position(world, the_player()).z;
    run_with(heading((trp_vec3){0, 0, -1}), COUNTDOWN_TICKS - 1);
    assert_stage("Countdown");
    assert_int_equal(count_cues(&trp_sound_played, NULL), 3);
    TRP_EACH (query, world, Runner) {
        assert_near(trp_position(world, query.object).z, line, 0.001);
    }
    run(1);
    assert_stage("Racing");
    run_with(heading((trp_vec3){0, 0, -1}), 10);
    assert_true(trp_position(world, the_player()).z < line - 0.3f);
}

TEST(the_stage_overrides_the_base_set_up_and_calls_it) {
    assert_ptr_equal(trp_component_first(world, TRP_TYPE(Stage)).type, TRP_TYPE(TileStage));
    uint64_t first = real_tiles();
    trp_self stage = trp_component_first(world, TRP_TYPE(Stage));
    TRP_METHOD(TRP_TYPE(Stage), StageMethods, set_up)(&stage);
    assert_true(real_tiles() == first && figures().rounds == 2);
    TRP_METHOD(stage.type, StageMethods, set_up)(&stage);
    assert_true(real_tiles() != first && figures().rounds == 3);
}

TEST(the_players_finish_ends_the_round_and_finished_outlasts_a_restart) {
    run(COUNTDOWN_TICKS);
    cross_the_line(trp_find(world, "Sly"));
    assert_stage("Racing");
    assert_false(figures().finished);
    run(60);
    cross_the_line(the_player());
    assert_stage("Results");
    assert_int_equal(trp_get(world, the_player(), Runner)->place, 2);
    assert_near(trp_singleton(world, Stage)->best_seconds, (trp_tick_count(world) - COUNTDOWN_TICKS) / 60.0, 0.001);

    restart();
    assert_stage("Countdown");
    assert_true(figures().finished && figures().wins == 0 && trp_position(world, the_player()).z > 0);
    run(COUNTDOWN_TICKS);
    cross_the_line(the_player());
    assert_int_equal(figures().wins, 1);
}

TEST(a_restart_draws_a_new_board_in_the_countdown_and_in_the_race) {
    uint64_t first = real_tiles();
    run(COUNTDOWN_TICKS - 10);
    restart();
    uint64_t second = real_tiles();
    run(COUNTDOWN_TICKS - 2);
    assert_stage("Countdown");
    run(1);
    assert_stage("Racing");
    restart();
    assert_stage("Countdown");
    assert_true(first != second && second != real_tiles());
}

static int rivals_finished(void) {
    int count = 0;
    TRP_EACH (query, world, Rival, Runner) {
        count += ((const Runner *)query.data[1])->place > 0;
    }
    return count;
}

TEST(the_rivals_find_the_way_by_themselves_and_their_falls_are_not_the_players) {
    for (int ticks = 0; rivals_finished() < 4; ticks++) {
        assert_true(ticks < LONGEST_ROUND);
        run(1);
    }
    assert_true(figures().revealed > 10 && figures().falls == 0 && !figures().finished);
}

TEST(a_rival_keeps_to_a_route_that_someone_else_has_revealed) {
    run(COUNTDOWN_TICKS);
    TRP_EACH (query, world, Rival) {
        trp_set_enabled(world, query.object, Rival, false);
        trp_get(world, query.object, Runner)->heading = (trp_vec3){0, 0, 0};
    }
    TRP_EACH (query, world, Tile) {
        if (tile_of(query.object)->real) {
            drop_on(the_player(), trp_position(world, query.object));
        }
    }
    runner_send_home(world, the_player());
    trp_set_enabled(world, trp_find(world, "Rush"), Rival, true);
    run(900);
    assert_true(rivals_finished() == 1 && figures().revealed == 18);
}

static void swap_the_secrets(void) {
    TRP_EACH (query, world, Tile) {
        tile_of(query.object)->real = !tile_of(query.object)->real;
    }
}

TEST(the_bot_presses_the_same_keys_whichever_tiles_are_real) {
    Bot honest;
    trp_layout_reset(TRP_LAYOUT(Bot), &honest);
    Bot misled = honest;
    for (int ticks = 0; !figures().finished; ticks++) {
        assert_true(ticks < LONGEST_ROUND);
        trp_input inputs[2] = {0};
        bot_play(world, &honest, &inputs[0]);
        swap_the_secrets();
        // This makes the grid work out its tolls again.
        trp_self some_tile = trp_component_first(world, TRP_TYPE(Tile));
        trp_raise_own(&some_tile, &tile_revealed, NULL);
        bot_play(world, &misled, &inputs[1]);
        swap_the_secrets();
        assert_memory_equal(&inputs[0], &inputs[1], sizeof inputs[0]);
        run_with(inputs[0], 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        race_test(nobody_runs_until_the_countdown_of_3_seconds_is_over),
        race_test(the_stage_overrides_the_base_set_up_and_calls_it),
        race_test(the_players_finish_ends_the_round_and_finished_outlasts_a_restart),
        race_test(a_restart_draws_a_new_board_in_the_countdown_and_in_the_race),
        race_test(the_rivals_find_the_way_by_themselves_and_their_falls_are_not_the_players),
        race_test(a_rival_keeps_to_a_route_that_someone_else_has_revealed),
        race_test(the_bot_presses_the_same_keys_whichever_tiles_are_real),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
