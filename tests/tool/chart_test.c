// troupe chart run, troupe chart draw, and what troupe check says of charts.
#include "files/sandbox.h"

#include <stdio.h>
#include <string.h>

#define SCXML(attributes, body) "<scxml xmlns='http://www.w3.org/2005/07/scxml' " attributes ">\n" body "</scxml>"

static const char TURBO[] = "type: parallel\n"
                            "states:\n"
                            "  Turbo:\n"
                            "    states:\n"
                            "      Available: {on: {turbo: Active}}\n"
                            "      Active: {enter: Car.speed = 10, after: {10s: Available}}\n"
                            "  Lights:\n"
                            "    states:\n"
                            "      Dark: {when: {In(Active): Bright}}\n"
                            "      Bright:\n";

static const char *run_scxml(sandbox *box, const char *text, const char *steps, int status) {
    char arguments[128];
    sandbox_write(box, "test.scxml", text);
    snprintf(arguments, sizeof arguments, "chart run test.scxml %s 2>&1", steps);
    if (sandbox_troupe(box, arguments) != status) {
        fail_msg("%s", box->reports);
    }
    return box->reports;
}

SANDBOX_TEST(run_prints_the_sorted_states_after_each_step_and_warns_of_a_games_fields) {
    sandbox_write(box, "turbo.chart.yaml", TURBO);
    assert_int_equal(sandbox_troupe(box, "chart run turbo.chart.yaml turbo +9999ms +1ms 2>/dev/null"), 0);
    assert_string_equal(box->reports, "Available Dark\nActive Bright\nActive Bright\nAvailable Bright\n");
    assert_int_equal(sandbox_troupe(box, "chart run turbo.chart.yaml 2>&1 >/dev/null"), 0);
    assert_contains(box->reports, "turbo.chart.yaml:6:23: there is no variable, field or function 'Car'");
    assert_int_equal(sandbox_troupe(box, "chart run turbo.chart.yaml +soon 2>&1"), 2);
    assert_int_equal(sandbox_troupe(box, "chart run missing.scxml 2>&1"), 1);
}

SANDBOX_TEST(run_fails_on_an_endless_loop_and_names_its_states) {
    assert_contains(run_scxml(box,
                              SCXML("", "<state id='a'><transition target='b'/></state>"
                                        "<state id='b'><transition target='a'/></state>"),
                              "", 1),
                    "a -> b -> a");
}

SANDBOX_TEST(scxml_cancels_sends_by_id_and_computes_the_names_of_events) {
    const char *chart = SCXML("", "<datamodel><data id='next'/></datamodel>"
                                  "<state id='a'><onentry><assign location='next' expr=\"'late.night'\"/>"
                                  "<send id='one' event='early' delay='.5s'/><send eventexpr='next' delay='1000ms'/>"
                                  "<cancel sendid='one'/><cancel sendid='late.night'/></onentry>"
                                  "<transition event='early' target='b'/>"
                                  "<transition event='late.*' cond=\"_event.name == 'late.night'\" target='c'/></state>"
                                  "<state id='b'/><final id='c'/>");
    assert_string_equal(run_scxml(box, chart, "+999ms +1ms", 0), "a\na\nc\n");
}

SANDBOX_TEST(scxml_binds_late_once_and_has_the_arithmetic_of_ecmascript) {
    const char *chart = SCXML("binding='late'", "<state id='a'><transition event='go' cond='!x' target='b'/>"
                                                "<transition event='go' cond='Math.pow(x, 3) % 10 === 7' target='b'/>"
                                                "</state><state id='b'><datamodel><data id='x'>2</data></datamodel>"
                                                "<transition cond='++x == 3' target='a'/></state>");
    assert_string_equal(run_scxml(box, chart, "go go", 0), "a\na\nb\n");
}

SANDBOX_TEST(scxml_outside_the_supported_set_is_refused_by_name_and_line) {
    static const char *const CASES[][2] = {
        {SCXML("", "<script>x = 1</script><state/>"), ":2:1: <script> is not supported"},
        {SCXML("", "<state>\n <invoke/></state>"), ":3:2: <invoke> is not supported"},
        {SCXML("", "<state><onentry><foreach/></onentry></state>"), ":2:17: <foreach> is not supported"},
        {SCXML("", "<state><onentry><send event='a' namelist='x'/></onentry></state>"), "'namelist' of <send> is not"},
        {SCXML("", "<state><onentry><send event='a' target='#_parent'/></onentry></state>"), "'#_parent' is not"},
        {SCXML("", "<state><onentry><send event='a' delay='5'/></onentry></state>"), "'delay' must be a time"},
        {SCXML("", "<state><transition traget='a'/></state>"), "did you mean 'target'?"},
        {SCXML("", "<state id='a'>\n<state id='a'/></state>"), ":3:1: line 2 has the id 'a' already"},
        {SCXML("", "<state>\n<transition cond='x == 1'/></state>"),
         ":3:1: there is no variable, field or function 'x'"},
        {SCXML("", "<datamodel><data id='x'/></datamodel><state><onexit>"
                   "<assign location='x' expr='1); x = (2'/></onexit></state>"),
         "do not match"},
        {SCXML("", "<state>"), "this is not XML: mismatched tag"},
        {"<svg/>", "must be <scxml"},
    };
    for (size_t i = 0; i < TRP_COUNT(CASES); i++) {
        assert_contains(run_scxml(box, CASES[i][0], "", 1), CASES[i][1]);
    }
}

