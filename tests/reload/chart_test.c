// Reloading a chart under running machines.
#include "change.h"

#define CHART "orc.chart.yaml"
#define STATE trp_current_state(box->world, orc)
#define MONSTER trp_get(box->world, orc, Monster)

static trp_object spawn_with(sandbox *box, const char *chart) {
    sandbox_write(box, CHART, chart);
    return sandbox_spawn(box, "orc.prefab.yaml", "components: {Monster: {damage: 0}, Machine: {chart: " CHART "}}");
}

// A save checks every index in the machines' tables.
static void assert_sound(sandbox *box) {
    trp_save save = {0};
    uint64_t hash = trp_world_hash(box->world);
    assert_ok(trp_save_take(box->world, &(trp_save_options){"orcs"}, &save, &box->error) &&
                  trp_save_restore(box->world, &(trp_save_options){"orcs"}, save.bytes, save.size, &box->error),
              &box->error);
    assert_true(hash == trp_world_hash(box->world));
    assert_string_equal(box->reports, "");
    trp_save_free(&save);
}

SANDBOX_TEST(a_machine_keeps_its_state_time_and_variables_and_runs_no_action) {
    trp_object gone = spawn_with(box, "variables: {hits: 0}\n"
                                      "states: {Idle: {on: {go: Hunt}},"
                                      " Hunt: {enter: [Monster.damage += 1, hits = 7], after: {2s: Idle}}}");
    trp_object orc = spawn_with(box, NULL);
    trp_destroy(box->world, gone);
    trp_send(box->world, orc, "go", NULL);
    run_for(box, 1);
    change(box, CHART,
           "variables: {fresh: 30, hits: 0}\n"
           "states: {Rest: {enter: Monster.speed = hits + fresh}, Awake: {states: {Idle: {},"
           " Hunt: {enter: Monster.damage += 1, after: {2s: Rest}}}}}");
    assert_string_equal(STATE, "Hunt");
    assert_near(trp_time_in_state(box->world, orc, "Hunt"), 1, 0);
    assert_near(MONSTER->damage, 1, 0);
    run_for(box, 0.9f);
    assert_string_equal(STATE, "Hunt");
    run_for(box, 0.1f);
    assert_near(MONSTER->speed, 37, 0);
    assert_string_equal(trp_current_state(box->world, spawn_with(box, NULL)), "Rest");
    assert_sound(box);
}

SANDBOX_TEST(a_state_that_is_gone_exits_and_the_default_is_entered) {
    trp_object orc =
        spawn_with(box, "type: parallel\n"
                        "states: {Legs: {states: {Stand: {on: {go: Run}}, Run: {exit: Monster.damage += 1}}},"
                        " Arms: {states: {Down: {on: {go: Up}}, Up: {exit: Monster.damage += 100}}}}");
    trp_send(box->world, orc, "go", NULL);
    change(box, CHART,
           "type: parallel\n"
           "states: {Head: {update: Monster.speed += 1}, Legs: {states: {Stand: {enter: Monster.damage += 10}}},"
           " Arms: {states: {Down: {}, Up: {states: {Wave: {}}}}}}");
    assert_true(trp_in_state(box->world, orc, "Stand") && trp_in_state(box->world, orc, "Wave"));
    assert_near(MONSTER->damage, 11, 0);
    run_for(box, 0.5f);
    assert_near(MONSTER->speed, 31, 0);
    assert_sound(box);
}

SANDBOX_TEST(a_changed_timer_counts_from_when_its_state_was_entered) {
    trp_object orc = spawn_with(box, "states: {A: {after: {100s: B}}, B: {}}");
    run_for(box, 5);
    change(box, CHART, "states: {A: {after: {6s: B}}, B: {}}");
    run_for(box, 1);
    assert_string_equal(STATE, "B");
    run_for(box, 5);
    change(box, CHART, "states: {A: {after: {1s: B}}, B: {after: {1s: {to: A, do: Monster.damage += 1}}}}");
    run_for(box, 0.5f);
    assert_string_equal(STATE, "A");
    assert_near(MONSTER->damage, 1, 0);
}

SANDBOX_TEST(history_and_new_conditions_carry_on) {
    trp_object orc = spawn_with(box, "states: {Work: {on: {stop: Away}, states: {Dig: {on: {go: Haul}}, Haul: {},"
                                     " Back: {type: history}}}, Away: {}}");
    trp_send(box->world, orc, "go", NULL);
    trp_send(box->world, orc, "stop", NULL);
    change(box, CHART,
           "states: {Away: {when: {Monster.damage > 0: Back}},"
           " Work: {states: {Eat: {}, Dig: {}, Haul: {}, Back: {type: history}}}}");
    assert_string_equal(STATE, "Away");
    MONSTER->damage = 1;
    run_for(box, 0.1f);
    assert_string_equal(STATE, "Haul");
    assert_sound(box);
}

SANDBOX_TEST(a_chart_follows_a_file_that_it_includes_and_outlasts_errors) {
    sandbox_write(box, "parts/legs.chart.yaml", "states: {Stand: {}}");
    trp_object orc = spawn_with(box, "states: {Alive: {include: parts/legs.chart.yaml}}");
    assert_contains(spoil(box, "parts/legs.chart.yaml", "states: {Stand: {on: {go: Rnu}}, Run: {}}"), "'Run'?");
    change(box, "parts/legs.chart.yaml", "states: {Stand: {on: {go: Run}}, Run: {}}");
    trp_send(box->world, orc, "go", NULL);
    assert_string_equal(STATE, "Run");

    // The chart loads, and is dropped again when the prefab fails.
    sandbox_write(box, "orc.prefab.yaml", "components: [");
    assert_false(trp_reload(box->world, (const char *[]){CHART, "orc.prefab.yaml"}, 2, NULL));
    run_for(box, 0.1f);
    assert_string_equal(STATE, "Run");
    assert_sound(box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(a_machine_keeps_its_state_time_and_variables_and_runs_no_action),
        IN_SANDBOX(a_state_that_is_gone_exits_and_the_default_is_entered),
        IN_SANDBOX(a_changed_timer_counts_from_when_its_state_was_entered),
        IN_SANDBOX(history_and_new_conditions_carry_on),
        IN_SANDBOX(a_chart_follows_a_file_that_it_includes_and_outlasts_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
