// How crowds, the Agent, Obstacle and Link components, and the nav commands grow.
#include "growth/folder.h"
#include "growth/navmesh.h"

#include <stdio.h>
#include <stdlib.h>

enum { AGENTS_PER_BOX = 5, TICKS = 30 };

static const float TICK_SECONDS = 1.0f / 60;

// Crowds

typedef struct throng {
    town place;
    trp_crowd *crowd;
    trp_crowd_agent *agents;
    uint32_t count;
} throng;

static throng throng_open(uint32_t count, bool chasing) {
    throng all = {town_open(count / AGENTS_PER_BOX), .agents = calloc(count, sizeof(trp_crowd_agent)), .count = count};
    all.crowd = trp_crowd_create(all.place.navmesh, NULL, NULL, NULL);
    for (uint32_t i = 0; i < count; i++) {
        trp_navpoint from = town_point(&all.place);
        trp_crowd_add(all.crowd, from.position, NULL, i, &all.agents[i], NULL);
        if (chasing) {
            trp_crowd_chase(all.crowd, all.agents[i], all.place.home.position);
        } else {
            trp_crowd_go_to(all.crowd, all.agents[i], town_point_near(&all.place, from).position);
        }
    }
    return all;
}

// Times some ticks, with `change` before each, and frees the crowd. Then most agents must have set off.
static double throng_run(bench *run, throng all, void (*change)(throng *all, int tick)) {
    double start = trp_wall_seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        if (change) {
            change(&all, tick);
        }
        trp_crowd_tick(all.crowd, TICK_SECONDS);
    }
    double seconds = trp_wall_seconds() - start;
    uint32_t moving = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        moving += trp_vec3_length(trp_crowd_motion(all.crowd, all.agents[i]).velocity) > 1;
    }
    bench_check(run, moving >= all.count / 2, "only %u of %u agents move", moving, all.count);
    trp_crowd_destroy(all.crowd);
    town_close(&all.place);
    free(all.agents);
    return seconds / TICKS;
}

static double own_goals(bench *run, uint32_t count) {
    return throng_run(run, throng_open(count, false), NULL);
}

static double one_target(bench *run, uint32_t count) {
    return throng_run(run, throng_open(count, true), NULL);
}

// One for every hundred agents, each on a way of its own.
static trp_navshape cart(const throng *all, uint32_t number, int tick) {
    trp_random random = trp_random_seeded(number);
    trp_vec3 start = level_random_box(&random, town_side(all->count / AGENTS_PER_BOX)).center;
    return crate_at((trp_vec3){start.x + (float)tick * 0.1f, 0, start.z});
}

static void move_carving_carts(throng *all, int tick) {
    for (uint32_t i = 0; i < all->count / 100; i++) {
        if (tick == 0) {
            trp_navmesh_add_obstacle(all->place.navmesh, cart(all, i, tick), NULL, NULL);
        } else {
            trp_navmesh_move_obstacle(all->place.navmesh, (trp_navobstacle){i, 1}, cart(all, i, tick), NULL);
        }
    }
}

static void move_avoided_carts(throng *all, int tick) {
    for (uint32_t i = 0; i < all->count / 100; i++) {
        trp_crowd_set_obstacle(all->crowd, &(trp_crowd_obstacle){i, tick > 0}, cart(all, i, tick), NULL);
    }
}

static double own_goals_among_carving(bench *run, uint32_t count) {
    return throng_run(run, throng_open(count, false), move_carving_carts);
}

static double one_target_among_carving(bench *run, uint32_t count) {
    return throng_run(run, throng_open(count, true), move_carving_carts);
}

static double own_goals_among_avoided(bench *run, uint32_t count) {
    return throng_run(run, throng_open(count, false), move_avoided_carts);
}

// Components, from a scene

