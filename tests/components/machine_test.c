// The Machine component, with charts that are defined in C.
#include "support/stage.h"
#include "troupe/troupe.h"

typedef struct Gun {
    int32_t rounds;
    float reload_seconds;
    trp_object target;
} Gun;

typedef struct Score {
    int32_t points;
} Score;

static const trp_event_type BANG = {"bang"};

static void refill(const trp_step *step) {
    Gun *gun = step->owner;
    gun->rounds = 6;
    assert_ptr_equal(trp_step_self(step).data, gun);
}

static bool is_dry(const trp_step *step) {
    return ((const Gun *)step->owner)->rounds == 0;
}

static void smoke(const trp_self *self, trp_routine *routine) {
    (void)self;
    TRP_BEGIN(routine);
    for (;;) {
        note("smoke");
        TRP_WAIT_TICK(routine, next_puff);
    }
    TRP_END(routine);
}

static void hear_bang(const trp_self *self, const trp_event *event) {
    (void)self;
    note("%s", event->type->name);
}

static void hear_change(const trp_self *self, const trp_event *event) {
    const trp_state_change *change = event->data;
    note("%s>%s", trp_name_text(self->world, change->from), trp_name_text(self->world, change->to));
}

static TRP_COMPONENT(Gun,
    .defaults = &(const Gun){.rounds = 2, .reload_seconds = 0.5f},
    .fields = TRP_FIELDS(TRP_FIELD(Gun, rounds), TRP_FIELD(Gun, reload_seconds), TRP_FIELD(Gun, target)),
    .routines = TRP_ROUTINES({"smoke", smoke}),
    .listeners = TRP_LISTENERS(TRP_LISTENER(BANG, hear_bang, TRP_HEARS_ITS_OBJECT),
                               TRP_LISTENER(trp_state_changed, hear_change, TRP_HEARS_ITS_OBJECT)),
    .chart_functions = TRP_CHART_FUNCTIONS(TRP_ACTION(refill), TRP_GUARD(is_dry)));

static TRP_COMPONENT(Score, .fields = TRP_FIELDS(TRP_FIELD(Score, points)), .singleton = true);

static const char *state_of(const trp_step *step) {
    return trp_chart_state_name(trp_machines_chart(step->machines), step->state);
}

static void entered(const trp_step *step) {
    note("+%s", state_of(step));
}

static void left(const trp_step *step) {
    note("-%s", state_of(step));
}

static trp_asset add_chart(const char *name, const trp_chart_state *states) {
    trp_error error;
    assert_ok(trp_register(world, TRP_TYPES(Gun, Score, trp_health), &error), &error);
    trp_asset chart = trp_chart_add(world, &(trp_chart_definition){name, states}, TRP_TYPE(Gun), &error);
    assert_ok(chart.id, &error);
    return chart;
}

static trp_object arm(trp_machine machine) {
    trp_object object = trp_create(world, "Gunner", TRP_NO_OBJECT);
    trp_add(world, object, Gun);
    trp_add(world, object, trp_health);
    trp_component_add(world, object, TRP_TYPE(trp_machine), &machine);
    return object;
}

static trp_object start(const trp_chart_state *states) {
    return arm((trp_machine){add_chart("gun", states), .player = 0});
}

static const trp_chart_state GUN[] = {
    {"Ready", .transitions = TRP_TRANSITIONS({"fire", .action = "Gun.rounds -= 1"}, {.when = "is_dry", .to = "Empty"})},
    {"Empty", .transitions = TRP_TRANSITIONS({"reload", "Reloading"})},
    {"Reloading", .transitions = TRP_TRANSITIONS({.after = "reload_seconds", .to = "Ready", .action = "Gun.refill"})},
    {0},
};

static void tick_holding(uint32_t player, const char *action) {
    trp_input inputs[2] = {{0}};
    trp_input_hold(world, &inputs[player], action);
    trp_world_tick(world, inputs, 2);
}

TEST(a_gun_hears_its_players_press_and_reloads_after_a_time_from_a_field) {
    trp_action_define(world, "reload", NULL);
    trp_object gun = start(GUN);
    assert_true(trp_send(world, gun, "fire", NULL));
    assert_true(trp_send(world, gun, "fire", NULL));
    assert_string_equal(trp_current_state(world, gun), "Empty");
    tick_holding(1, "reload");
    assert_true(trp_in_state(world, gun, "Empty"));
    tick_holding(0, "reload");
    run_ticks(29);
    assert_near(trp_time_in_state(world, gun, "Reloading"), 29 / 60.0, 1e-4);
    run_ticks(1);
    assert_true(trp_in_state(world, gun, "Ready"));
    assert_string_equal(trp_previous_state(world, gun), "Reloading");
    assert_int_equal(trp_get(world, gun, Gun)->rounds, 6);
}

