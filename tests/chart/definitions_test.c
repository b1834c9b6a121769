// What definitions and their expressions mean, and how bad ones are refused.
#include "recorder.h"

#include <string.h>

typedef enum Mood { CALM, ANGRY } Mood;

typedef struct Guard {
    float health, turn;
    uint8_t keys[2];
    Mood mood;
    trp_vec3 post;
    trp_cooldown shout;
} Guard;

static const trp_layout GUARD_LAYOUT =
    TRP_LAYOUT_OF(
    Guard, .fields = TRP_FIELDS(TRP_FIELD(Guard, health, .max = TRP_SOME(100)), TRP_FIELD(Guard, turn, .angle = true),
                                TRP_ARRAY_FIELD(Guard, keys), TRP_FIELD(Guard, mood, .choices = TRP_CHOICES("calm", "angry")),
                                TRP_FIELD(Guard, post), TRP_FIELD(Guard, shout)));

static bool is_hurt(const trp_step *step) {
    return ((const Guard *)step->owner)->health < 50;
}

static void keep_report(void *user, const trp_error *error) {
    *(trp_error *)user = *error;
}

// Runs statements for a guard, and returns whether a condition then holds. Leaves any message in `error`.
static bool holds_after(Guard *guard, const char *statements, const char *condition, trp_error *error) {
    trp_chart *chart = trp_chart_create(
        &(trp_chart_definition){
            .states = TRP_STATES(
                {"No", .on_enter = statements, .transitions = TRP_TRANSITIONS({.when = condition, .to = "Yes"})},
                {"Yes"}),
            .variables = TRP_VARIABLES({"x", .initial = "3"}, {"word", .initial = "'hello'"}, {"spot", TRP_KIND_VEC3}),
            .functions = TRP_CHART_FUNCTIONS(TRP_GUARD(is_hurt)),
            .owner = &GUARD_LAYOUT},
        NULL, error);
    if (!chart) {
        return false;
    }
    *error = (trp_error){TRP_OK};
    trp_machines *machines = trp_machines_create(chart, NULL, NULL);
    trp_machines_set_reporter(machines, (trp_reporter){keep_report, error});
    bool holds = trp_machine_in(machines, trp_machine_start(machines, guard), 1);
    trp_machines_destroy(machines);
    trp_chart_destroy(chart);
    return holds;
}

TEST(expressions_mean_what_they_do_in_c) {
    static const char *const CASES[][2] = {
        {"", "1 + x * 2 == 7 && (1 + x) * 2 == 8 && 10 - x - 2 == 5 && -x % 2 == -1 && x / 2 == 1.5"},
        {"", "x > 5 || x >= 3 && !(x < 3) and not x != 3"},
        {"", "250ms == 0.25 && 2min == 120s && (x > 2 ? word : 'bye') == 'hello'"},
        {"", "min(x, 1) + max(x, 1) + abs(-x) + floor(x / 2) + pow(x, 2) == 17"},
        {"x *= 2; x -= 1\n x /= 2", "x == 2.5"},
        {"if x < 3 { x = 1 } else if x == 3 { x = 2; if false {} } else { x = 4 }", "x == 2"},
        {"Guard.health = 0.1", "health == 0.1 && is_hurt && is_hurt()"},
        {"health = 500; keys[1] = 300; keys[0] = 1.6", "health == 100 && keys[1] == 255 && keys[0] == 2"},
        {"mood = 'angry'; shout.seconds = 2s", "mood == 'angry' && 'calm' != mood && Guard.shout.seconds == 2"},
        {"post.x = 3; spot = post; spot.y = 4; post.x = 0", "distance(spot, post) == 5 && spot != post"},
        {"turn = 90", "turn == 90"},
        {"x = +0xfF", "x == 255 && True && !FALSE && min(1,5) == 1"},
        {"", "In(No) && !In('Yes') && !was(No) && time_in_state == 0 && !self && self == none"},
    };
    for (size_t i = 0; i < TRP_COUNT(CASES); i++) {
        trp_error error;
        if (!holds_after(&(Guard){0}, CASES[i][0], CASES[i][1], &error) || error.status) {
            fail_msg("%s: %s", CASES[i][1], error.message);
        }
    }
    Guard guard = {0};
    assert_false(holds_after(&guard, "turn = 90", "x < 3", &(trp_error){0}));
    assert_near(guard.turn, TRP_PI / 2, 1e-6);
}