// Loading, baking, and some ticks, on a street with a metre for each line.
static double play_scene(bench *run, uint32_t count, const char *pattern) {
    char ground[2 * NAME_BYTES];
    snprintf(ground, sizeof ground,
             "objects:\n- {position: [%u, -0.5, 0], components: {Collider: {size: [%u, 1, 12], scenery: true}}}\n",
             count / 2, count + 10);
    folder_begin();
    write_lines("street.scene.yaml", ground, count, pattern);
    trp_world *world = folder_world();
    trp_error error;
    double start = trp_wall_seconds();
    trp_scene_load(world, trp_load(world, "street.scene.yaml", &error));
    bench_check(run, trp_navigation_bake(world, NULL, &error), "%s", error.message);
    TRP_EACH (query, world, trp_agent) {
        trp_agent_go_to(world, query.object, trp_vec3_add(trp_position(world, query.object), (trp_vec3){0, 0, 6}));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        trp_world_tick(world, NULL, 0);
    }
    double seconds = trp_wall_seconds() - start;
    bench_check(run, trp_world_counters(world).reports == 0, "a scene with %s had reports", pattern);
    trp_world_destroy(world);
    return seconds;
}

static double scene_agents(bench *run, uint32_t count) {
    return play_scene(run, count, "- {position: [@, 0, -3], components: {Agent: {radius: 0.4}}}\n");
}

static double scene_obstacles(bench *run, uint32_t count) {
    return play_scene(run, count, "- {position: [@, 0.5, 0], components: {Obstacle: {size: [0.2, 1, 2]}}}\n");
}

// Each agent starts on a link that leads to its goal.
static double scene_links(bench *run, uint32_t count) {
    return play_scene(run, count,
                      "- {position: [@, 0, -3], components: {Agent: {radius: 0.4}}}\n"
                      "- {position: [@, 0, -3], components: {Link: {to: [0, 0, 6], cost: 5.9}}}\n");
}

// Commands

static void write_obj(bench *run, const char *name, test_level level) {
    bench_check(run, level_write_obj(&level, folder_path(name)), "cannot write %s", name);
    level_free(&level);
}

static double command_bake(bench *run, uint32_t boxes) {
    folder_begin();
    write_obj(run, "town.obj", town_level(boxes));
    return time_command(run, "cd %s && troupe nav bake town.obj -o town.navmesh 2>&1", folder_path(""));
}

static double command_import(bench *run, uint32_t quads) {
    folder_begin();
    write_obj(run, "hills.obj", level_hills((uint32_t)trp_sqrt((float)quads), 2));
    return time_command(run, "cd %s && troupe nav import hills.obj -o hills.navmesh", folder_path(""));
}

static double command_with_trips(bench *run, uint32_t count, const char *arguments) {
    folder_begin();
    town place = town_open(count / AGENTS_PER_BOX);
    trp_navmesh_write(place.navmesh, folder_path("town.navmesh"), NULL);
    FILE *file = fopen(folder_path("trips"), "w");
    for (uint32_t i = 0; file && i < count; i++) {
        trp_navpoint from = town_point(&place);
        trp_vec3 to = town_point_near(&place, from).position;
        fprintf(file, "%g 0 %g %g 0 %g\n", from.position.x, from.position.z, to.x, to.z);
    }
    if (file) {
        fclose(file);
    }
    town_close(&place);
    return time_command(run, "cd %s && troupe nav %s", folder_path(""), arguments);
}

static double command_path(bench *run, uint32_t count) {
    return command_with_trips(run, count, "path town.navmesh --queries trips --json --draw town.svg");
}

static double command_crowd(bench *run, uint32_t count) {
    return command_with_trips(run, count, "crowd town.navmesh --agents trips --seconds 1 --retarget 0.25 --json");
}

static double command_draw(bench *run, uint32_t boxes) {
    return command_with_trips(run, boxes * AGENTS_PER_BOX, "draw town.navmesh -o town.svg");
}

void agents_growth(bench *run) {
    static const feature FEATURES[] = {
        {"crowd/own-goals", "agent", 1000, own_goals},
        {"crowd/one-target", "agent", 1000, one_target},
        {"crowd/own-goals-among-carving", "agent", 1000, own_goals_among_carving},
        {"crowd/one-target-among-carving", "agent", 1000, one_target_among_carving},
        {"crowd/own-goals-among-avoided", "agent", 1000, own_goals_among_avoided},
        {"scene/agents", "agent", 250, scene_agents},
        {"scene/obstacles", "obstacle", 250, scene_obstacles},
        {"scene/links", "link", 200, scene_links},
        {"command/nav-bake", "box", 150, command_bake},
        {"command/nav-import", "quad", 2500, command_import},
        {"command/nav-path", "path", 1000, command_path},
        {"command/nav-crowd", "agent", 1000, command_crowd},
        {"command/nav-draw", "box", 200, command_draw},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
