// How charts grow with their states and transitions: read from files, checked, drawn and run.
#include "growth/folder.h"

#include <stdio.h>
#include <stdlib.h>

enum { EVENTS = 20 };

// A file is its head, then a line for each number up to the size, then its tail. Both are patterns.
typedef struct shape {
    const char *file, *head, *line, *tail;
} shape;

static const shape CHAIN = {"chain.chart.yaml", "variables: {x: 0}\nstates:\n",
                            "  S@: {enter: x = 1 - x, on: {next: S+}, after: {2s: S0}}\n", "  S@:\n"};
static const shape SCXML_CHAIN = {"chain.scxml", "<scxml>\n",
                                  "<state id='S@'><transition event='next' target='S+'/></state>\n",
                                  "<state id='S@'/></scxml>\n"};
static const shape HUB = {"hub.chart.yaml", "states:\n  Hub:\n    on:\n", "      e@.of+: Hub\n", "      e@: Hub\n"};
static const shape REGIONS = {"regions.chart.yaml", "type: parallel\nstates:\n",
                              "  R@_+: {states: {A: {on: {next: B}}, B: {on: {next: A}}}}\n", "  R@:\n"};

static const char *write_chart(const shape *form, uint32_t size) {
    folder_begin();
    write_lines(form->file, form->head, size, form->line);
    append_lines(form->file, size, 1, form->tail);
    return folder_path(form->file);
}

static trp_chart *read_chart(bench *run, const char *path) {
    trp_error error;
    trp_chart *chart = trp_chart_read(path, NULL, &error);
    if (!bench_check(run, chart != NULL, "%s", chart ? "" : error.message)) {
        exit(EXIT_FAILURE);
    }
    return chart;
}

static double time_check(bench *run, const shape *form, uint32_t size) {
    const char *path = write_chart(form, size);
    double start = trp_wall_seconds();
    trp_chart *chart = read_chart(run, path);
    bench_check(run, trp_chart_check(chart, NULL) == 0, "%s has a mistake", form->file);
    trp_chart_destroy(chart);
    return trp_wall_seconds() - start;
}

static double check_chain(bench *run, uint32_t size) {
    return time_check(run, &CHAIN, size);
}

static double check_scxml(bench *run, uint32_t size) {
    return time_check(run, &SCXML_CHAIN, size);
}

static double check_hub(bench *run, uint32_t size) {
    return time_check(run, &HUB, size);
}

static double check_regions(bench *run, uint32_t size) {
    return time_check(run, &REGIONS, size);
}

// Returns the seconds for one event.
static double time_events(bench *run, const shape *form, uint32_t size, uint32_t events, const char *reached) {
    trp_chart *chart = read_chart(run, write_chart(form, size));
    trp_machines *machines = trp_machines_create(chart, NULL, NULL);
    trp_machine_id machine = trp_machine_start(machines, NULL);
    double start = trp_wall_seconds();
    for (uint32_t i = 0; i < events; i++) {
        trp_machine_send(machines, machine, "next", NULL, 0);
    }
    double seconds = trp_wall_seconds() - start;
    bench_check(run, trp_machine_in(machines, machine, trp_chart_find(chart, reached, NULL)), "not in %s", reached);
    trp_machines_destroy(machines);
    trp_chart_destroy(chart);
    return seconds / events;
}

static double step_regions(bench *run, uint32_t size) {
    return time_events(run, &REGIONS, size, EVENTS + 1, "R0_1.B");
}

static double walk_chain(bench *run, uint32_t size) {
    char last[16];
    snprintf(last, sizeof last, "S%u", size);
    return time_events(run, &CHAIN, size, size, last) * size;
}

static double run_command(bench *run, uint32_t size) {
    return time_command(run, "troupe chart run %s $(yes next | head -n %u) +1s", write_chart(&CHAIN, size), size);
}

static double draw_command(bench *run, uint32_t size) {
    const char *path = write_chart(&CHAIN, size);
    return time_command(run, "troupe chart draw %s && troupe chart draw %s --format dot", path, path);
}

void chart_growth(bench *run) {
    static const feature FEATURES[] = {
        {"chart/check-chain", "state", 1000, check_chain},  {"chart/check-scxml", "state", 1000, check_scxml},
        {"chart/check-hub", "transition", 1000, check_hub}, {"chart/check-regions", "region", 80, check_regions},
        {"chart/step-regions", "region", 80, step_regions}, {"chart/walk-chain", "event", 1000, walk_chain},
        {"chart/run-command", "state", 1000, run_command},  {"chart/draw-command", "state", 1000, draw_command},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