TEST(a_number_that_is_not_finite_stays_out_of_the_state) {
    trp_error error;
    assert_true(holds_after(&(Guard){0}, "x = health / health", "x == 3", &error));
    assert_contains(error.message, "'x' keeps its value");
}

TEST(bad_expressions_are_refused_with_their_cause) {
    char brackets[1000] = {0};
    memset(brackets, '(', sizeof brackets - 1);
    const char *const CASES[][3] = {
        {"", "helth < 5",
         "state No: in \"helth < 5\": there is no variable, field or function 'helth'; did you mean 'health'?"},
        {"", "x = 5", "compare with =="},
        {"", "x + word > 1", "expected a number, but this is a name"},
        {"", "x", "expected true or false"},
        {"", "In(Maybe)", "there is no state 'Maybe'"},
        {"", "min(1) > 0", "min takes 2 arguments"},
        {"", "keys > 1", "write keys[0]"},
        {"", "shout > 1", "name a field of it"},
        {"", "word == 'open", "never closed"},
        {"", "event.amount > 1", "no event that leads here is known to carry data"},
        {"", brackets, "nests more than 200 deep"},
        {"x + 1", "true", "does nothing"},
        {"x = 1 x = 2", "true", "expected ';' or a new line"},
        {"x = 1,5", "true", "decimal comma"},
        {"", "abs(1,5) > 1", "decimal comma"},
        {"x = true", "true", "expected a number"},
        {"if true { x = 1", "true", "expected '}', but the text ends"},
    };
    for (size_t i = 0; i < TRP_COUNT(CASES); i++) {
        trp_error error;
        assert_false(holds_after(&(Guard){0}, CASES[i][0], CASES[i][1], &error));
        assert_contains(error.message, CASES[i][2]);
    }
}

TEST(bad_structure_is_refused_with_its_cause) {
    const trp_chart_state *twins = TRP_STATES({"Off"});
    const struct {
        const trp_chart_state *states;
        const char *cause;
    } CASES[] = {
        {NULL, "at least one state"},
        {TRP_STATES({"A"}, {"A"}), "two states here are named 'A'"},
        {TRP_STATES({"A", .transitions = TRP_TRANSITIONS({"go", "A B"})}, {"B"}), "in different regions"},
        {TRP_STATES({"A", .initial = "B", .states = twins}, {"B"}), "must lie inside 'A'"},
        {TRP_STATES({"A", .transitions = TRP_TRANSITIONS({"go", "Off"})}, {"B", .states = twins},
                    {"C", .states = twins}),
         "write a path, such as 'C.Off'"},
        {TRP_STATES({"A", .transitions = TRP_TRANSITIONS({.to = "A", .done = true})}), "never done"},
        {TRP_STATES({"A", .transitions = TRP_TRANSITIONS({"go", "A", .after = "1s"})}), "just one of"},
        {TRP_STATES({"A", .transitions = TRP_TRANSITIONS({.after = "101h"})}), "0 to 100 hours"},
        {TRP_STATES({"A"}, {"H", .type = TRP_HISTORY_STATE}), "at the top level"},
        {TRP_STATES({"A", .routine = "hunt"}), "only a chart in a world"},
    };
    for (size_t i = 0; i < TRP_COUNT(CASES); i++) {
        assert_contains(refusal_of(&(trp_chart_definition){.states = CASES[i].states}), CASES[i].cause);
    }
    trp_chart_definition endless = {0};
    endless.states = TRP_STATES({"Again", .include = &endless});
    assert_contains(refusal_of(&endless), "includes itself");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_mean_what_they_do_in_c),
        cmocka_unit_test(a_number_that_is_not_finite_stays_out_of_the_state),
        cmocka_unit_test(bad_expressions_are_refused_with_their_cause),
        cmocka_unit_test(bad_structure_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
