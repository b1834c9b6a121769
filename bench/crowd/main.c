// Crowds against DetourCrowd. README.md gives the method.

#include "crowd/side.h"
#include "harness/bench.h"
#include "support/levels.h"
#include "troupe/bake.h"

#include <stdlib.h>

enum {
    TICK_RATE = 60,
    FIRST_TIMED_TICK = 5 * TICK_RATE,
    TICKS = 15 * TICK_RATE,
    TIMED_TICKS = TICKS - FIRST_TIMED_TICK,
    TICKS_BETWEEN_ORDERS = TICK_RATE / 4,
    MOST_AGENTS = 10000,
    OUR_ROUNDS = 3,
};

enum { MAZE_ROOMS = 25, HILLS_QUADS = 70, STOREY_METRES = 60, STOREYS = 4, STOREY_BOXES = 40 };

static const float AGENTS_PER_SQUARE_METRE = 0.1f;
static const float TARGET_SPEED = 5;

typedef struct scenario {
    crowd_setup setup;
    bool chase;
    trp_vec3 starts[MOST_AGENTS];
    trp_vec3 goals[MOST_AGENTS];
    trp_vec3 track[TICKS]; // Of the target.
} scenario;

typedef struct outcome {
    double tick_seconds[TIMED_TICKS];
    double overlap_metres; // For each agent, on average.
    double routed;         // The share of agents with a whole route, at the worst of the timed seconds.
    double walked_metres;  // By each agent, from where it started, on average.
} outcome;

static trp_vec3 random_point(const trp_navmesh *navmesh, trp_navpoint around, float radius, trp_random *random) {
    trp_navpoint point = around;
    trp_navmesh_random_point(navmesh, around, radius, random, &point);
    return point.position;
}

// The target runs along the shortest ways from one random point to the next.
static void lay_track(scenario *work, trp_navpoint middle, float radius, trp_random *random) {
    trp_navquery *query = trp_navquery_create(work->setup.navmesh, NULL);
    trp_vec3 at = middle.position;
    trp_path path = {0};
    for (uint32_t tick = 0, next = 0; query && tick < TICKS; tick++) {
        if (next >= path.point_count) {
            trp_vec3 to = random_point(work->setup.navmesh, middle, radius, random);
            trp_navquery_path(query, at, to, &(trp_path_options){.follow_ground = true}, &path);
            next = 1;
        }
        if (next < path.point_count) {
            at = trp_vec3_move_towards(at, path.points[next], TARGET_SPEED / TICK_RATE);
            next += trp_vec3_distance(at, path.points[next]) == 0;
        }
        work->track[tick] = at;
    }
    trp_navquery_destroy(query);
}

// Agents fill the level, or as much of its middle as the most agents can.
static void populate(scenario *work) {
    const trp_navmesh *navmesh = work->setup.navmesh;
    trp_navmesh_summary summary = trp_navmesh_summarize(navmesh);
    trp_vec3 centre = trp_vec3_lerp(summary.bounds.min, summary.bounds.max, 0.5f);
    trp_navpoint middle = trp_navmesh_nearest_reachable(navmesh, trp_navmesh_largest_part(navmesh), centre);
    float wanted = summary.area * AGENTS_PER_SQUARE_METRE;
    float radius = wanted > MOST_AGENTS ? trp_sqrt(MOST_AGENTS / AGENTS_PER_SQUARE_METRE / TRP_PI) : __builtin_inff();
    trp_random random = trp_random_seeded(1);
    work->setup.count = (uint32_t)trp_min(wanted, MOST_AGENTS);
    work->setup.starts = work->starts;
    for (uint32_t i = 0; i < work->setup.count; i++) {
        work->starts[i] = random_point(navmesh, middle, radius, &random);
        work->goals[i] = random_point(navmesh, middle, __builtin_inff(), &random);
    }
    lay_track(work, middle, radius, &random);
}

static int by_x(const void *a, const void *b) {
    return (((const trp_vec3 *)a)->x > ((const trp_vec3 *)b)->x) -
           (((const trp_vec3 *)a)->x < ((const trp_vec3 *)b)->x);
}

static double total_overlap(trp_vec3 *positions, uint32_t count) {
    qsort(positions, count, sizeof *positions, by_x);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 1; j < count && positions[j].x - positions[i].x < 2 * AGENT_RADIUS; j++) {
            total += trp_max(2 * AGENT_RADIUS - trp_vec3_distance(positions[i], positions[j]), 0);
        }
    }
    return total;
}

static void inspect(const crowd_side *side, void *crowd, const scenario *work, outcome *result) {
    static trp_vec3 positions[MOST_AGENTS];
    uint32_t count = work->setup.count;
    uint32_t routed = 0;
    result->walked_metres = 0;
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = side->position(crowd, i);
        routed += side->has_whole_route(crowd, i);
        result->walked_metres += (double)trp_vec3_distance(positions[i], work->starts[i]) / count;
    }
    result->overlap_metres += total_overlap(positions, count) / count * TICK_RATE / (TIMED_TICKS + TICK_RATE);
    result->routed = trp_min((float)result->routed, (float)routed / (float)count);
}

