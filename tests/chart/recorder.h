// One machine of a chart, with a record of what its callbacks and its reporter saw.
#ifndef TESTS_CHART_RECORDER_H
#define TESTS_CHART_RECORDER_H

#include "support/test.h"
#include "troupe/chart.h"

typedef struct recorder {
    trp_chart *chart;
    trp_machines *machines;
    trp_machine_id machine;
    char log[2048];
    trp_error report; // The latest.
    int report_count;
} recorder;

// Callbacks that jot down "+State", "-State" and "~State". The owner must start with a recorder.
void jot_enter(const trp_step *step);
void jot_exit(const trp_step *step);
void jot_update(const trp_step *step);
void jot(const trp_step *step, const char *format, ...) TRP_PRINTF(2);

// The first members of a state that jots down its entries and exits.
#define JOTTED(name) (name), jot_enter, NULL, jot_exit

// Compiles the chart and starts a machine whose owner is the recorder.
void recorder_start(recorder *run, const trp_chart_definition *definition);

// Fails the test if there is a report that take_report has not taken.
void recorder_end(recorder *run);

// Each is good until the next call. take_log empties the log.
const char *take_log(recorder *run);
const char *take_report(recorder *run);
const char *active_states(const recorder *run);

void send_event(recorder *run, const char *event);
void pass_seconds(recorder *run, double seconds);

// The message with which a definition is refused.
const char *refusal_of(const trp_chart_definition *definition);

#define assert_log(run, expected) assert_string_equal(take_log(run), (expected))
#define assert_active(run, expected) assert_string_equal(active_states(run), (expected))

#endif
