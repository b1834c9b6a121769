// A plain reading of the SCXML Recommendation's appendix D, with sets of states, to compare the engine with.
#ifndef TESTS_CHART_REFERENCE_H
#define TESTS_CHART_REFERENCE_H

#include "model.h"

enum { MAX_LOG = 8192, MAX_QUEUE = 2048, EVENT_BYTES = 24 };

// A bit for each node, so counting up goes in document order.
typedef uint64_t state_set;

typedef struct mark_log {
    int marks[MAX_LOG];
    int count;
} mark_log;

typedef struct event_queue {
    char events[MAX_QUEUE][EVENT_BYTES];
    int first, end;
} event_queue;

typedef struct reference {
    const model *chart;
    state_set configuration;
    state_set history_value[MAX_NODES];
    event_queue internal, external;
    bool running;
    int fuel;
    int now;                        // In milliseconds.
    int due[MAX_NODES][MAX_ARROWS]; // For each timer that is running. Otherwise 0.
    mark_log log;
} reference;

// Each runs until both queues are empty.
void reference_start(reference *run, const model *chart);
void reference_refuel(reference *run, int fuel);
void reference_send(reference *run, const char *event);
void reference_wait(reference *run, int milliseconds);

#endif