static bool play(const crowd_side *side, const scenario *work, outcome *result) {
    void *crowd = side->create(&work->setup);
    if (!crowd) {
        return false;
    }
    *result = (outcome){.routed = 1};
    for (uint32_t i = 0; !work->chase && i < work->setup.count; i++) {
        side->send(crowd, i, work->setup.count, work->goals[i]);
    }
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        double began = trp_wall_seconds();
        if (work->chase) {
            side->send(crowd, tick % TICKS_BETWEEN_ORDERS, TICKS_BETWEEN_ORDERS, work->track[tick]);
        }
        side->tick(crowd, 1.0f / TICK_RATE);
        if (tick >= FIRST_TIMED_TICK) {
            result->tick_seconds[tick - FIRST_TIMED_TICK] = trp_wall_seconds() - began;
        }
        if (tick + 1 >= FIRST_TIMED_TICK && (tick + 1) % TICK_RATE == 0) {
            inspect(side, crowd, work, result);
        }
    }
    side->destroy(crowd);
    return true;
}

static double mean_seconds(const outcome *result) {
    double total = 0;
    for (uint32_t i = 0; i < TIMED_TICKS; i++) {
        total += result->tick_seconds[i];
    }
    return total / TIMED_TICKS;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Every round does the same work, so the least time of each tick is that tick's own, without the machine's stalls.
static double slow_tick_ratio(const outcome *rounds) {
    outcome least = rounds[0];
    for (uint32_t i = 0; i < TIMED_TICKS; i++) {
        for (uint32_t round = 1; round < OUR_ROUNDS; round++) {
            least.tick_seconds[i] = trp_min((float)least.tick_seconds[i], (float)rounds[round].tick_seconds[i]);
        }
    }
    qsort(least.tick_seconds, TIMED_TICKS, sizeof(double), by_value);
    return least.tick_seconds[TIMED_TICKS - TIMED_TICKS / 100] / mean_seconds(&least);
}

static void judge(bench *run, bench_figure figure, const scenario *work) {
    outcome ours[OUR_ROUNDS];
    outcome peer;
    bool played = play(&our_side, work, &ours[0]) && play(&detour_side, work, &peer);
    double total_seconds = played ? mean_seconds(&ours[0]) : 0;
    for (uint32_t round = 1; played && round < OUR_ROUNDS; round++) {
        played = play(&our_side, work, &ours[round]);
        total_seconds += played ? mean_seconds(&ours[round]) : 0;
    }
    if (!played) {
        bench_check(run, false, "%s: a crowd could not be made", figure.name);
        return;
    }
    figure.ours = total_seconds / OUR_ROUNDS / work->setup.count * 1e9;
    figure.peer = mean_seconds(&peer) / work->setup.count * 1e9;
    bench_report(run, figure);
    double slow = slow_tick_ratio(ours);
    bench_note(run,
               "%u agents; whole routes %.1f%% (peer %.1f%%); overlap %.2f mm (%.2f); got %.1f m away (%.1f); "
               "slow ticks %.2f of the mean",
               work->setup.count, 100 * ours->routed, 100 * peer.routed, 1e3 * ours->overlap_metres,
               1e3 * peer.overlap_metres, ours->walked_metres, peer.walked_metres, slow);
    bench_check(run, ours->routed == 1, "%s: some agents have no whole route", figure.name);
    bench_check(run, ours->overlap_metres <= peer.overlap_metres, "%s: agents overlap more than the peer's",
                figure.name);
    bench_check(run, slow <= 2, "%s: the slowest tick in 100 takes over twice the mean", figure.name);
}

static void compare(bench *run, const char *name, test_level level, bool chase, double target) {
    static scenario work;
    trp_error error;
    work.chase = chase;
    work.setup.level = level_triangles(&level);
    work.setup.navmesh = trp_navmesh_bake(work.setup.level, NULL, &error);
    if (bench_check(run, work.setup.navmesh, "%s: %s", name, work.setup.navmesh ? "" : error.message)) {
        populate(&work);
        judge(run, (bench_figure){name, "ns/agent", .target = target}, &work);
    }
    trp_navmesh_destroy(work.setup.navmesh);
    level_free(&level);
}

static void chase(bench *run) {
    compare(run, "crowd-chase", level_boxes512(), true, 10);
    compare(run, "crowd-chase/maze", level_maze(MAZE_ROOMS, 2), true, 0);
    compare(run, "crowd-chase/terrain", level_hills(HILLS_QUADS, 2), true, 0);
    compare(run, "crowd-chase/storeys", level_storeys(STOREY_METRES, STOREYS, STOREY_BOXES, 4), true, 0);
}

static void goals(bench *run) {
    compare(run, "crowd-goals", level_boxes512(), false, 8);
    compare(run, "crowd-goals/maze", level_maze(MAZE_ROOMS, 2), false, 0);
    compare(run, "crowd-goals/terrain", level_hills(HILLS_QUADS, 2), false, 0);
    compare(run, "crowd-goals/storeys", level_storeys(STOREY_METRES, STOREYS, STOREY_BOXES, 4), false, 0);
}

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {{"crowd-chase", chase}, {"crowd-goals", goals}};
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
