#include "chart/run/bundle.h"

bool trpi_bundle_begin(trpi_bundle *bundle, trp_machines *machines) {
    bool same = bundle->machines == machines;
    bundle->machines = machines;
    if (++bundle->mark == 0) {
        memset(bundle->marks, 0, sizeof bundle->marks);
        bundle->mark = 1;
    }
    for (trpi_pile *pile = bundle->piles; pile < bundle->piles + TRP_COUNT(bundle->piles); pile++) {
        *pile = same ? *pile : (trpi_pile){0};
        pile->last = &pile->first;
    }
    return same;
}

trpi_pile *trpi_bundle_pile_for(trpi_bundle *bundle, trp_event_key event) {
    const trp_chart *chart = bundle->machines->chart;
    for (uint32_t tried = 0; event.name.id && event.match < chart->event_count && tried < TRPI_BUNDLE_PILES; tried++) {
        trpi_pile *pile = &bundle->piles[(event.match + tried) % TRPI_BUNDLE_PILES];
        if (!pile->event.name.id) {
            pile->event = event;
            pile->finder = chart->events[event.match].answers->finder;
        }
        if (pile->event.name.id == event.name.id) {
            return pile;
        }
    }
    return &bundle->piles[TRPI_BUNDLE_PILES];
}

const trpi_chart_event *trpi_pile_begin_hops(trp_machines *machines, const trpi_pile *pile) {
    if (!trpi_may_hop(machines)) {
        return NULL;
    }
    const trpi_chart_event *event = &machines->chart->events[pile->event.match];
    machines->time = trpi_clock(machines);
    machines->owner_type = event->answers->owner;
    trpi_set_event(machines, pile->event.name, NULL, 0);
    return event;
}
