// Random charts of plain callbacks, each in two forms that must behave alike. The engine takes its shortcuts in one. In
// the other every transition has a guard that always holds, and every update a statement, so that it cannot.
#ifndef TESTS_CHART_TWINS_H
#define TESTS_CHART_TWINS_H

#include "troupe/chart.h"

enum { TWIN_REGIONS = 2, TWIN_STATES = 5, TWIN_ARROWS = 3, TWIN_EVENT_COUNT = 8 };

// What owns a machine. Its callbacks mix all that they can see into `trace`, and now and then ask for a change.
typedef struct Witness {
    uint64_t trace;
    uint32_t calls;
} Witness;

typedef enum twin_form { TWIN_SLOW, TWIN_QUICK, TWIN_BATCHED } twin_form; // The last has `update_all`.

typedef struct twin {
    trp_chart_definition definition;
    trp_chart_state regions[TWIN_REGIONS];
    trp_chart_state states[TWIN_REGIONS][TWIN_STATES];
    trp_chart_transition arrows[TWIN_REGIONS][TWIN_STATES][TWIN_ARROWS + 1];
} twin;

// Some are unknown to a chart, or known only by a prefix.
extern const char *const TWIN_EVENTS[TWIN_EVENT_COUNT];

void twin_generate(twin *chart, uint64_t seed, twin_form form);

#endif
