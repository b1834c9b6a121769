// The public SCXML cases. Beside each chart, a JSON file gives the events and the states that they must lead to.
#include "support/test.h"
#include "troupe/chart_file.h"

#include <glob.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum { PUBLIC_CASES = 118 };

static void expect_states(const trp_machines *machines, trp_machine_id machine, const json_t *names, const char *path) {
    bool same = trp_machine_states(machines, machine, NULL, 0) == json_array_size(names);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        same &= trp_machine_in(machines, machine, trp_chart_find(trp_machines_chart(machines), name, NULL));
    }
    if (!same) {
        fail_msg("%s: the states are not %s", path, json_dumps(names, 0));
    }
}

static void run_case(const char *path) {
    char script_path[1024];
    snprintf(script_path, sizeof script_path, "%.*sjson", (int)(strlen(path) - strlen("scxml")), path);
    json_t *script = json_load_file(script_path, 0, NULL);
    assert_non_null(script);
    trp_error error;
    trp_chart *chart = trp_chart_read(path, NULL, &error);
    assert_ok(chart, &error);
    trp_machines *machines = trp_machines_create(chart, NULL, NULL);
    trp_machine_id machine = trp_machine_start(machines, NULL);
    expect_states(machines, machine, json_object_get(script, "initialConfiguration"), path);

    const json_t *steps = json_object_get(script, "events");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        trp_time wait = json_integer_value(json_object_get(step, "after")) * TRP_MILLISECOND;
        trp_machines_tick(machines, trp_machines_now(machines) + wait);
        const char *event = json_string_value(json_object_get(json_object_get(step, "event"), "name"));
        assert_true(trp_machine_send(machines, machine, event, NULL, 0));
        expect_states(machines, machine, json_object_get(step, "nextConfiguration"), path);
    }
    trp_machines_destroy(machines);
    trp_chart_destroy(chart);
    json_decref(script);
}

TEST(every_public_case_passes) {
    char pattern[1024];
    snprintf(pattern, sizeof pattern, "%s/*/*/*.scxml", public_data("scxml"));
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= PUBLIC_CASES);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        run_case(found.gl_pathv[i]);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_public_case_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
