// How navmeshes grow. Most jobs ask as many questions as their level has boxes, so a ratio of 1 means that a question
// costs the same on a level of ten times the area.
#include "growth/navmesh.h"

#include <math.h>
#include <stdlib.h>

enum { SEED = 21, RESTORES = 10, REBAKES = 2, MUD = 1 };

static const float SQUARE_METRES_PER_BOX = 120;
static const float NEARBY_METRES = 25;

float town_side(uint32_t boxes) {
    return trp_sqrt((float)boxes * SQUARE_METRES_PER_BOX);
}

test_level town_level(uint32_t boxes) {
    return level_boxes(town_side(boxes), boxes, SEED);
}

town town_open(uint32_t boxes) {
    // Every other job would bake the same two levels.
    static struct {
        uint32_t boxes;
        size_t size;
        void *bytes;
    } baked[2];
    size_t slot = baked[0].boxes != boxes;
    if (baked[slot].boxes != boxes) {
        test_level level = town_level(boxes);
        trp_bake_options options = trp_bake_defaults();
        options.zones = &(trp_bake_zone){{{town_side(boxes) / 2, 0, 0}, {4, 2, 2 * town_side(boxes)}}, MUD};
        options.zone_count = 1;
        trp_navmesh *navmesh = trp_navmesh_bake(level_triangles(&level), &options, NULL);
        free(baked[1].bytes);
        baked[1] = baked[0];
        slot = 0;
        baked[0].boxes = boxes;
        baked[0].size = trp_navmesh_encode(navmesh, NULL, 0);
        baked[0].bytes = malloc(baked[0].size);
        trp_navmesh_encode(navmesh, baked[0].bytes, baked[0].size);
        trp_navmesh_destroy(navmesh);
        level_free(&level);
    }
    town place = {trp_navmesh_decode(baked[slot].bytes, baked[slot].size, NULL, NULL),
                  .random = trp_random_seeded(SEED)};
    place.query = trp_navquery_create(place.navmesh, NULL);
    place.home = trp_navmesh_largest_part(place.navmesh);
    return place;
}

void town_close(town *place) {
    trp_navquery_destroy(place->query);
    trp_navmesh_destroy(place->navmesh);
}

trp_navpoint town_point(town *place) {
    trp_navpoint point;
    trp_navmesh_random_point(place->navmesh, place->home, INFINITY, &place->random, &point);
    return point;
}

trp_navpoint town_point_near(town *place, trp_navpoint from) {
    trp_navmesh_random_point(place->navmesh, from, NEARBY_METRES, &place->random, &from);
    return from;
}

trp_navshape crate_at(trp_vec3 foot) {
    return (trp_navshape){trp_vec3_along(foot, TRP_UP, 0.5f), {1, 2, 0.6f}, .yaw = foot.x};
}

// Making

static double bake_level(bench *run, test_level level) {
    double start = trp_wall_seconds();
    trp_navmesh *navmesh = trp_navmesh_bake(level_triangles(&level), NULL, NULL);
    double seconds = trp_wall_seconds() - start;
    bench_check(run, navmesh != NULL, "a bake failed");
    trp_navmesh_destroy(navmesh);
    level_free(&level);
    return seconds;
}

static double bake_boxes(bench *run, uint32_t count) {
    return bake_level(run, town_level(count));
}

static double bake_storeys(bench *run, uint32_t count) {
    return bake_level(run, level_storeys(30, count, 4, SEED));
}

static double bake_zones(bench *run, uint32_t count) {
    test_level level = level_boxes(town_side(count), 0, SEED);
    trp_random random = trp_random_seeded(SEED);
    trp_bake_zone *zones = calloc(count, sizeof *zones);
    for (uint32_t i = 0; i < count; i++) {
        test_box box = level_random_box(&random, town_side(count));
        zones[i] = (trp_bake_zone){{trp_vec3_flat(box.center), box.size, .yaw = box.yaw}, MUD};
    }
    trp_bake_options options = trp_bake_defaults();
    options.zones = zones;
    options.zone_count = count;
    double start = trp_wall_seconds();
    trp_navmesh *navmesh = trp_navmesh_bake(level_triangles(&level), &options, NULL);
    double seconds = trp_wall_seconds() - start;
    bench_check(run, navmesh != NULL, "a bake with zones failed");
    trp_navmesh_destroy(navmesh);
    level_free(&level);
    free(zones);
    return seconds;
}

