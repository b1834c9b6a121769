// troupe in a raylib program's own loop.
#include "crate.h"

#include <raylib.h>
#include <stdio.h>

enum { HID_SPACE = 0x2C };

static Vector3 to_raylib(trp_vec3 point) {
    return (Vector3){point.x, point.y, point.z};
}

static void draw_line(void *user, trp_vec3 from, trp_vec3 to, trp_color color) {
    (void)user;
    DrawLine3D(to_raylib(from), to_raylib(to), (Color){color.r, color.g, color.b, color.a});
}

static void play(Game *game) {
    const Camera3D camera = {.position = {5, 4, 8}, .target = {0, 1, 0}, .up = {0, 1, 0}, .fovy = 45};
    SetConfigFlags(FLAG_VSYNC_HINT);
    InitWindow(640, 480, "crate");
    while (!WindowShouldClose()) {
        trp_controls_key(game->controls, HID_SPACE, IsKeyDown(KEY_SPACE));
        game_advance(game, GetFrameTime());
        BeginDrawing();
        ClearBackground(BLACK);
        BeginMode3D(camera);
        DrawCube(to_raylib(trp_clock_pose(game->clock, game->crate).position), 1, 1, 1, GOLD);
        trp_world_draw_lines(game->world, &(trp_lines){draw_line});
        EndMode3D();
        EndDrawing();
    }
    CloseWindow();
}

int main(void) {
    Game game;
    trp_error error;
    bool opened = game_open(&game, &error);
    if (opened) {
        play(&game);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    game_close(&game);
    return opened ? 0 : 1;
}