TEST(a_tap_is_a_press_and_then_a_release) {
    trp_action_define(world, "turbo", NULL);
    start(TRP_STATES({"Off", entered, .transitions = TRP_TRANSITIONS({"turbo", "On"})},
                     {"On", entered, .transitions = TRP_TRANSITIONS({"release.turbo", "Off", "not held(turbo)"})}));
    tick_holding(0, "turbo");
    tick_holding(0, "turbo");
    assert_journal("+Off +On");
    run_ticks(1);
    assert_journal("+Off");
    trp_input input = {0};
    trp_input_tap(world, &input, "turbo");
    trp_world_tick(world, &input, 1);
    assert_journal("+On +Off");
}

TEST(a_condition_over_a_field_is_tested_on_every_tick) {
    trp_object gun = start(GUN);
    trp_get(world, gun, Gun)->rounds = 0;
    assert_true(trp_in_state(world, gun, "Ready"));
    run_ticks(1);
    assert_true(trp_in_state(world, gun, "Empty"));
}

TEST(it_hears_its_objects_events_with_their_data) {
    trp_object gun =
        start(TRP_STATES({"Well", .transitions = TRP_TRANSITIONS({"hit", "Hurt", "event.amount > 5"})},
                         {"Hurt", .on_enter = "target = event.attacker; rounds = event.amount + event.point.y",
                          .transitions = TRP_TRANSITIONS({"died", "Dead"})},
                         {"Dead", .on_enter = "emit(bang); destroy(self, 1s)"}));
    trp_object attacker = trp_create(world, "Attacker", TRP_NO_OBJECT);
    trp_damage(world, gun, &(trp_hit){.amount = 5});
    assert_true(trp_in_state(world, gun, "Well"));
    trp_send(world, gun, "hit", &(trp_hit){.amount = 7, .point = {0, 2, 0}, .attacker = attacker});
    assert_int_equal(trp_get(world, gun, Gun)->rounds, 9);
    assert_true(trp_same(trp_get(world, gun, Gun)->target, attacker));
    trp_damage(world, gun, &(trp_hit){.amount = 500});
    assert_journal("bang");
    run_ticks(59);
    assert_true(trp_in_state(world, gun, "Dead"));
    run_ticks(2);
    assert_false(trp_alive(world, gun));
}

TEST(expressions_test_and_follow_handles_and_use_singletons) {
    trp_object gun = start(TRP_STATES(
        {"Idle", .transitions = TRP_TRANSITIONS({.when = "target && target.Health && distance(self, target) < 5 && "
                                                         "Gun.target.Health.current < 50",
                                                 .to = "Aim"})},
        {"Aim", .on_enter = "Score.points += 10", .transitions = TRP_TRANSITIONS({.when = "!target", .to = "Idle"})}));
    const Score *score = trp_add(world, trp_create(world, "Game", TRP_NO_OBJECT), Score);
    trp_object prey = trp_get(world, gun, Gun)->target = trp_create(world, "Prey", TRP_NO_OBJECT);
    run_ticks(1);
    trp_add(world, prey, trp_health);
    trp_set_position(world, prey, (trp_vec3){6, 0, 0});
    trp_damage(world, prey, &(trp_hit){.amount = 60});
    run_ticks(1);
    assert_int_equal(score->points, 0);
    trp_set_position(world, prey, (trp_vec3){4, 0, 0});
    run_ticks(1);
    assert_int_equal(score->points, 10);
    trp_destroy(world, prey);
    run_ticks(1);
    assert_true(trp_in_state(world, gun, "Idle"));
}

TEST(a_states_routine_runs_just_while_it_is_active) {
    trp_object gun = start(TRP_STATES({"Hot", .routine = "smoke"}, {"Cold"}));
    run_ticks(3);
    assert_contains(journal_take(), "smoke smoke smoke");
    assert_true(trp_go_to_state(world, gun, "Cold"));
    run_ticks(3);
    assert_journal("");
    trp_go_to_state(world, gun, "Hot");
    assert_journal("smoke");
}

static void enter_and_destroy(const trp_step *step) {
    entered(step);
    trp_destroy(step->world, step->object);
}