// It prepares the searches of the whole mesh anew, so its job is the level.
static double rebake(bench *run, uint32_t boxes) {
    town place = town_open(boxes);
    test_level level = town_level(boxes);
    double start = trp_wall_seconds();
    for (int i = 0; i < REBAKES; i++) {
        trp_bounds changed = {{10, 0, 10}, {12, 2, 12}};
        bench_check(run, trp_navmesh_rebake(place.navmesh, level_triangles(&level), changed, NULL, NULL), "no rebake");
    }
    double seconds = trp_wall_seconds() - start;
    level_free(&level);
    town_close(&place);
    return seconds / REBAKES;
}

// Questions

typedef bool question(town *place, trp_navpoint from, trp_navpoint to);

static double ask(bench *run, town place, uint32_t count, question *answer) {
    trp_navpoint *ends = calloc(count, 2 * sizeof *ends);
    for (size_t i = 0; i < count; i++) {
        ends[2 * i] = town_point(&place);
        ends[2 * i + 1] = town_point_near(&place, ends[2 * i]);
    }
    bool answered = true;
    double start = trp_wall_seconds();
    for (size_t i = 0; i < count; i++) {
        answered &= answer(&place, ends[2 * i], ends[2 * i + 1]);
    }
    double seconds = trp_wall_seconds() - start;
    bench_check(run, answered, "a call on a navmesh failed");
    free(ends);
    town_close(&place);
    return seconds;
}

static bool look_about(town *place, trp_navpoint from, trp_navpoint to) {
    trp_navhit hit;
    trp_navmesh_raycast(place->navmesh, from, to.position, 0, &hit);
    trp_navmesh_move(place->navmesh, from, to.position, 0);
    return trp_navmesh_nearest(place->navmesh, trp_vec3_along(to.position, TRP_UP, 1), INFINITY, &to) &&
           trp_navquery_nearest_wall(place->query, from, INFINITY, &hit);
}

static bool draw_points(town *place, trp_navpoint from, trp_navpoint to) {
    return trp_navmesh_random_point(place->navmesh, from, 10, &place->random, &to) &&
           trp_navmesh_random_point(place->navmesh, from, INFINITY, &place->random, &to);
}

static bool find_path(town *place, trp_navpoint from, trp_navpoint to) {
    trp_path path;
    return trp_navquery_path(place->query, from.position, to.position, NULL, &path) && path.status != TRP_PATH_NONE;
}

static bool find_path_round_mud(town *place, trp_navpoint from, trp_navpoint to) {
    static const float COSTS[TRP_MAX_AREAS] = {[MUD] = 5};
    trp_path path;
    trp_path_options options = {.area_costs = COSTS, .follow_ground = true};
    return trp_navquery_path_between(place->query, from, to, &options, &path) && path.status == TRP_PATH_COMPLETE;
}

static bool try_crate(town *place, trp_navpoint from, trp_navpoint to) {
    bool cut;
    return trp_navquery_would_cut(place->query, crate_at(to.position), from, place->home, &cut, NULL);
}

static bool add_crate(town *place, trp_navpoint from, trp_navpoint to) {
    (void)from;
    return trp_navmesh_add_obstacle(place->navmesh, crate_at(to.position), NULL, NULL);
}

static bool add_jump(town *place, trp_navpoint from, trp_navpoint to) {
    return trp_navmesh_add_link(place->navmesh, &(trp_navlink_options){from.position, to.position}, NULL, NULL);
}

static town town_with(uint32_t count, question *add) {
    town place = town_open(count);
    for (uint32_t i = 0; i < count; i++) {
        trp_navpoint from = town_point(&place);
        add(&place, from, town_point_near(&place, from));
    }
    return place;
}

static double points_and_rays(bench *run, uint32_t count) {
    return ask(run, town_open(count), count, look_about);
}

