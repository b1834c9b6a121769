// The whole tick of 100,000 zombies on two threads, against DetourCrowd's for 7,000 bare agents on one.
#include "crowd/side.h"
#include "game/rows.h"
#include "support/levels.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    ZOMBIES = 100000,
    DETOUR_AGENTS = 7000,
    WARM_TICKS = 300,
    ROUNDS = 10,
    ROUND_TICKS = 60,
    RETARGET_TICKS = 15,
    MOST_BYTES_EACH = 1500,
};

static const float SQUARE_METRES_EACH = 10;
static const float SQUARE_METRES_PER_BOX = 512.0f * 512 / 3000;

static trp_session *open_game(const Options *game, uint32_t threads) {
    trp_error error;
    trp_session_options options = {1, threads, SOURCE_FOLDER "/games/zombies/assets", game};
    trp_session *session = trp_session_create(&zombies_game, &options, &error);
    if (!session) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    return session;
}

trp_session *horde_after(uint32_t zombies, uint32_t threads, uint32_t ticks) {
    trp_session *session = open_game(&(Options){.horde = zombies}, threads);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        trp_world_tick(trp_session_world(session), NULL, 0);
    }
    return session;
}

typedef struct detour_chase {
    test_level level;
    trp_navmesh *navmesh;
    void *crowd;
    float side;
    uint32_t tick;
} detour_chase;

// The target runs round a circle at the player's speed.
static void tick_detour(detour_chase *chase) {
    float angle = (float)chase->tick / 60 * 5 / 20;
    trp_vec3 point = {chase->side / 2 + 20 * trp_cos(angle), 0, chase->side / 2 + 20 * trp_sin(angle)};
    trp_navpoint target =
        trp_navmesh_nearest_reachable(chase->navmesh, trp_navmesh_largest_part(chase->navmesh), point);
    detour_side.send(chase->crowd, chase->tick++ % RETARGET_TICKS, RETARGET_TICKS, target.position);
    detour_side.tick(chase->crowd, 1.0f / 60);
}

static detour_chase begin_detour(void) {
    detour_chase chase = {.side = trp_sqrt(DETOUR_AGENTS * SQUARE_METRES_EACH)};
    chase.level = level_boxes(chase.side, (uint32_t)(chase.side * chase.side / SQUARE_METRES_PER_BOX), 1);
    trp_bake_options options = trp_bake_defaults();
    chase.navmesh = trp_navmesh_bake(level_triangles(&chase.level), &options, NULL);
    trp_vec3 *starts = calloc(DETOUR_AGENTS, sizeof *starts);
    trp_navpoint ground = trp_navmesh_largest_part(chase.navmesh);
    trp_random random = trp_random_seeded(1);
    for (uint32_t i = 0; i < DETOUR_AGENTS; i++) {
        trp_navpoint start;
        trp_navmesh_random_point(chase.navmesh, ground, INFINITY, &random, &start);
        starts[i] = start.position;
    }
    chase.crowd =
        detour_side.create(&(crowd_setup){level_triangles(&chase.level), chase.navmesh, starts, DETOUR_AGENTS});
    free(starts);
    while (chase.tick < WARM_TICKS) {
        tick_detour(&chase);
    }
    return chase;
}

// The share of zombies that have all their parts running, and that one more tick moves.
static double share_moving(trp_world *world) {
    trp_vec3 *before = calloc(2 * ZOMBIES, sizeof *before);
    TRP_EACH (query, world, trp_agent) {
        before[query.object.index] = trp_position(world, query.object);
    }
    trp_world_tick(world, NULL, 0);
    uint32_t moving = 0;
    TRP_EACH (query, world, trp_agent, trp_machine, trp_collider) {
        moving += trp_in_state(world, query.object, "Chasing") &&
                  trp_vec3_distance(before[query.object.index], trp_position(world, query.object)) > 0;
    }
    free(before);
    return (double)moving / ZOMBIES;
}

static void time_horde(bench *run, const char *name, trp_world *world) {
    for (int tick = 0; tick < WARM_TICKS; tick++) {
        trp_world_tick(world, NULL, 0);
    }
    detour_chase chase = begin_detour();
    double seconds[2] = {0};
    double phases[TRP_PHASE_COUNT] = {0};
    trp_world_time_phases(world, true);
    for (int tick = 0; tick < 2 * ROUNDS * ROUND_TICKS; tick++) {
        bool ours = tick / ROUND_TICKS % 2 == 0;
        double began = trp_wall_seconds();
        if (ours) {
            trp_world_tick(world, NULL, 0);
        } else {
            tick_detour(&chase);
        }
        seconds[!ours] += trp_wall_seconds() - began;
        for (int phase = 0; ours && phase < TRP_PHASE_COUNT; phase++) {
            phases[phase] += trp_world_counters(world).phase_seconds[phase];
        }
    }
    const double to_ms = 1000.0 / (ROUNDS * ROUND_TICKS);
    trp_counters counters = trp_world_counters(world);
    double moving = share_moving(world);
    bench_check(run, counters.routines >= ZOMBIES && counters.reports == 0, "%u routines ran", counters.routines);
    bench_check(run, moving > 0.99, "only %.2f%% of the zombies moved", 100 * moving);
    bench_note(run, "%.2f%% moved in the last tick; ms in routines %.2f, agents %.2f, contacts %.2f", 100 * moving,
               to_ms * phases[TRP_PHASE_ROUTINES], to_ms * phases[TRP_PHASE_AGENTS],
               to_ms * phases[TRP_PHASE_CONTACTS]);
    bench_report(run, (bench_figure){name, "ms", to_ms * seconds[0], to_ms * seconds[1], 1});
    detour_side.destroy(chase.crowd);
    trp_navmesh_destroy(chase.navmesh);
    level_free(&chase.level);
}

void row_horde(bench *run) {
    trp_session *session = horde_after(ZOMBIES, 2, 0);
    trp_world *world = trp_session_world(session);
    uint64_t level_bytes = trp_world_counters(world).bytes;
    time_horde(run, "horde", world);
    double each = (double)(trp_world_counters(world).bytes - level_bytes) / ZOMBIES;
    bench_report(run, (bench_figure){"horde/bytes", "bytes", each, MOST_BYTES_EACH, 1});
    bench_note(run, "the level and its navmesh take %.0f MB more", (double)level_bytes / 1e6);
    trp_session_destroy(session);
}

// The game takes a level from a file. Frees the level.
static void time_horde_on(bench *run, const char *name, test_level level) {
    char folder[] = "/tmp/troupe-horde-XXXXXX";
    bool made = mkdtemp(folder) != NULL;
    Options game = {.horde = ZOMBIES};
    snprintf(game.level, sizeof game.level, "%s/level.obj", folder);
    bool written = made && level_write_obj(&level, game.level);
    level_free(&level);
    trp_session *session = bench_check(run, written, "cannot write %s", game.level) ? open_game(&game, 2) : NULL;
    remove(game.level);
    remove(folder);
    if (session) {
        time_horde(run, name, trp_session_world(session));
        trp_session_destroy(session);
    }
}

// Each has about as much ground for a zombie as the game's own field.
void row_horde_maze(bench *run) {
    time_horde_on(run, "horde-maze", level_maze(300, 1));
}

void row_horde_hills(bench *run) {
    time_horde_on(run, "horde-hills", level_hills(250, 4));
}

void row_horde_storeys(bench *run) {
    time_horde_on(run, "horde-storeys", level_storeys(500, 4, 2800, 1));
}
