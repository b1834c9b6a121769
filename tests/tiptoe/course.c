#include "tiptoe/course.h"

#include "tiptoe/scout.h"

int course_open(void **state) {
    (void)state;
    playing_open(&tiptoe_game, (trp_session_options){.seed = 1, .threads = 1});
    return 0;
}

int course_open_alone(void **state) {
    course_open(state);
    TRP_EACH (query, world, Rival) {
        trp_destroy(world, query.object);
    }
    run(COUNTDOWN_TICKS);
    return 0;
}

trp_object the_player(void) {
    return trp_find_with(world, Player);
}

trp_object the_stage(void) {
    return trp_find_with(world, Stage);
}

Figures figures(void) {
    Figures counted;
    tiptoe_game.count(world, &counted);
    return counted;
}

trp_object find_tile(bool real, int32_t row) {
    for (Cell cell = {row, 0};; cell.column++) {
        trp_object tile = grid_tile(world, cell);
        assert_true(tile.index);
        if (tile_of(tile)->real == real) {
            return tile;
        }
    }
}

Tile *tile_of(trp_object tile) {
    return trp_get(world, tile, Tile);
}

void drop_on(trp_object object, trp_vec3 point) {
    trp_set_position(world, object, trp_vec3_along(point, TRP_UP, 0.5f));
    run(1);
    for (int ticks = 0; !trp_get(world, object, trp_body)->grounded; ticks++) {
        assert_true(ticks < 60);
        run(1);
    }
}

trp_input holding(const char *action) {
    trp_input input = {0};
    trp_input_hold(world, &input, action);
    return input;
}

trp_input heading(trp_vec3 direction) {
    trp_input input = {0};
    trp_input_set_ground_axes(world, &input, "move_x", "move_y", direction);
    return input;
}