TEST(an_owner_that_is_destroyed_from_enter_exits_each_entered_state_once) {
    const trp_chart_state *inner = TRP_STATES({"Inner", entered, NULL, left});
    trp_object gun = start(TRP_STATES(
        {"A", entered, NULL, left, TRP_TRANSITIONS({"go", "B"})},
        {"B", entered, NULL, left, .states = TRP_STATES({"Fatal", enter_and_destroy, NULL, left, .states = inner})}));
    trp_send(world, gun, "go", NULL);
    run_ticks(2);
    assert_journal("+A -A +B +Fatal -Fatal -B");
}

TEST(disabling_exits_the_states_and_enabling_starts_afresh) {
    trp_object gun = start(TRP_STATES({"A", entered, NULL, left}, {"B", entered, NULL, left}));
    trp_go_to_state(world, gun, "B");
    trp_set_active(world, gun, false);
    assert_false(trp_send(world, gun, "anything", NULL));
    assert_string_equal(trp_current_state(world, gun), "");
    trp_set_active(world, gun, true);
    assert_journal("+A -A +B -B +A");
    trp_destroy(world, gun);
    assert_journal("-A");
}

TEST(an_inactive_clone_does_not_share_its_originals_machine) {
    trp_object gun = start(GUN);
    trp_object clone = trp_clone(world, gun, &(trp_spawn_options){.inactive = true});
    assert_false(trp_go_to_state(world, clone, "Reloading"));
    trp_set_active(world, clone, true);
    assert_true(trp_go_to_state(world, clone, "Reloading"));
    assert_true(trp_in_state(world, gun, "Ready"));
}

TEST(several_machines_on_one_object_each_get_the_event) {
    trp_object gun = start(GUN);
    trp_asset lamp = add_chart("lamp", TRP_STATES({"Dark", .transitions = TRP_TRANSITIONS({"fire", "Lit"})}, {"Lit"}));
    trp_add_with(world, gun, trp_machine, .chart = lamp);
    trp_send(world, gun, "fire", NULL);
    assert_int_equal(trp_get(world, gun, Gun)->rounds, 1);
    assert_true(trp_in_state(world, gun, "Ready") && trp_in_state(world, gun, "Lit"));
}

TEST(changes_of_state_can_be_announced_and_logged) {
    trp_object gun = arm((trp_machine){add_chart("gun", GUN), .log = true, .announce = true});
    trp_go_to_state(world, gun, "Empty");
    assert_journal(">Ready Ready>Empty");
    uint64_t cursor = 0;
    trp_cue cue;
    assert_true(trp_cue_next(world, &cursor, &cue) && trp_cue_next(world, &cursor, &cue));
    assert_string_equal(((const trp_printed_line *)cue.data)->text, "Gunner: Ready -> Empty");
}

static const trp_chart_state SWITCH[] = {{"Off", .transitions = TRP_TRANSITIONS({"flip", "On"})},
                                         {"On", .transitions = TRP_TRANSITIONS({"flip", "Off"})},
                                         {0}};

TEST(announcing_can_be_switched_on_through_a_pointer_from_before_other_sends) {
    trp_object lamp = start(SWITCH);
    run_ticks(2);
    trp_send(world, lamp, "flip", NULL);
    trp_machine *machine = trp_get(world, lamp, trp_machine);
    trp_send(world, lamp, "flip", NULL);
    machine->announce = true;
    trp_send(world, lamp, "flip", NULL);
    assert_journal("Off>On");
}

static trp_object lamps[3];

static void have_all_announce(const trp_step *step) {
    for (size_t i = 0; i < TRP_COUNT(lamps); i++) {
        trp_get(step->world, lamps[i], trp_machine)->announce = true;
    }
}

TEST(announcing_can_be_switched_on_in_the_middle_of_many_sends) {
    trp_asset chart =
        add_chart("lamp", TRP_STATES({"Off", .transitions = TRP_TRANSITIONS({"flip", "On"})},
                                     {"On", .exit = have_all_announce, TRP_TRANSITIONS({"flip", "Off"})}));
    trp_object_message messages[TRP_COUNT(lamps)];
    for (size_t i = 0; i < TRP_COUNT(lamps); i++) {
        lamps[i] = arm((trp_machine){chart});
        messages[i] = (trp_object_message){lamps[i], "flip"};
    }
    run_ticks(2);
    assert_true(trp_send_all(world, messages, TRP_COUNT(messages)));
    assert_journal("");
    assert_true(trp_send_all(world, messages, TRP_COUNT(messages)));
    assert_journal("On>Off On>Off On>Off");
}

TEST(a_bad_message_among_many_is_reported_and_spoils_no_other) {
    trp_object lamp = start(SWITCH);
    trp_object bare = trp_create(world, "Bare", TRP_NO_OBJECT);
    assert_false(trp_send_all(world, (trp_object_message[]){{lamp, "flip"}, {bare, "flip"}}, 2));
    assert_reported("needs an object that has a Machine");
    assert_false(trp_send_all(world, (trp_object_message[]){{lamp, NULL}, {lamp, "flip"}, {lamp, "flip"}}, 3));
    assert_reported("an event needs a name");
    assert_true(trp_in_state(world, lamp, "On"));
}