static double random_points(bench *run, uint32_t count) {
    return ask(run, town_open(count), count, draw_points);
}

static double paths(bench *run, uint32_t count) {
    return ask(run, town_open(count), count, find_path);
}

static double paths_with_costs(bench *run, uint32_t count) {
    return ask(run, town_open(count), count, find_path_round_mud);
}

static double paths_among_links(bench *run, uint32_t count) {
    return ask(run, town_with(count, add_jump), count, find_path);
}

static double would_cut(bench *run, uint32_t count) {
    return ask(run, town_open(count), count, try_crate);
}

// Changes

static double add_obstacles(bench *run, uint32_t count) {
    return ask(run, town_open(count), count, add_crate);
}

static double add_obstacles_among_links(bench *run, uint32_t count) {
    return ask(run, town_with(count, add_jump), count, add_crate);
}

static double add_links(bench *run, uint32_t count) {
    return ask(run, town_open(count), count, add_jump);
}

// A row of islands, with a drop from each to the next.
static double add_one_way_links(bench *run, uint32_t count) {
    test_level level = {0};
    for (uint32_t i = 0; i <= count; i++) {
        level_add_floor(&level, (float)i * 3, 0, (float)i * 3 + 2, 2, 0);
    }
    trp_navpolygons islands = {level.vertices, level.indices, .vertex_count = level.vertex_count,
                               .polygon_count = level.triangle_count};
    trp_navmesh *navmesh = trp_navmesh_import(&islands, NULL, NULL);
    double start = trp_wall_seconds();
    for (uint32_t i = 0; i < count; i++) {
        trp_navlink_options drop = {{(float)i * 3 + 1, 0, 1}, {(float)i * 3 + 4, 0, 1}, .one_way = true};
        trp_navmesh_add_link(navmesh, &drop, NULL, NULL);
    }
    trp_navpoint first = {{1, 0, 1}};
    trp_navpoint last = {{(float)count * 3 + 1, 0, 1}};
    bool leads = trp_navmesh_reachable(navmesh, first, last) && !trp_navmesh_reachable(navmesh, last, first);
    double seconds = trp_wall_seconds() - start;
    bench_check(run, leads, "the drops do not lead one way");
    trp_navmesh_destroy(navmesh);
    level_free(&level);
    return seconds;
}

// One obstacle more, and back.
static double restore(bench *run, uint32_t count) {
    town place = town_with(count, add_crate);
    trp_state state = trp_navmesh_state(place.navmesh);
    trp_snapshot snapshot = {0};
    double start = trp_wall_seconds();
    for (int i = 0; i < RESTORES; i++) {
        bool restored = trp_snapshot_take(&snapshot, &state, 1, NULL) &&
                        add_crate(&place, place.home, town_point(&place)) &&
                        trp_snapshot_restore(&snapshot, &state, 1, NULL);
        bench_check(run, restored, "a restore failed");
    }
    double seconds = trp_wall_seconds() - start;
    trp_snapshot_free(&snapshot);
    town_close(&place);
    return seconds / RESTORES;
}

void navmesh_growth(bench *run) {
    static const feature FEATURES[] = {
        {"navmesh/bake", "box", 150, bake_boxes},
        {"navmesh/bake-storeys", "storey", 5, bake_storeys},
        {"navmesh/bake-zones", "zone", 150, bake_zones},
        {"navmesh/rebake", "box", 200, rebake},
        {"navmesh/points-and-rays", "question", 200, points_and_rays},
        {"navmesh/random-points", "question", 200, random_points},
        {"navmesh/paths", "path", 200, paths},
        {"navmesh/paths-with-costs", "path", 200, paths_with_costs},
        {"navmesh/paths-among-links", "path", 200, paths_among_links},
        {"navmesh/would-cut", "question", 200, would_cut},
        {"navmesh/obstacles", "obstacle", 200, add_obstacles},
        {"navmesh/obstacles-among-links", "obstacle", 200, add_obstacles_among_links},
        {"navmesh/links", "link", 200, add_links},
        {"navmesh/one-way-links", "link", 50, add_one_way_links},
        {"navmesh/restore", "obstacle", 200, restore},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
