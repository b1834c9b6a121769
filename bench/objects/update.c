// The `update` row: a callback for each object against an indirect call for each element of an array, and a callback
// for whole arrays against a plain loop.
#include "objects/ours.h"
#include "troupe/component.h"

#include <stdlib.h>

enum { TICKS = 50, ROUNDS = 7 };

typedef struct Walker {
    float position, speed, steps;
} Walker;

typedef Walker Marcher;

static inline void step(Walker *walker) {
    walker->position += walker->speed;
    walker->steps += 1;
}

// One copy for both sides, since where a loop lies in memory can change its speed by more than is being measured.
__attribute__((noinline)) static void step_all(Walker *walkers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        step(&walkers[i]);
    }
}

static void update_one(const trp_self *self) {
    step(self->data);
}

static void update_all(const trp_batch *batch) {
    step_all(batch->data, batch->count);
}

static const trp_field FIELDS[] = {
    TRP_FIELD(Walker, position), TRP_FIELD(Walker, speed), TRP_FIELD(Walker, steps), {0}};

TRP_COMPONENT(Walker, .fields = FIELDS, .update = update_one);
TRP_COMPONENT(Marcher, .fields = FIELDS, .update_all = update_all);

typedef struct contest {
    trp_world *world;
    Walker *array;
    void (*volatile step_one)(Walker *walker); // Volatile, so that the compiler cannot see through it.
    void (*volatile step_many)(Walker *walkers, uint32_t count);
} contest;

// Returns the last that it made.
static const Walker *populate(trp_world *world, const trp_type *type, uint32_t count) {
    const Walker *last = NULL;
    for (uint32_t i = 0; i < count; i++) {
        last = trp_component_add(world, trp_create(world, NULL, TRP_NO_OBJECT), type, NULL).data;
    }
    return last;
}

static double time_ticks(trp_world *world) {
    double began = trp_wall_seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        trp_world_tick(world, NULL, 0);
    }
    return trp_wall_seconds() - began;
}

static double tick_world(void *sides) {
    return time_ticks(((const contest *)sides)->world);
}

static double walk_array(void *context) {
    const contest *sides = context;
    double began = trp_wall_seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        void (*step_one)(Walker *) = sides->step_one;
        Walker *array = sides->array;
        if (!step_one) {
            sides->step_many(array, USUAL_COUNT);
        }
        for (uint32_t i = 0; step_one && i < USUAL_COUNT; i++) {
            step_one(&array[i]);
        }
    }
    return trp_wall_seconds() - began;
}

static void compare(bench *run, const char *name, const trp_type *type, double target) {
    contest sides = {trp_world_create(NULL, NULL), calloc(USUAL_COUNT, sizeof(Walker)), type->update ? step : NULL,
                     step_all};
    const Walker *last = populate(sides.world, type, USUAL_COUNT);
    double ours;
    double peer;
    bench_compare(tick_world, walk_array, &sides, ROUNDS, &ours, &peer);
    bench_check(run, last->steps == TICKS * ROUNDS && sides.array[USUAL_COUNT - 1].steps == last->steps,
                "steps were missed");
    bench_report(
        run, (bench_figure){name, "ns", 1e9 * ours / TICKS / USUAL_COUNT, 1e9 * peer / TICKS / USUAL_COUNT, target});
    trp_world_destroy(sides.world);
    free(sides.array);
}

typedef struct sizes {
    trp_world *large, *usual;
} sizes;

static double tick_large(void *worlds) {
    return 1e9 * time_ticks(((const sizes *)worlds)->large) / TICKS / LARGE_COUNT;
}

static double tick_usual(void *worlds) {
    return 1e9 * time_ticks(((const sizes *)worlds)->usual) / TICKS / USUAL_COUNT;
}

static void compare_scale(bench *run, const char *name, const trp_type *type) {
    sizes worlds = {trp_world_create(NULL, NULL), trp_world_create(NULL, NULL)};
    const Walker *last = populate(worlds.large, type, LARGE_COUNT);
    populate(worlds.usual, type, USUAL_COUNT);
    bench_figure figure = {name, "ns", .target = MILLION_TARGET};
    bench_compare(tick_large, tick_usual, &worlds, ROUNDS, &figure.ours, &figure.peer);
    bench_check(run, last->steps == TICKS * ROUNDS, "steps were missed");
    bench_report(run, figure);
    trp_world_destroy(worlds.large);
    trp_world_destroy(worlds.usual);
}

void row_update(bench *run) {
    compare(run, "update", TRP_TYPE(Walker), 0.66);
    compare_scale(run, "update/million", TRP_TYPE(Walker));
    compare(run, "update/whole-array", TRP_TYPE(Marcher), 0.9);
}