static void note_change(void *user, const trp_step *step, int32_t from, int32_t to) {
    (void)user;
    (void)step;
    note("%d to %d", from, to);
}

TEST(a_games_own_listener_hears_beside_the_announcement) {
    trp_object lamp = arm((trp_machine){add_chart("lamp", SWITCH), .announce = true});
    trp_self component = trp_component_at(world, lamp, TRP_TYPE(trp_machine), 0);
    trp_machines_listen(trp_machines_of(&component, &(trp_machine_id){0}), note_change, NULL);
    trp_send(world, lamp, "flip", NULL);
    assert_journal(">Off Off>On 0 to 1");
}

TEST(mistakes_are_reported) {
    trp_object gun = start(GUN);
    assert_false(trp_in_state(world, gun, "Reloadin"));
    assert_reported("did you mean 'Reloading'?");
    assert_false(trp_send(world, gun, "fire", &(int){1}));
    assert_reported("'fire' was sent with data");
    assert_false(trp_set_variable(world, gun, "heat", 1));
    assert_reported("'heat'");

    trp_object bare = trp_create(world, "Bare", TRP_NO_OBJECT);
    assert_false(trp_send(world, bare, "fire", NULL));
    assert_reported("needs an object that has a Machine");
    trp_add_with(world, bare, trp_machine, .chart = trp_asset_named("gun"));
    assert_reported("uses Gun, which this object lacks");
    trp_add(world, gun, trp_machine);
    assert_reported("Machine.chart");
}

TEST(a_restored_world_goes_on_in_the_same_way_and_steady_ticks_do_not_allocate) {
    trp_asset chart = add_chart(
        "blink", TRP_STATES({"On", .on_enter = "send('echo', 0.3s)", .on_update = "rounds += 1",
                             .transitions = TRP_TRANSITIONS({.after = "0.1s..0.5s", .to = "Off"})},
                            {"Off", .transitions = TRP_TRANSITIONS({"echo", "On"}, {.after = "0.4s", .to = "On"})}));
    for (int i = 0; i < 50; i++) {
        arm((trp_machine){chart});
    }
    run_ticks(100);
    trp_snapshot snapshot = {0};
    assert_true(trp_world_snapshot(world, &snapshot, NULL));
    uint64_t before = trp_world_hash(world);
    run_ticks(100);
    uint64_t after = trp_world_hash(world);
    assert_int_not_equal(before, after);

    uint64_t allocations = world_heap.allocations;
    assert_true(trp_world_restore(world, &snapshot, NULL));
    run_ticks(100);
    assert_int_equal(trp_world_hash(world), after);
    assert_int_equal(world_heap.allocations, allocations);
    trp_snapshot_free(&snapshot);
}

TEST(a_chart_that_no_object_runs_leaves_the_hash_alone) {
    run_ticks(1);
    uint64_t hash = trp_world_hash(world);
    add_chart("gun", GUN);
    assert_int_equal(trp_world_hash(world), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_gun_hears_its_players_press_and_reloads_after_a_time_from_a_field),
        stage_test(a_tap_is_a_press_and_then_a_release),
        stage_test(a_condition_over_a_field_is_tested_on_every_tick),
        stage_test(it_hears_its_objects_events_with_their_data),
        stage_test(expressions_test_and_follow_handles_and_use_singletons),
        stage_test(a_states_routine_runs_just_while_it_is_active),
        stage_test(an_owner_that_is_destroyed_from_enter_exits_each_entered_state_once),
        stage_test(disabling_exits_the_states_and_enabling_starts_afresh),
        stage_test(an_inactive_clone_does_not_share_its_originals_machine),
        stage_test(several_machines_on_one_object_each_get_the_event),
        stage_test(changes_of_state_can_be_announced_and_logged),
        stage_test(announcing_can_be_switched_on_through_a_pointer_from_before_other_sends),
        stage_test(announcing_can_be_switched_on_in_the_middle_of_many_sends),
        stage_test(a_bad_message_among_many_is_reported_and_spoils_no_other),
        stage_test(a_games_own_listener_hears_beside_the_announcement),
        stage_test(mistakes_are_reported),
        stage_test(a_restored_world_goes_on_in_the_same_way_and_steady_ticks_do_not_allocate),
        stage_test(a_chart_that_no_object_runs_leaves_the_hash_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
