// troupe in an SDL program's own loop.
#include "crate.h"

#include <SDL.h>

enum { WIDTH = 640, HEIGHT = 480, PIXELS_PER_METRE = 80, GROUND_Y = 400, MARK_PIXELS = 20 };

// Returns false when it is time to quit.
static bool read_events(trp_controls *controls) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return false;
        }
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
            trp_controls_key(controls, event.key.keysym.scancode, event.type == SDL_KEYDOWN);
        }
    }
    return true;
}

static SDL_FPoint on_screen(trp_vec3 point) {
    return (SDL_FPoint){WIDTH / 2.0f + point.x * PIXELS_PER_METRE, GROUND_Y - point.y * PIXELS_PER_METRE};
}

static void draw_line(void *renderer, trp_vec3 from, trp_vec3 to, trp_color color) {
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderDrawLinesF(renderer, (SDL_FPoint[]){on_screen(from), on_screen(to)}, 2);
}

static void draw(SDL_Renderer *renderer, const Game *game) {
    SDL_SetRenderDrawColor(renderer, 20, 24, 36, 255);
    SDL_RenderClear(renderer);
    SDL_FPoint middle = on_screen(trp_clock_pose(game->clock, game->crate).position);
    SDL_FRect mark = {middle.x - MARK_PIXELS / 2.0f, middle.y - MARK_PIXELS / 2.0f, MARK_PIXELS, MARK_PIXELS};
    SDL_SetRenderDrawColor(renderer, 255, 200, 60, 255);
    SDL_RenderFillRectF(renderer, &mark);
    trp_world_draw_lines(game->world, &(trp_lines){draw_line, renderer});
    SDL_RenderPresent(renderer);
}

static bool play(Game *game, trp_error *error) {
    SDL_Window *window = SDL_CreateWindow("crate", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, 0);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (!renderer) {
        return trp_fail(error, TRP_ERROR_SYSTEM, "cannot open a window: %s", SDL_GetError());
    }
    for (double before = trp_wall_seconds(); read_events(game->controls);) {
        double now = trp_wall_seconds();
        game_advance(game, now - before);
        before = now;
        draw(renderer, game);
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    return true;
}

int main(void) {
    Game game;
    trp_error error;
    bool played = game_open(&game, &error) && play(&game, &error);
    if (!played) {
        fprintf(stderr, "%s\n", error.message);
    }
    game_close(&game);
    SDL_Quit();
    return played ? 0 : 1;
}
