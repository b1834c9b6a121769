// A tick in which 100,000 objects sleep, against one in which 1,000 do.
#include "game/rows.h"

#include <stdio.h>
#include <stdlib.h>

enum { MANY = 100000, FEW = 1000, ROW = 300, SETTLING_TICKS = 10, TICKS = 20000, ROUNDS = 5 };

static const float NAP_SECONDS = 36000;

typedef struct Sleeper {
    int32_t naps;
} Sleeper;

static void sleep_long(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    TRP_WAIT_SECONDS(routine, napping, NAP_SECONDS);
    ((Sleeper *)self->data)->naps++;
    TRP_END(routine);
}

TRP_COMPONENT(Sleeper,
    .fields = TRP_FIELDS(TRP_FIELD(Sleeper, naps)),
    .needs = TRP_TYPES(trp_machine, trp_collider),
    .routines = TRP_ROUTINES({"sleep", sleep_long, .while_enabled = true}));

static trp_world *make_sleepers(uint32_t count) {
    trp_world *world = trp_world_create(NULL, NULL);
    const trp_chart_definition chart = {
        "rest",
        TRP_STATES({"Resting", .transitions = TRP_TRANSITIONS({"poke", "Awake"}, {.after = "36000s", .to = "Awake"})},
                   {"Awake"})};
    trp_error error;
    trp_prefab *prefab = trp_prefab_create(world);
    trp_object root = trp_prefab_add_object(prefab, TRP_NO_OBJECT, "Sleeper");
    trp_prefab_add(prefab, root, Sleeper);
    trp_prefab_add(prefab, root, trp_machine)->chart = trp_chart_add(world, &chart, NULL, &error);
    trp_asset sleeper = trp_prefab_finish(prefab, "sleeper", &trp_prefab_kind, &error);
    if (!sleeper.id) {
        fprintf(stderr, "%s\n", error.message);
        abort();
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / ROW;
        trp_spawn(world, sleeper, &(trp_spawn_options){.position = {2.0f * (float)(i % ROW), 0, 2.0f * (float)row}});
    }
    for (int tick = 0; tick < SETTLING_TICKS; tick++) {
        trp_world_tick(world, NULL, 0);
    }
    return world;
}

static double tick_many_times(trp_world *world) {
    double began = trp_wall_seconds();
    for (int tick = 0; tick < TICKS; tick++) {
        trp_world_tick(world, NULL, 0);
    }
    return 1e9 * (trp_wall_seconds() - began) / TICKS;
}

static double tick_first(void *worlds) {
    return tick_many_times(((trp_world **)worlds)[0]);
}

static double tick_second(void *worlds) {
    return tick_many_times(((trp_world **)worlds)[1]);
}

void row_idle(bench *run) {
    trp_world *worlds[] = {make_sleepers(MANY), make_sleepers(FEW)};
    trp_counters before = trp_world_counters(worlds[0]);
    bench_figure figure = {"idle", "ns", .target = 0.5};
    bench_compare(tick_first, tick_second, (void *)worlds, ROUNDS, &figure.ours, &figure.peer);
    trp_counters after = trp_world_counters(worlds[0]);
    bench_check(run,
                after.routines == MANY && after.reports == 0 &&
                    trp_in_state(worlds[0], trp_find(worlds[0], "Sleeper"), "Resting"),
                "the sleepers did not all sleep");
    bench_check(run, after.allocations == before.allocations, "a steady tick allocated");
    bench_report(run, figure);
    trp_world_destroy(worlds[0]);
    trp_world_destroy(worlds[1]);
}
