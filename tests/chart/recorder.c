#include "recorder.h"

#include <stdio.h>
#include <string.h>

static void add_word(char *text, size_t size, const char *word) {
    size_t length = strlen(text);
    snprintf(text + length, size - length, "%s%s", length > 0 ? " " : "", word);
}

void jot(const trp_step *step, const char *format, ...) {
    recorder *run = step->owner;
    char word[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word, sizeof word, format, arguments);
    va_end(arguments);
    add_word(run->log, sizeof run->log, word);
}

static const char *name_of(const trp_step *step) {
    return trp_chart_state_name(trp_machines_chart(step->machines), step->state);
}

void jot_enter(const trp_step *step) {
    jot(step, "+%s", name_of(step));
}

void jot_exit(const trp_step *step) {
    jot(step, "-%s", name_of(step));
}

void jot_update(const trp_step *step) {
    jot(step, "~%s", name_of(step));
}

static void keep_report(void *user, const trp_error *error) {
    recorder *run = user;
    run->report = *error;
    run->report_count++;
}

void recorder_start(recorder *run, const trp_chart_definition *definition) {
    trp_error error;
    *run = (recorder){.chart = trp_chart_create(definition, NULL, &error)};
    assert_ok(run->chart, &error);
    run->machines = trp_machines_create(run->chart, NULL, &error);
    assert_ok(run->machines, &error);
    trp_machines_set_reporter(run->machines, (trp_reporter){keep_report, run});
    run->machine = trp_machine_start(run->machines, run);
}

void recorder_end(recorder *run) {
    trp_machines_destroy(run->machines);
    trp_chart_destroy(run->chart);
    assert_ok(run->report_count == 0, &run->report);
}

const char *take_log(recorder *run) {
    static char taken[sizeof run->log];
    memcpy(taken, run->log, sizeof taken);
    run->log[0] = '\0';
    return taken;
}

const char *take_report(recorder *run) {
    assert_int_equal(run->report_count, 1);
    run->report_count = 0;
    return run->report.message;
}

const char *active_states(const recorder *run) {
    static char text[512];
    int32_t states[32];
    uint32_t count = trp_machine_states(run->machines, run->machine, states, TRP_COUNT(states));
    assert_true(count <= TRP_COUNT(states));
    text[0] = '\0';
    for (uint32_t i = 0; i < count; i++) {
        add_word(text, sizeof text, trp_chart_state_name(run->chart, states[i]));
    }
    return text;
}

void send_event(recorder *run, const char *event) {
    assert_true(trp_machine_send(run->machines, run->machine, event, NULL, 0));
}

void pass_seconds(recorder *run, double seconds) {
    trp_machines_tick(run->machines, trp_machines_now(run->machines) + trp_time_from_seconds(seconds));
}

const char *refusal_of(const trp_chart_definition *definition) {
    static trp_error error;
    assert_null(trp_chart_create(definition, NULL, &error));
    return error.message;
}
