// How charts grow.
#include "growth/growth.h"
#include "troupe/troupe.h"

static double start_machines(bench *run, uint32_t count) {
    static const trp_chart_state STATES[] = {{"Idle"}};
    trp_machines *machines = trp_machines_from_table(STATES, TRP_COUNT(STATES), NULL);
    trp_machine_id last = {0};
    double start = trp_wall_seconds();
    for (uint32_t i = 0; i < count; i++) {
        last = trp_machine_start(machines, NULL);
    }
    double seconds = trp_wall_seconds() - start;
    bench_check(run, trp_machine_in(machines, last, 0), "the last machine did not start");
    trp_machines_destroy(machines);
    return seconds;
}

void chart_growth(bench *run) {
    static const feature FEATURES[] = {
        {"chart/start", "machine", 10000, start_machines},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
