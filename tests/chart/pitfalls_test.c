// Cases that other state machine libraries have got wrong.
#include "recorder.h"

typedef struct Hit {
    int32_t amount;
} Hit;
static const trp_layout HIT_LAYOUT = TRP_LAYOUT_OF(Hit, .fields = TRP_FIELDS(TRP_FIELD(Hit, amount)));

static void enter_and_send_back(const trp_step *step) {
    trp_machine_send(step->machines, step->machine, "back", NULL, 0);
    jot_enter(step);
}

TEST(an_event_sent_from_enter_waits_for_the_step_to_end) {
    recorder run;
    recorder_start(&run, &(trp_chart_definition){.states = TRP_STATES({JOTTED("A"), TRP_TRANSITIONS({"go", "B"})},
                                                                      {"B", enter_and_send_back, NULL, jot_exit,
                                                                       TRP_TRANSITIONS({"back", "A"})})});
    take_log(&run);
    send_event(&run, "go");
    assert_log(&run, "-A +B -B +A");
    recorder_end(&run);
}

static void jot_amount(const trp_step *step) {
    jot(step, "%d", ((const Hit *)step->data)->amount);
}

static bool jot_amount_and_allow(const trp_step *step) {
    jot_amount(step);
    return true;
}

static void send_hit(const trp_step *step) {
    Hit hit = {7};
    trp_machine_send(step->machines, step->machine, "hit", &hit, sizeof hit);
    hit.amount = 0;
}

TEST(the_guard_the_action_and_the_entered_state_all_see_the_events_data) {
    recorder run;
    recorder_start(&run, &(trp_chart_definition){
                             .events = TRP_CHART_EVENTS({"hit", &HIT_LAYOUT}),
                             .variables = TRP_VARIABLES({"sum"}),
                             .states = TRP_STATES(
                                 {"Well", .transitions = TRP_TRANSITIONS(
                                              {"hit", "Hurt", "event.amount == 7", .action = "sum += event.amount",
                                               .guard = jot_amount_and_allow, .run = jot_amount})},
                                 {"Hurt", jot_amount, .on_enter = "sum += event.amount",
                                  .transitions = TRP_TRANSITIONS({"again", "Well", .run = send_hit})})});
    trp_machine_send(run.machines, run.machine, "hit", &(Hit){7}, sizeof(Hit));
    assert_log(&run, "7 7 7");
    send_event(&run, "again");
    assert_log(&run, "7 7 7");
    assert_near(*(double *)trp_machine_variable(run.machines, run.machine, "sum"), 28, 0);
    recorder_end(&run);
}

TEST(a_time_out_that_is_snapshotted_fires_after_what_was_left_of_it) {
    recorder run;
    recorder_start(&run, &(trp_chart_definition){
                             .states = TRP_STATES(
                                 {"Wait", .transitions = TRP_TRANSITIONS({.after = "5s", .to = "Over"})}, {"Over"})});
    trp_state machines = trp_machines_state(run.machines);
    trp_snapshot snapshot = {0};
    pass_seconds(&run, 3);
    assert_true(trp_snapshot_take(&snapshot, &machines, 1, NULL));
    pass_seconds(&run, 60);
    assert_active(&run, "Over");

    assert_true(trp_snapshot_restore(&snapshot, &machines, 1, NULL));
    pass_seconds(&run, 1.9999);
    assert_active(&run, "Wait");
    pass_seconds(&run, 0.0001);
    assert_active(&run, "Over");
    trp_snapshot_free(&snapshot);
    recorder_end(&run);
}

TEST(of_two_timers_the_earlier_wins_and_the_other_never_fires) {
    recorder run;
    recorder_start(&run,
                   &(trp_chart_definition){
                       .states = TRP_STATES({"Wait", .transitions = TRP_TRANSITIONS({.after = "2s", .to = "Late"},
                                                                                    {.after = "1s", .to = "Early"})},
                                            {JOTTED("Early")}, {JOTTED("Late")})});
    pass_seconds(&run, 10);
    pass_seconds(&run, 10);
    assert_log(&run, "+Early");
    recorder_end(&run);
}

TEST(an_any_state_event_sent_twice_enters_its_target_once) {
    recorder run;
    recorder_start(&run, &(trp_chart_definition){.states = TRP_STATES({"Walk"}, {JOTTED("Stunned")}),
                                                 .transitions = TRP_TRANSITIONS(
                                                     {"stun", "Stunned"}, {"shock", "Stunned", .reenter = true})});
    send_event(&run, "stun");
    send_event(&run, "stun");
    assert_log(&run, "+Stunned");
    send_event(&run, "shock");
    assert_log(&run, "-Stunned +Stunned");
    recorder_end(&run);
}

TEST(a_condition_in_one_region_sees_a_timers_change_in_another_in_the_same_step) {
    recorder run;
    const trp_chart_state *watching =
        TRP_STATES({"X", .transitions = TRP_TRANSITIONS({.when = "In(B)", .to = "Y"})}, {"Y"});
    const trp_chart_state *timed =
        TRP_STATES({"A", .transitions = TRP_TRANSITIONS({.after = "1s", .to = "B"})},
                   {"B", .transitions = TRP_TRANSITIONS({.after = "1ms", .to = "C"})}, {"C"});
    recorder_start(&run, &(trp_chart_definition){
                             .parallel = true,
                             .states = TRP_STATES({"Watching", .states = watching}, {"Timed", .states = timed})});
    pass_seconds(&run, 2);
    assert_active(&run, "Y C");
    recorder_end(&run);
}

static void enter_and_stop(const trp_step *step) {
    trp_machine_stop(step->machines, step->machine);
    trp_machine_stop(step->machines, step->machine);
    jot_enter(step);
}

TEST(a_machine_that_is_stopped_from_enter_exits_each_entered_state_once) {
    recorder run;
    const trp_chart_state *regions = TRP_STATES(
        {JOTTED("First")}, {"Second", enter_and_stop, jot_update, jot_exit, .states = TRP_STATES({JOTTED("Inner")})},
        {JOTTED("Third")});
    recorder_start(&run, &(trp_chart_definition){
                             .states = TRP_STATES({JOTTED("A"), TRP_TRANSITIONS({"go", "B"})},
                                                  {JOTTED("B"), .type = TRP_PARALLEL_STATE, .states = regions})});
    send_event(&run, "go");
    pass_seconds(&run, 1);
    assert_log(&run, "+A -A +B +First +Second -Second -First -B");
    assert_false(trp_machine_alive(run.machines, run.machine));
    recorder_end(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_sent_from_enter_waits_for_the_step_to_end),
        cmocka_unit_test(the_guard_the_action_and_the_entered_state_all_see_the_events_data),
        cmocka_unit_test(a_time_out_that_is_snapshotted_fires_after_what_was_left_of_it),
        cmocka_unit_test(of_two_timers_the_earlier_wins_and_the_other_never_fires),
        cmocka_unit_test(an_any_state_event_sent_twice_enters_its_target_once),
        cmocka_unit_test(a_condition_in_one_region_sees_a_timers_change_in_another_in_the_same_step),
        cmocka_unit_test(a_machine_that_is_stopped_from_enter_exits_each_entered_state_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
