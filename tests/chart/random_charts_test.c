// The engine against the reference interpreter, on random charts and events.
#include "reference.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHARTS = 600, STEPS = 30, FUEL = 20 };

static void log_mark(const trp_step *step) {
    mark_log *log = step->owner;
    log->marks[log->count++] = (int)*(const double *)trp_machine_variable(step->machines, step->machine, "mark");
}

static state_set configuration_of(const trp_machines *machines, trp_machine_id machine) {
    const trp_chart *chart = trp_machines_chart(machines);
    state_set active = 0;
    for (int32_t state = 0; state < (int32_t)trp_chart_state_count(chart); state++) {
        active |= (state_set)trp_machine_in(machines, machine, state)
                  << strtol(trp_chart_state_name(chart, state) + 1, NULL, 10);
    }
    return active;
}

static void take_random_step(trp_random *random, reference *expected, trp_machines *machines, trp_machine_id machine) {
    reference_refuel(expected, FUEL);
    trp_machine_set_number(machines, machine, "fuel", FUEL);
    if (trp_random_below(random, 5) == 0) {
        int milliseconds = trp_random_int(random, 1, 6);
        reference_wait(expected, milliseconds);
        trp_machines_tick(machines, trp_machines_now(machines) + milliseconds * TRP_MILLISECOND);
    } else {
        const char *event = model_random_event(random);
        reference_send(expected, event);
        trp_machine_send(machines, machine, event, NULL, 0);
    }
}

// Returns how many pieces of content ran.
static int compare_on(uint64_t seed) {
    static model written;
    static reference expected;
    static mark_log log;
    trp_random random = trp_random_seeded(seed);
    trp_error error;
    model_generate(&written, &random);
    trp_chart *chart = model_compile(&written, log_mark, &error);
    assert_ok(chart, &error);
    trp_machines *machines = trp_machines_create(chart, NULL, NULL);
    trp_machine_id machine = trp_machine_start(machines, &log);
    reference_start(&expected, &written);

    int ran = 0;
    for (int step = 0; step < STEPS; step++) {
        take_random_step(&random, &expected, machines, machine);
        if (log.count != expected.log.count || memcmp(log.marks, expected.log.marks, log.count * sizeof(int)) != 0 ||
            configuration_of(machines, machine) != expected.configuration) {
            fail_msg("seed %u differs at step %d:\n%s", (unsigned)seed, step,
                     trp_chart_draw(chart, TRP_DIAGRAM_MERMAID, NULL, NULL));
        }
        ran += log.count;
        log.count = expected.log.count = 0;
    }
    trp_machines_destroy(machines);
    trp_chart_destroy(chart);
    return ran;
}

TEST(the_engine_runs_the_same_content_in_the_same_order_as_the_recommendation) {
    int ran = 0;
    for (uint64_t seed = 1; seed <= CHARTS; seed++) {
        ran += compare_on(seed);
    }
    assert_true(ran > CHARTS * STEPS * 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_engine_runs_the_same_content_in_the_same_order_as_the_recommendation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