SANDBOX_TEST(draw_needs_no_game_and_keeps_a_charts_texts_as_text) {
    sandbox_write(box, "odd.chart.yaml",
                  "states:\n  'a\"<b>&\\N;': {on: {go: {to: end, if: Gun.rounds < 1}}}\n  end: {type: final}\n");
    assert_int_equal(sandbox_troupe(box, "chart draw odd.chart.yaml --format mermaid 2>&1"), 0);
    assert_string_equal(box->reports, "stateDiagram-v2\n"
                                      "    state \"a#34;#60;b#62;#38;#92;N#59;\" as s1\n"
                                      "    state \"end\" as s2\n"
                                      "    s2 --> [*]\n"
                                      "    [*] --> s1\n"
                                      "    s1 --> s2 : go [Gun.rounds #60; 1]\n");
    assert_int_equal(sandbox_troupe(box, "chart draw odd.chart.yaml --format=dot"), 0);
    assert_contains(box->reports, "s1 -> s2 [id=\"t1_0\"");
    assert_int_equal(sandbox_troupe(box, "chart draw odd.chart.yaml --format svg"), 0);
    assert_contains(box->reports, ">a&quot;&lt;b&gt;&amp;\\N;</text>");
    assert_int_equal(sandbox_troupe(box, "chart draw odd.chart.yaml --format png 2>&1"), 2);
    sandbox_write(box, "near.chart.yaml", "states:\n  A: {when: {'distance(self, Enemy.prey) < 10': B}}\n  B:\n");
    assert_int_equal(sandbox_troupe(box, "chart draw near.chart.yaml"), 0);
}

SANDBOX_TEST(check_finds_each_kind_of_mistake_with_its_line) {
    static const char *const CASES[][2] = {
        {"  A: {on: {go: Z}}\n", ":2:16: there is no state 'Z'"},
        {"  A:\n  B: {states: {C: {}}}\n", ":3:3: the state 'B' cannot be reached"},
        {"  A: {on: {hit: B, hit.fire: A}}\n  B:\n", ":2:20: the transition to A can never fire: an earlier one"},
        {"  A: {when: {1 > 2: A}}\n", ":2:14: the transition to A can never fire: its condition is always false"},
        {"  A: {after: {1s: B, 2s: A}}\n  B:\n", ":2:22: the transition to A can never fire: an earlier timer"},
        {"  A: {on: {go: A}, when: {true: B}}\n  B:\n", ":2:12: the transition to A can never fire: a transition with"},
        {"  A: {on: {go: A}, states: {B: {on: {go: B}}}}\n", ":2:12: the transition to A can never fire: every state"},
        {"  A: {when: {true: B}}\n  B: {after: {0s: A}}\n",
         ":2:14: a loop of instant transitions never ends: A -> B -> A"},
        {"  A: {when: {Health.dead: B}}\n  B: {when: {Health.dead: A}}\n", ":2:14: a loop of instant"},
        {"  A: {enter: raise('x'), on: {x: A}}\n", ":2:31: a loop of instant"},
        {"  A: {done: A, states: {B: {type: final}}}\n", ":2:13: a loop of instant"},
    };
    for (size_t i = 0; i < TRP_COUNT(CASES); i++) {
        char text[256];
        snprintf(text, sizeof text, "states:\n%s", CASES[i][0]);
        sandbox_write(box, "bad.chart.yaml", text);
        box->reports[0] = '\0';
        trp_reporter reporter = sandbox_reporter(box);
        assert_int_equal(trp_files_check(box->world, &(const char *){"bad.chart.yaml"}, 1, &reporter).failed, 1);
        assert_contains(box->reports, CASES[i][1]);
        sandbox_renew(box);
    }
    assert_int_equal(sandbox_troupe(box, "check bad.chart.yaml 2>&1"), 1);
}

SANDBOX_TEST(check_passes_what_may_be_meant) {
    sandbox_write(box, "good.chart.yaml",
                  "variables: {i: 0}\n"
                  "on: {stun: Stunned}\n"
                  "states:\n"
                  "  Count: {when: {i < 5: {to: Count, do: i += 1}, true: Work.Resume}}\n"
                  "  Work:\n"
                  "    on: {hit: [{if: Health.dead, to: Count}, Work]}\n"
                  "    states:\n"
                  "      Dig: {after: {1s: {do: go(Rest)}, 2s: Dig}}\n"
                  "      Rest:\n"
                  "      Resume: {type: history}\n"
                  "  Stunned: {when: {chance(0.5): Stunned}}\n"
                  "  Cheat: {from_code: true}\n");
    assert_int_equal(sandbox_troupe(box, "check good.chart.yaml 2>&1"), 0);
    assert_string_equal(box->reports, "1 checked, 0 failed\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(run_prints_the_sorted_states_after_each_step_and_warns_of_a_games_fields),
        IN_SANDBOX(run_fails_on_an_endless_loop_and_names_its_states),
        IN_SANDBOX(scxml_cancels_sends_by_id_and_computes_the_names_of_events),
        IN_SANDBOX(scxml_binds_late_once_and_has_the_arithmetic_of_ecmascript),
        IN_SANDBOX(scxml_outside_the_supported_set_is_refused_by_name_and_line),
        IN_SANDBOX(draw_needs_no_game_and_keeps_a_charts_texts_as_text),
        IN_SANDBOX(check_finds_each_kind_of_mistake_with_its_line),
        IN_SANDBOX(check_passes_what_may_be_meant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
