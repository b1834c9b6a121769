#include "tiptoe/course.h"

enum { FALL_DELAY_TICKS = 72 };

static trp_color color_of(trp_object tile) {
    return trp_get(world, tile, trp_visual)->color;
}

TEST(real_and_fake_tiles_look_alike_and_18_of_50_are_real) {
    trp_visual first = *trp_get(world, grid_tile(world, (Cell){0, 0}), trp_visual);
    int tiles = 0;
    int real = 0;
    TRP_EACH (query, world, Tile, trp_visual) {
        assert_memory_equal(query.data[1], &first, sizeof first);
        tiles++;
        real += tile_of(query.object)->real;
    }
    assert_true(tiles == 50 && real == 18);
}

TEST(a_real_tile_changes_colour_once_and_stays) {
    trp_object tile = find_tile(true, 4);
    trp_vec3 middle = trp_position(world, tile);
    for (int landing = 0; landing < 2; landing++) {
        drop_on(the_player(), middle);
        trp_color color = color_of(tile);
        assert_memory_equal(&color, &tile_of(tile)->real_color, sizeof color);
        run(2 * FALL_DELAY_TICKS);
        assert_string_equal(trp_animator_state(world, tile), "Hold");
        assert_vec3_near(trp_position(world, the_player()), middle.x, 0, middle.z, 0.01);
        assert_int_equal(figures().revealed, 1);
    }
}

TEST(a_fake_tile_shakes_drops_and_is_deactivated_after_its_fall_delay) {
    trp_object tile = find_tile(false, 4);
    drop_on(the_player(), trp_position(world, tile));
    assert_string_equal(trp_animator_state(world, tile), "Fall");
    run(10);
    assert_near(trp_position(world, tile).y, 0, 0);
    run(FALL_DELAY_TICKS - 11);
    assert_true(trp_active(world, tile) && trp_position(world, tile).y < -10);
    run(1);
    assert_false(trp_active(world, tile));
    assert_int_equal(figures().revealed, 1);
}

TEST(a_runner_who_falls_returns_to_the_start) {
    trp_vec3 home = trp_position(world, the_player());
    drop_on(the_player(), trp_position(world, find_tile(false, 4)));
    run(2 * FALL_DELAY_TICKS);
    assert_vec3_near(trp_position(world, the_player()), home.x, home.y, home.z, 0.01);
    assert_int_equal(figures().falls, 1);
}

TEST(nobody_can_sprint_across_a_fake_tile) {
    trp_object tile = find_tile(false, 0);
    tile_of(grid_tile(world, (Cell){1, grid_cell_at(trp_singleton(world, Grid), trp_position(world, tile)).column}))
        ->real = true;
    drop_on(the_player(), (trp_vec3){trp_position(world, tile).x, 0, 2});
    run_with(heading((trp_vec3){0, 0, -1}), 130);
    assert_true(figures().falls == 1 && figures().revealed == 1);
}

TEST(a_runner_can_put_a_toe_on_a_fake_tile_and_step_back) {
    trp_object tile = find_tile(false, 0);
    drop_on(the_player(), (trp_vec3){trp_position(world, tile).x, 0, 0.3f});
    run_with(heading((trp_vec3){0, 0, -1}), 8);
    run(6);
    assert_int_equal(tile_of(tile)->look, LOOKS_FAKE);
    run_with(heading(TRP_FORWARD), 20);
    run(2 * FALL_DELAY_TICKS);
    assert_int_equal(figures().falls, 0);
}

TEST(only_an_object_tagged_player_sets_a_tile_off) {
    trp_object tile = find_tile(false, 4);
    trp_set_tag(world, the_player(), "Cat");
    drop_on(the_player(), trp_position(world, tile));
    run(30);
    assert_int_equal(tile_of(tile)->look, LOOKS_PLAIN);
    trp_set_tag(world, the_player(), "Player");
    run(1);
    assert_int_equal(tile_of(tile)->look, LOOKS_FAKE);
}

TEST(a_touch_from_below_or_from_the_side_sets_nothing_off) {
    trp_vec3 middle = trp_position(world, grid_tile(world, (Cell){4, 0}));
    trp_set_position(world, the_player(), trp_vec3_add(middle, (trp_vec3){0, -2, 0}));
    trp_get(world, the_player(), trp_body)->velocity.y = 10;
    run(3);
    assert_true(trp_get(world, the_player(), trp_body)->velocity.y <= 0);

    trp_set_position(world, the_player(), trp_vec3_add(middle, (trp_vec3){-1.7f, -0.7f, 0}));
    run_with(heading((trp_vec3){1, 0, 0}), 8);
    assert_near(trp_position(world, the_player()).x, middle.x - 1.3 - 0.36, 0.01);
    assert_int_equal(figures().revealed, 0);
}

TEST(a_new_round_resets_every_tile_even_one_that_is_dropping) {
    trp_object gone = find_tile(false, 2);
    trp_object dropping = find_tile(false, 6);
    drop_on(the_player(), trp_position(world, gone));
    run(2 * FALL_DELAY_TICKS);
    drop_on(the_player(), trp_position(world, find_tile(true, 4)));
    drop_on(the_player(), trp_position(world, dropping));
    run(FALL_DELAY_TICKS / 2);
    tap("restart");
    run(2 * FALL_DELAY_TICKS);

    int tiles = 0;
    TRP_EACH (query, world, Tile) {
        trp_color color = color_of(query.object);
        assert_memory_equal(&color, &tile_of(query.object)->plain_color, sizeof color);
        assert_int_equal(tile_of(query.object)->look, LOOKS_PLAIN);
        assert_near(trp_position(world, query.object).y, 0, 0);
        assert_string_equal(trp_animator_state(world, query.object), "Rest");
        tiles++;
    }
    assert_int_equal(tiles, 50);
    assert_int_equal(figures().revealed, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        solo_test(real_and_fake_tiles_look_alike_and_18_of_50_are_real),
        solo_test(a_real_tile_changes_colour_once_and_stays),
        solo_test(a_fake_tile_shakes_drops_and_is_deactivated_after_its_fall_delay),
        solo_test(a_runner_who_falls_returns_to_the_start),
        solo_test(nobody_can_sprint_across_a_fake_tile),
        solo_test(a_runner_can_put_a_toe_on_a_fake_tile_and_step_back),
        solo_test(only_an_object_tagged_player_sets_a_tile_off),
        solo_test(a_touch_from_below_or_from_the_side_sets_nothing_off),
        solo_test(a_new_round_resets_every_tile_even_one_that_is_dropping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
