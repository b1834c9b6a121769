// troupe inside someone else's loop. The window shows both players' worlds side by side, and a click on a side builds
// a tower for that player. It appears there at once, and on the other side once the packet has come and that world has
// rolled back.
#include "draw.h"
#include "link.h"

#include <inttypes.h>
#include <stdio.h>

enum { FRAMES_PER_SECOND = 60, MOST_FRAMES_OWED = 6 };

// Returns false when it is time to quit.
static bool read_events(Link *link) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return false;
        }
        if (event.type == SDL_MOUSEBUTTONDOWN) {
            Cell cell = cell_at(event.button.x % SIDE_WIDTH, event.button.y);
            trp_input_add_command(&link->peers[event.button.x >= SIDE_WIDTH].pending, &build_tower, &cell, NULL);
        }
    }
    return true;
}

static void draw(SDL_Window *window, SDL_Renderer *renderer, const Link *link) {
    for (uint32_t player = 0; player < PLAYERS; player++) {
        SDL_RenderSetViewport(renderer, &(SDL_Rect){(int)player * SIDE_WIDTH, 0, SIDE_WIDTH, SIDE_HEIGHT});
        draw_side(renderer, link->peers[player].world, player);
    }
    SDL_RenderPresent(renderer);

    const trp_world *world = link->peers[0].world;
    const Match *match = trp_singleton(world, Match);
    char title[128];
    snprintf(title, sizeof title, "towers: wave %d of %d. %s", match->wave, WAVES,
             !match_over(world) ? "Click to build"
             : match->lives > 0 ? "The keep stands!"
                                : "The keep has fallen");
    SDL_SetWindowTitle(window, title);
}

static bool play(Link *link, SDL_Window *window, SDL_Renderer *renderer, trp_error *error) {
    double owed = 0;
    for (double last = trp_wall_seconds(); read_events(link); SDL_Delay(1)) {
        double now = trp_wall_seconds();
        owed = SDL_min(owed + (now - last) * FRAMES_PER_SECOND, MOST_FRAMES_OWED);
        last = now;
        if (owed < 1) {
            continue;
        }
        while (owed >= 1) {
            owed--;
            if (!link_frame(link, UINT64_MAX, error)) {
                return false;
            }
        }
        draw(window, renderer, link);
    }
    return true;
}

// Lets the last packets arrive, and prints where each world ended.
static bool settle(Link *link, trp_error *error) {
    uint64_t last_tick = 1 + SDL_max(trp_tick_count(link->peers[0].world), trp_tick_count(link->peers[1].world));
    for (const Peer *peer = link->peers; peer < link->peers + PLAYERS; peer++) {
        while (trp_netplay_confirmed_tick(peer->netplay) < last_tick) {
            if (!link_frame(link, last_tick, error)) {
                return false;
            }
        }
        const Match *match = trp_singleton(peer->world, Match);
        printf("tick %" PRIu64 ", gold %d and %d, hash %016" PRIx64 "\n", last_tick, match->gold[0], match->gold[1],
               trp_world_hash(peer->world));
    }
    return true;
}

int main(void) {
    static Link link = {.shortest_delay = 3, .longest_delay = 9, .loss = 0.15f};
    trp_error error = {TRP_OK};
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    bool opened = (SDL_Init(SDL_INIT_VIDEO) == 0 &&
                   SDL_CreateWindowAndRenderer(PLAYERS * SIDE_WIDTH, SIDE_HEIGHT, 0, &window, &renderer) == 0) ||
                  trp_fail(&error, TRP_ERROR_SYSTEM, "cannot open a window: %s", SDL_GetError());
    bool played = opened && link_open(&link, &error) && play(&link, window, renderer, &error) && settle(&link, &error);
    if (!played) {
        fprintf(stderr, "towers: %s\n", error.message);
    }
    link_close(&link);
    SDL_Quit();
    return played ? 0 : 1;
}
