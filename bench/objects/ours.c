#include "objects/ours.h"

#include "troupe/prefab.h"

#include <stdlib.h>

TRP_COMPONENT(Motion,
    .defaults = &(const Motion){1, 2, 3},
    .fields = TRP_FIELDS(TRP_FIELD(Motion, x), TRP_FIELD(Motion, y), TRP_FIELD(Motion, z)));

TRP_COMPONENT(Vitals,
    .defaults = &(const Vitals){1, 100, 5},
    .fields = TRP_FIELDS(TRP_FIELD(Vitals, life), TRP_FIELD(Vitals, most), TRP_FIELD(Vitals, armour)));

TRP_COMPONENT(Weapon,
    .defaults = &(const Weapon){25, 50, 0.12f},
    .fields = TRP_FIELDS(TRP_FIELD(Weapon, damage), TRP_FIELD(Weapon, range), TRP_FIELD(Weapon, delay)));

TRP_COMPONENT(Brain,
    .defaults = &(const Brain){0, 1, 2},
    .fields = TRP_FIELDS(TRP_FIELD(Brain, fear), TRP_FIELD(Brain, anger), TRP_FIELD(Brain, hunger)));

typedef struct population {
    trp_world *world;
    trp_asset prefab;
    trp_object *roots;
} population;

static population prepare(const workload *work) {
    population made = {.world = trp_world_create(NULL, NULL), .roots = calloc(work->count, sizeof(trp_object))};
    trp_prefab *prefab = trp_prefab_create(made.world);
    trp_object root = TRP_NO_OBJECT;
    for (int i = 0; i < (work->trees ? 1 + CHILDREN : 1); i++) {
        trp_object node = trp_prefab_add_object(prefab, root, "thing");
        root = i == 0 ? node : root;
        trp_prefab_add(prefab, node, Motion);
        trp_prefab_add(prefab, node, Vitals);
        trp_prefab_add(prefab, node, Weapon);
        trp_prefab_add(prefab, node, Brain);
    }
    made.prefab = trp_prefab_finish(prefab, "thing", &trp_prefab_kind, NULL);
    if (!made.roots || !made.prefab.id) {
        abort();
    }
    return made;
}

static double spawn_all(const population *things, const workload *work, const trp_spawn_options *options) {
    double began = trp_wall_seconds();
    for (uint32_t i = 0; i < work->count; i++) {
        things->roots[i] = trp_spawn(things->world, things->prefab, options);
    }
    return trp_wall_seconds() - began;
}

// The tick is what frees them, so it is timed too.
static double destroy_all(const population *things, const workload *work) {
    double began = trp_wall_seconds();
    for (uint32_t i = 0; i < work->count; i++) {
        trp_destroy(things->world, things->roots[work->order[i]]);
    }
    trp_world_tick(things->world, NULL, 0);
    return trp_wall_seconds() - began;
}

static void finish(const population *things, workload *work) {
    work->bytes = trp_world_counters(things->world).bytes;
    work->check = 0;
    TRP_EACH (query, things->world, Brain) {
        work->check++;
    }
    trp_world_destroy(things->world);
    free(things->roots);
}

double our_spawn(workload *work) {
    population things = prepare(work);
    double seconds = spawn_all(&things, work, NULL);
    finish(&things, work);
    return seconds;
}

double our_destroy(workload *work) {
    population things = prepare(work);
    spawn_all(&things, work, NULL);
    double seconds = destroy_all(&things, work);
    finish(&things, work);
    return seconds;
}

static double come_and_go(workload *work, bool with_parent) {
    population things = prepare(work);
    trp_spawn_options options = {.parent =
                                     with_parent ? trp_create(things.world, "parent", TRP_NO_OBJECT) : TRP_NO_OBJECT};
    double seconds = spawn_all(&things, work, &options);
    seconds += destroy_all(&things, work);
    finish(&things, work);
    return seconds;
}

double our_family(workload *work) {
    return come_and_go(work, true);
}

double our_orphans(workload *work) {
    return come_and_go(work, false);
}

double our_get(workload *work) {
    population things = prepare(work);
    spawn_all(&things, work, NULL);
    trp_object *shuffled = calloc(work->count, sizeof *shuffled);
    for (uint32_t i = 0; i < work->count; i++) {
        shuffled[i] = things.roots[work->order[i]];
    }
    double best = 1e9;
    uint32_t sum = 0;
    for (int pass = 0; pass < GET_PASSES; pass++) {
        sum = 0;
        double began = trp_wall_seconds();
        for (uint32_t i = 0; i < work->count; i++) {
            sum += (uint32_t)trp_get(things.world, shuffled[i], Vitals)->life;
        }
        double seconds = trp_wall_seconds() - began;
        best = seconds < best ? seconds : best;
    }
    free(shuffled);
    finish(&things, work);
    work->check = sum;
    return best;
}
