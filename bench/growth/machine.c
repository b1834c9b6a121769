// How running machines grow: with their number, and with what one of them holds.
#include "growth/growth.h"
#include "troupe/troupe.h"

#include <stdio.h>

enum { TICKS = 10, NAME_BYTES = 32 };

static double start_and_stop(bench *run, uint32_t count) {
    static const trp_chart_state STATES[] = {{"Idle"}};
    trp_machines *machines = trp_machines_from_table(STATES, TRP_COUNT(STATES), NULL);
    double start = trp_wall_seconds();
    for (uint32_t i = 0; i < count; i++) {
        trp_machine_start(machines, NULL);
    }
    bench_check(run, trp_machine_in(machines, (trp_machine_id){count - 1, 1}, 0), "the last machine did not start");
    for (uint32_t i = 0; i < count; i++) {
        trp_machine_stop(machines, (trp_machine_id){i, 1});
    }
    double seconds = trp_wall_seconds() - start;
    trp_machines_destroy(machines);
    return seconds;
}

static void count_entry(const trp_step *step) {
    ++*(uint64_t *)step->owner;
}

// Every machine must enter one state on every tick. A figure is for one of those.
static double time_ticks(bench *run, const trp_chart_definition *definition, uint32_t count) {
    trp_chart *chart = trp_chart_create(definition, NULL, NULL);
    trp_machines *machines = trp_machines_create(chart, NULL, NULL);
    uint64_t entries = 0;
    for (uint32_t i = 0; i < count; i++) {
        trp_machine_start(machines, &entries);
    }
    double start = trp_wall_seconds();
    for (trp_time tick = 1; tick <= TICKS; tick++) {
        trp_machines_tick(machines, tick * TRP_SECOND);
    }
    double seconds = trp_wall_seconds() - start;
    bench_check(run, entries == (TICKS + 1ULL) * count, "%s: a machine missed a change", definition->name);
    trp_machines_destroy(machines);
    trp_chart_destroy(chart);
    return seconds / TICKS;
}

static void go_to_other(const trp_step *step) {
    trp_go(step, 1 - step->state);
}

static double change_by_go(bench *run, uint32_t count) {
    const trp_chart_state *states = TRP_STATES({"A", count_entry, go_to_other}, {"B", count_entry, go_to_other});
    return time_ticks(run, &(trp_chart_definition){"go", states}, count);
}

static double change_by_timer(bench *run, uint32_t count) {
    const trp_chart_state *states =
        TRP_STATES({"A", count_entry, .transitions = TRP_TRANSITIONS({.after = "0.99s..1s", .to = "A"})});
    return time_ticks(run, &(trp_chart_definition){"timer", states}, count);
}

static double change_by_condition(bench *run, uint32_t count) {
    const trp_chart_state *states =
        TRP_STATES({"A", count_entry,
                    .transitions = TRP_TRANSITIONS({.when = "time_in_state > 0.5", .to = "A", .action = "laps += 1"})});
    return time_ticks(run, &(trp_chart_definition){"condition", states, .variables = TRP_VARIABLES({"laps"})}, count);
}

// Each is sent after the last, and is due after it.
static double send_later(bench *run, uint32_t count) {
    const trp_chart_state states[] = {{"A", count_entry, .transitions = TRP_TRANSITIONS({"beat", "A"})}};
    trp_machines *machines = trp_machines_from_table(states, TRP_COUNT(states), NULL);
    uint64_t entries = 0;
    trp_machine_id machine = trp_machine_start(machines, &entries);
    double start = trp_wall_seconds();
    for (trp_time i = 1; i <= count; i++) {
        trp_machine_send_after(machines, machine, "beat", i);
    }
    trp_machines_tick(machines, count);
    double seconds = trp_wall_seconds() - start;
    bench_check(run, entries == count + 1, "a delayed send was lost");
    trp_machines_destroy(machines);
    return seconds;
}

static trp_asset add_switch(trp_world *world, const char *name) {
    const trp_chart_state *states = TRP_STATES({"Off", .transitions = TRP_TRANSITIONS({"flip", "On"})}, {"On"});
    return trp_chart_add(world, &(trp_chart_definition){name, states}, NULL, NULL);
}

// One of the machines is the player's.
static double press_and_ask(bench *run, uint32_t count) {
    trp_world *world = trp_world_create(NULL, NULL);
    trp_action_define(world, "flip", NULL);
    trp_asset chart = add_switch(world, "switch");
    for (uint32_t i = 0; i < count; i++) {
        trp_add_with(world, trp_create(world, "Switch", TRP_NO_OBJECT), trp_machine, chart, .player = i == 0 ? 0 : -1);
    }
    trp_world_tick(world, NULL, 0);
    trp_input input = {0};
    trp_input_hold(world, &input, "flip");
    double start = trp_wall_seconds();
    trp_world_tick(world, &input, 1);
    uint32_t flipped = 0;
    for (trp_object at = trp_next_object(world, TRP_NO_OBJECT); at.index; at = trp_next_object(world, at)) {
        flipped += trp_in_state(world, at, "On");
    }
    double seconds = trp_wall_seconds() - start;
    bench_check(run, flipped == 1, "%u machines heard the press", flipped);
    trp_world_destroy(world);
    return seconds;
}

static double add_charts(bench *run, uint32_t count) {
    trp_world *world = trp_world_create(NULL, NULL);
    double start = trp_wall_seconds();
    for (uint32_t i = 0; i < count; i++) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "chart%05u", i);
        trp_add_with(world, trp_create(world, "Switch", TRP_NO_OBJECT), trp_machine, add_switch(world, name));
    }
    trp_world_tick(world, NULL, 0);
    bench_check(run, trp_last_report(world)->status == TRP_OK, "%s", trp_last_report(world)->message);
    trp_world_destroy(world);
    return trp_wall_seconds() - start;
}

void machine_growth(bench *run) {
    static const feature FEATURES[] = {
        {"machine/start-stop", "machine", 10000, start_and_stop},
        {"machine/go", "change", 10000, change_by_go},
        {"machine/timer", "change", 10000, change_by_timer},
        {"machine/condition", "change", 10000, change_by_condition},
        {"machine/send-later", "send", 1000, send_later},
        {"machine/press-and-ask", "machine", 10000, press_and_ask},
        {"machine/charts-in-a-world", "chart", 100, add_charts},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
