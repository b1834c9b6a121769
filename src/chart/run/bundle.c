#include "chart/run/bundle.h"

bool trpi_bundle_begin(trpi_bundle *bundle, trp_machines *machines) {
    bool same = bundle->machines == machines;
    bundle->machines = machines;
    if (++bundle->mark == 0) {
        memset(bundle->marks, 0, sizeof bundle->marks);
        bundle->mark = 1;
    }
    for (trpi_sack *sack = bundle->sacks; sack < bundle->sacks + TRP_COUNT(bundle->sacks); sack++) {
        *sack = same ? *sack : (trpi_sack){0};
        sack->last = &sack->first;
    }
    return same;
}

trpi_sack *trpi_bundle_sack_for(trpi_bundle *bundle, trp_event_key event) {
    const trp_chart *chart = bundle->machines->chart;
    for (uint32_t tried = 0; event.name.id && event.match < chart->event_count && tried < TRPI_BUNDLE_SACKS; tried++) {
        trpi_sack *sack = &bundle->sacks[(event.match + tried) % TRPI_BUNDLE_SACKS];
        if (!sack->event.name.id) {
            sack->event = event;
            sack->finder = chart->events[event.match].answers->finder;
        }
        if (sack->event.name.id == event.name.id) {
            return sack;
        }
    }
    return &bundle->sacks[TRPI_BUNDLE_SACKS];
}

const trpi_chart_event *trpi_sack_begin_hops(trp_machines *machines, const trpi_sack *sack) {
    if (!trpi_may_hop(machines)) {
        return NULL;
    }
    const trpi_chart_event *event = &machines->chart->events[sack->event.match];
    machines->time = trpi_clock(machines);
    machines->owner_type = event->answers->owner;
    trpi_set_event(machines, sack->event.name, NULL, 0);
    return event;
}
