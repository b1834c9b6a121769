// Sorts a stretch of messages into groups, so that those which run the same callbacks are sent one after another. The
// processor then foresees each call, which saves more than the sorting costs.
//
// No two messages of a bundle have the same receiver, so each receiver still gets its own in order.
#ifndef TRPI_CHART_RUN_BUNDLE_H
#define TRPI_CHART_RUN_BUNDLE_H

#include "chart/run/machines.h"

enum { TRPI_BUNDLE_MESSAGES = 256, TRPI_BUNDLE_GROUPS = 16, TRPI_BUNDLE_FILTER_WORDS = 512 };

typedef struct trpi_bundle {
    uint32_t count;
    uint32_t group_sizes[TRPI_BUNDLE_GROUPS];
    uint8_t groups[TRPI_BUNDLE_GROUPS][TRPI_BUNDLE_MESSAGES]; // The messages' places in the stretch.
    uint64_t receivers[TRPI_BUNDLE_FILTER_WORDS]; // A bit for each. Two that share one only end the bundle early.
} trpi_bundle;

TRPI_INLINE uint64_t *trpi_bundle_word(trpi_bundle *bundle, uint32_t receiver) {
    return &bundle->receivers[receiver / 64 % TRPI_BUNDLE_FILTER_WORDS];
}

// Only the receivers need to start as zeros.
TRPI_INLINE void trpi_bundle_prepare(trpi_bundle *bundle) {
    memset(bundle->receivers, 0, sizeof bundle->receivers);
}

TRPI_INLINE void trpi_bundle_begin(trpi_bundle *bundle) {
    bundle->count = 0;
    memset(bundle->group_sizes, 0, sizeof bundle->group_sizes);
}

// Adds the next message of the stretch. False if it must wait for the next bundle.
TRPI_INLINE bool trpi_bundle_add(trpi_bundle *bundle, uint32_t receiver, uint32_t kind) {
    uint64_t *word = trpi_bundle_word(bundle, receiver);
    uint64_t bit = UINT64_C(1) << receiver % 64;
    if (TRPI_RARELY((*word & bit) || bundle->count == TRPI_BUNDLE_MESSAGES)) {
        return false;
    }
    *word |= bit;
    uint32_t group = kind % TRPI_BUNDLE_GROUPS;
    bundle->groups[group][bundle->group_sizes[group]++] = (uint8_t)bundle->count++;
    return true;
}

// Once this has been called for each message, the bundle may begin again.
TRPI_INLINE void trpi_bundle_release(trpi_bundle *bundle, uint32_t receiver) {
    *trpi_bundle_word(bundle, receiver) = 0;
}

#endif
