// troupe in an SDL program's own loop: Space makes a crate jump. With an argument, it jumps once by itself and ends.
#include "troupe/troupe.h"

#include <SDL.h>

enum { WIDTH = 640, HEIGHT = 480, PIXELS_PER_METRE = 80, GROUND_Y = 400, MARK_PIXELS = 20 };

typedef struct Jumper {
    float speed;
} Jumper;

static void jump(const trp_self *self) {
    if (trp_pressed(self->world, 0, "jump")) {
        trp_get(self->world, self->object, trp_body)->velocity.y = ((const Jumper *)self->data)->speed;
        trp_print(self->world, self->object, "boing");
    }
}

TRP_COMPONENT(Jumper,
    .fields = TRP_FIELDS(TRP_FIELD(Jumper, speed)),
    .needs = TRP_TYPES(trp_collider, trp_body),
    .update = jump);

static SDL_FPoint on_screen(trp_vec3 point) {
    return (SDL_FPoint){WIDTH / 2.0f + point.x * PIXELS_PER_METRE, GROUND_Y - point.y * PIXELS_PER_METRE};
}

static void draw_line(void *renderer, trp_vec3 from, trp_vec3 to, trp_color color) {
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderDrawLinesF(renderer, (SDL_FPoint[]){on_screen(from), on_screen(to)}, 2);
}

static void draw(SDL_Renderer *renderer, const trp_world *world, const trp_clock *clock, trp_object crate) {
    SDL_SetRenderDrawColor(renderer, 20, 24, 36, 255);
    SDL_RenderClear(renderer);
    SDL_FPoint middle = on_screen(trp_clock_pose(clock, crate).position);
    SDL_FRect mark = {middle.x - MARK_PIXELS / 2.0f, middle.y - MARK_PIXELS / 2.0f, MARK_PIXELS, MARK_PIXELS};
    SDL_SetRenderDrawColor(renderer, 255, 200, 60, 255);
    SDL_RenderFillRectF(renderer, &mark);
    trp_world_draw_lines(world, &(trp_lines){draw_line, renderer});
    SDL_RenderPresent(renderer);
}

// Returns false when the window is closed.
static bool read_events(trp_controls *controls) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
            trp_controls_key(controls, event.key.keysym.scancode, event.type == SDL_KEYDOWN);
        }
        if (event.type == SDL_QUIT) {
            return false;
        }
    }
    return true;
}

static void play(SDL_Renderer *renderer, trp_world *world, trp_clock *clock, trp_controls *controls, bool demo) {
    trp_object ground = trp_create(world, "Ground", TRP_NO_OBJECT);
    trp_add_with(world, ground, trp_collider, .shape = TRP_BOX, .center = {0, -0.5f, 0}, .size = {6, 1, 6});
    trp_object crate = trp_create(world, "Crate", TRP_NO_OBJECT);
    trp_set_position(world, crate, (trp_vec3){0, 0.5f, 0});
    trp_add_with(world, crate, Jumper, .speed = 7);

    uint64_t cursor = 0;
    uint64_t before = SDL_GetPerformanceCounter();
    while (read_events(controls) && !(demo && trp_clock_pose(clock, crate).position.y > 2)) {
        uint64_t now = SDL_GetPerformanceCounter();
        trp_clock_advance(clock, (double)(now - before) / (double)SDL_GetPerformanceFrequency());
        before = now;
        while (trp_clock_due(clock)) {
            trp_input inputs[TRP_MAX_PLAYERS];
            trp_clock_tick(clock, inputs, trp_controls_take(controls, inputs));
        }
        for (trp_cue cue; trp_cue_next(world, &cursor, &cue);) {
            if (cue.type == &trp_printed) {
                SDL_Log("%s", ((const trp_printed_line *)cue.data)->text);
            }
        }
        draw(renderer, world, clock, crate);
    }
}

int main(int argc, char **argv) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0) {
        SDL_Log("%s: %s", argv[0], SDL_GetError());
        return 1;
    }
    if (argc > 1) {
        SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_SPACE}});
    }
    trp_error error;
    trp_world *world = trp_world_create(NULL, &error);
    trp_input_map_definition keys = {.bindings = &(trp_binding){"space", .action = "jump"}, .binding_count = 1};
    trp_asset map = world ? trp_input_map_add(world, "keys", &keys, &error) : TRP_NO_ASSET;
    trp_controls *controls = map.id ? trp_controls_create(world, map, &error) : NULL;
    trp_clock *clock = controls ? trp_clock_create(world, &error) : NULL;
    bool ready = clock != NULL;
    if (ready) {
        play(renderer, world, clock, controls, argc > 1);
    } else {
        SDL_Log("%s: %s", argv[0], error.message);
    }
    trp_clock_destroy(clock);
    trp_controls_destroy(controls);
    trp_world_destroy(world);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return ready ? 0 : 1;
}
