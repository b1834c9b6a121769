// Drives both sides through the same ticks. README.md describes the work.
#include "collision/side.h"
#include "harness/bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 3, TICKS = 10, WARM_UP_TICKS = 2, QUERIES = 10000, USUAL_COUNT = 10000 };

static const float STEP = 3.5f / 60; // Metres a tick.
static const float RAY_LENGTH = 50;
static const double AGREEMENT = 0.02;

typedef enum work { RAYS, SPHERES, TRIGGERS } work;

typedef struct variant {
    const char *suffix;
    uint32_t capsules; // The level's area and its boxes grow with this.
    bool loose_boxes;  // They are shapes of their own, instead of part of the mesh.
} variant;

static const variant VARIANTS[] = {
    {"", USUAL_COUNT}, {"/boxes", USUAL_COUNT, true}, {"/100", 100}, {"/100000", 10 * USUAL_COUNT}};

// One side's copy of the scene.
typedef struct player {
    const side *plays;
    void *data;
    work kind;
    int ticks;
    float width;
    trp_random random;
    placement *movers;
    uint32_t mover_count;
    tally result;
    double query_seconds; // The best round's, without the moving.
    trp_ray rays[QUERIES];
} player;

static trp_vec3 random_spot(trp_random *random, float width, float height) {
    float x = trp_random_range(random, 0, width);
    return (trp_vec3){x, height, trp_random_range(random, 0, width)};
}

static void walk_and_aim(player *self) {
    for (placement *mover = self->movers; mover < self->movers + self->mover_count; mover++) {
        float turn = trp_random_range(&self->random, -0.05f, 0.05f);
        mover->rotation = trp_quat_normalize(trp_quat_mul((trp_quat){0, turn, 0, 1}, mover->rotation));
        mover->position = trp_vec3_along(mover->position, trp_quat_rotate(mover->rotation, TRP_FORWARD), STEP);
    }
    for (int i = 0; self->kind != TRIGGERS && i < QUERIES; i++) {
        // From above everything, since Bullet's rays do not hit what they start in, down to the ground.
        trp_vec3 origin = random_spot(&self->random, self->width, self->kind == RAYS ? 3.1f : 1);
        trp_vec3 heading = trp_vec3_normalize(trp_random_in_disc(&self->random));
        heading.y = trp_random_range(&self->random, -0.15f, -0.05f);
        self->rays[i] = (trp_ray){origin, trp_vec3_normalize(heading), RAY_LENGTH};
    }
}

// Returns the seconds for a tick.
static double play(player *self, int ticks) {
    double moving = 0, asking = 0;
    for (int tick = 0; tick < ticks; tick++) {
        walk_and_aim(self);
        double began = trp_wall_seconds();
        self->plays->move(self->data, self->movers);
        double moved = trp_wall_seconds();
        if (self->kind == TRIGGERS) {
            self->plays->touch(self->data, &self->result);
        } else {
            (self->kind == RAYS ? self->plays->raycast : self->plays->overlap)(self->data, self->rays, QUERIES,
                                                                               &self->result);
        }
        moving += moved - began;
        asking += trp_wall_seconds() - moved;
    }
    self->query_seconds = fmin(self->query_seconds, asking / ticks);
    return (moving + asking) / ticks;
}

static double play_ours(void *players) {
    return play(players, ((player *)players)->ticks);
}

static double play_peer(void *players) {
    return play_ours((player *)players + 1);
}

static void join(player *self, const side *plays, work kind, const variant *scene) {
    double scale = (double)scene->capsules / USUAL_COUNT;
    uint32_t box_count = (uint32_t)(3000 * scale);
    *self = (player){plays, .kind = kind, .ticks = scale > 1 ? TICKS / 5 : TICKS, .width = 512 * (float)sqrt(scale)};
    self->mover_count = scene->capsules * (kind == TRIGGERS ? 2 : 1);
    self->movers = malloc(self->mover_count * sizeof *self->movers);
    test_box *boxes = malloc(box_count * sizeof *boxes);
    if (!self->movers || !boxes) {
        abort();
    }
    trp_random level_random = trp_random_seeded(1);
    for (uint32_t i = 0; i < box_count; i++) {
        boxes[i] = level_random_box(&level_random, self->width);
    }
    for (uint32_t i = 0; i < self->mover_count; i++) {
        self->movers[i].position = random_spot(&self->random, self->width, CAPSULE_HEIGHT / 2);
        self->movers[i].rotation = trp_quat_from_axis(TRP_UP, trp_random_range(&self->random, -TRP_PI, TRP_PI));
    }
    test_level level = level_boxes(self->width, scene->loose_boxes ? 0 : box_count, 1);
    self->data = plays->create(&(layout){level_triangles(&level), boxes, scene->loose_boxes ? box_count : 0,
                                         self->movers, scene->capsules, self->mover_count - scene->capsules});
    level_free(&level);
    free(boxes);
    play(self, WARM_UP_TICKS);
    self->query_seconds = INFINITY;
}

static void check_agreement(bench *run, const char *what, double ours, double peer) {
    bench_check(run, fabs(ours - peer) <= AGREEMENT * peer + 2, "%s: %.0f, and Bullet has %.0f", what, ours, peer);
}

static void compare(bench *run, const char *row, work kind, const variant *scene, double target) {
    static player players[2];
    join(&players[0], &troupe_side, kind, scene);
    join(&players[1], &bullet_side, kind, scene);
    double ours, peer;
    bench_compare(play_ours, play_peer, players, ROUNDS, &ours, &peer);

    const tally *our = &players[0].result, *their = &players[1].result;
    bench_check(run, our->hits + our->enters > 0, "nothing was found");
    check_agreement(run, "hits", (double)our->hits, (double)their->hits);
    check_agreement(run, "metres to the hits", our->distance, their->distance);
    check_agreement(run, "enters", (double)our->enters, (double)their->enters);
    check_agreement(run, "stays", (double)our->stays, (double)their->stays);
    check_agreement(run, "exits", (double)our->exits, (double)their->exits);

    char name[64];
    double each = 1e9 / (kind == TRIGGERS ? scene->capsules : QUERIES);
    snprintf(name, sizeof name, "%s%s", row, scene->suffix);
    bench_report(run, (bench_figure){name, "ns", ours * each, peer * each, target});
    if (kind != TRIGGERS && scene == VARIANTS) {
        snprintf(name, sizeof name, "%s/without-moving", row);
        bench_report(
            run, (bench_figure){name, "ns", players[0].query_seconds * each, players[1].query_seconds * each, target});
    }
    for (int i = 0; i < 2; i++) {
        players[i].plays->destroy(players[i].data);
        free(players[i].movers);
    }
}

static void compare_variants(bench *run, const char *row, work kind, double target) {
    for (const variant *scene = VARIANTS; scene < VARIANTS + TRP_COUNT(VARIANTS); scene++) {
        if (kind != TRIGGERS || !scene->loose_boxes) {
            compare(run, row, kind, scene, target);
        }
    }
}

static void raycast(bench *run) {
    compare_variants(run, "raycast", RAYS, 2);
}

static void overlap(bench *run) {
    compare_variants(run, "overlap", SPHERES, 2);
}

static void triggers(bench *run) {
    compare_variants(run, "triggers", TRIGGERS, 5);
}

int main(int argc, char **argv) {
    static const bench_row ROWS[] = {{"raycast", raycast}, {"overlap", overlap}, {"triggers", triggers}};
    return bench_main(argc, argv, ROWS, TRP_COUNT(ROWS));
}
