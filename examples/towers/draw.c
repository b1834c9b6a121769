#include "draw.h"

static const trp_color GROUND[] = {{44, 54, 66, 255}, {49, 60, 73, 255}};
static const trp_color PLAYER_COLORS[PLAYERS] = {{255, 176, 74, 255}, {86, 190, 240, 255}};
static const trp_color CREEP = {233, 86, 96, 255};
static const trp_color LEAF = {126, 217, 128, 255};
static const trp_color ROUTE = {104, 122, 142, 255};
static const trp_color NIGHT = {24, 28, 36, 255};

enum { SHOT_TIME = 120 * TRP_MILLISECOND, PIP = 12, PIP_STEP = 16 };

static void use(SDL_Renderer *renderer, trp_color color) {
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
}

static SDL_FPoint on_screen(trp_vec3 point) {
    return (SDL_FPoint){MARGIN + point.x * CELL_PIXELS / CELL_METRES, MARGIN + point.z * CELL_PIXELS / CELL_METRES};
}

Cell cell_at(int x, int y) {
    return (Cell){trp_floor_to_int((float)(x - MARGIN) / CELL_PIXELS),
                  trp_floor_to_int((float)(y - MARGIN) / CELL_PIXELS)};
}

static void draw_square(SDL_Renderer *renderer, trp_vec3 center, float pixels, trp_color color) {
    SDL_FPoint at = on_screen(center);
    use(renderer, color);
    SDL_RenderFillRectF(renderer, &(SDL_FRect){at.x - pixels / 2, at.y - pixels / 2, pixels, pixels});
}

static void draw_line(SDL_Renderer *renderer, trp_vec3 from, trp_vec3 to, trp_color color) {
    use(renderer, color);
    SDL_RenderDrawLinesF(renderer, (const SDL_FPoint[]){on_screen(from), on_screen(to)}, 2);
}

static void draw_field(SDL_Renderer *renderer, const trp_world *world) {
    for (int32_t i = 0; i < COLUMNS * ROWS; i++) {
        Cell cell = {i % COLUMNS, i / COLUMNS};
        draw_square(renderer, cell_center(cell), CELL_PIXELS, GROUND[(cell.column + cell.row) % 2]);
    }
    draw_square(renderer, cell_center(GATE), CELL_PIXELS, trp_color_lerp(GROUND[0], CREEP, 0.4f));
    draw_square(renderer, cell_center(KEEP), CELL_PIXELS, trp_color_lerp(GROUND[0], LEAF, 0.5f));

    trp_navquery *query = trp_navquery_create(trp_world_navmesh(world), NULL);
    trp_path path;
    if (query && trp_navquery_path(query, cell_center(GATE), cell_center(KEEP), NULL, &path)) {
        for (uint32_t i = 1; i < path.point_count; i++) {
            draw_line(renderer, path.points[i - 1], path.points[i], ROUTE);
        }
    }
    trp_navquery_destroy(query);
}

static void draw_pieces(SDL_Renderer *renderer, const trp_world *world) {
    TRP_EACH (towers, world, Tower) {
        const Tower *tower = towers.data[0];
        trp_vec3 place = trp_position(world, towers.object);
        draw_square(renderer, place, CELL_PIXELS - 4, trp_color_lerp(NIGHT, PLAYER_COLORS[tower->player], 0.45f));
        draw_square(renderer, place, CELL_PIXELS / 2.5f, PLAYER_COLORS[tower->player]);
        if (trp_alive(world, tower->target) && trp_now(world) - tower->shot_at < SHOT_TIME) {
            draw_line(renderer, place, trp_position(world, tower->target), PLAYER_COLORS[tower->player]);
        }
    }
    TRP_EACH (creeps, world, trp_health) {
        const trp_health *health = creeps.data[0];
        draw_square(renderer, trp_position(world, creeps.object), 6 + 10 * health->current / health->max, CREEP);
    }
}

static void draw_pips(SDL_Renderer *renderer, int first_x, int step, int32_t count, trp_color color) {
    use(renderer, color);
    for (int i = 0; i < count; i++) {
        SDL_RenderFillRect(renderer, &(SDL_Rect){first_x + i * step, SIDE_HEIGHT - 2 * MARGIN, PIP, PIP});
    }
}

void draw_side(SDL_Renderer *renderer, const trp_world *world, uint32_t player) {
    const Match *match = trp_singleton(world, Match);
    use(renderer, NIGHT);
    SDL_RenderFillRect(renderer, NULL);
    draw_field(renderer, world);
    draw_pieces(renderer, world);
    draw_pips(renderer, MARGIN, PIP_STEP, match->gold[player] / TOWER_PRICE, PLAYER_COLORS[player]);
    draw_pips(renderer, SIDE_WIDTH - MARGIN - PIP, -PIP_STEP, match->lives, LEAF);
}
