// The engine's quick ways against its general one, with and without a world: see twins.h.
#include "support/test.h"
#include "troupe/troupe.h"
#include "twins.h"

enum { SEEDS = 30, MACHINES = 300, ROUNDS = 25, MESSAGES = 400, CHURN = 5 };

static const trp_time ROUND_TIME = 15 * TRP_MILLISECOND;

typedef struct outcome {
    uint64_t traces;
    uint64_t calls;
} outcome;

static void add_witness(outcome *sum, const Witness *witness) {
    sum->traces = sum->traces * 31 + witness->trace;
    sum->calls += witness->calls;
}

static void assert_alike(outcome (*play)(uint64_t seed, twin_form form)) {
    uint64_t calls = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        outcome expected = play(seed, TWIN_SLOW);
        for (twin_form form = TWIN_QUICK; form <= TWIN_BATCHED; form++) {
            outcome found = play(seed, form);
            if (found.traces != expected.traces || found.calls != expected.calls) {
                fail_msg("seed %u differs in form %d", (unsigned)seed, form);
            }
        }
        calls += expected.calls;
    }
    assert_true(calls > (uint64_t)SEEDS * ROUNDS * MACHINES / 2);
}

// Machines stop themselves, so some messages are for ones that are gone.
static void ignore_report(void *user, const trp_error *error) {
    (void)user;
    assert_int_equal(error->status, TRP_ERROR_USAGE);
}

static void send_in_a_set(trp_machines *machines, const trp_machine_id *ids, trp_random *random, twin_form form) {
    trp_message messages[MESSAGES];
    for (uint32_t i = 0; i < MESSAGES; i++) {
        const char *event = TWIN_EVENTS[trp_random_below(random, TWIN_EVENT_COUNT)];
        messages[i] = (trp_message){ids[trp_random_below(random, MACHINES)],
                                    trp_chart_event_key(trp_machines_chart(machines), event)};
        if (form != TWIN_BATCHED) {
            trp_machine_send(machines, messages[i].machine, event, NULL, 0);
        }
    }
    trp_machines_send_all(machines, messages, form == TWIN_BATCHED ? MESSAGES : 0);
    trp_machine_send_key(machines, messages[0].machine, messages[1].event, &(uint32_t){7}, sizeof(uint32_t));
}

static outcome play_alone(uint64_t seed, twin_form form) {
    twin written;
    twin_generate(&written, seed, form);
    trp_error error;
    trp_chart *chart = trp_chart_create(&written.definition, NULL, &error);
    assert_ok(chart, &error);
    trp_machines *machines = trp_machines_create(chart, NULL, NULL);
    trp_machines_set_reporter(machines, (trp_reporter){ignore_report});
    Witness witnesses[MACHINES];
    trp_machine_id ids[MACHINES];
    for (uint32_t i = 0; i < MACHINES; i++) {
        witnesses[i] = (Witness){i};
        ids[i] = trp_machine_start(machines, &witnesses[i]);
    }
    trp_random random = trp_random_seeded(seed);
    for (uint32_t round = 1; round <= ROUNDS; round++) {
        send_in_a_set(machines, ids, &random, form);
        trp_machines_tick(machines, round * ROUND_TIME);
    }
    outcome sum = {0};
    for (uint32_t i = 0; i < MACHINES; i++) {
        add_witness(&sum, &witnesses[i]);
    }
    trp_machines_destroy(machines);
    trp_chart_destroy(chart);
    return sum;
}

TEST(the_quick_ways_run_the_same_callbacks_as_the_general_one) {
    assert_alike(play_alone);
}

static void hear_change(const trp_self *self, const trp_event *event) {
    Witness *witness = self->data;
    witness->trace += ((const trp_state_change *)event->data)->to.id;
}

static TRP_COMPONENT(Witness, .fields = TRP_FIELDS(TRP_FIELD(Witness, trace), TRP_FIELD(Witness, calls)),
                     .listeners = TRP_LISTENERS(TRP_LISTENER(trp_state_changed, hear_change, TRP_HEARS_ITS_OBJECT)));

typedef struct Expert {
    Witness witness;
} Expert;

static TRP_COMPONENT(Expert, .extends = TRP_TYPE(Witness), .fields = TRP_FIELDS(TRP_EXTENDS(Expert, witness, Witness)));

static trp_object spawn_witness(trp_world *world, const trp_asset *charts, trp_random *random) {
    trp_object object = trp_create(world, "Witness", TRP_NO_OBJECT);
    uint32_t kind = trp_random_below(random, 10);
    trp_component_add(world, object, kind == 0 ? TRP_TYPE(Expert) : TRP_TYPE(Witness), NULL);
    trp_get(world, object, Witness)->trace = trp_random_bits(random);
    trp_add_with(world, object, trp_machine, .chart = charts[kind == 1], .announce = kind == 2);
    if (kind == 3) {
        trp_add_with(world, object, trp_machine, .chart = charts[1]);
    }
    return object;
}

// Objects come and go, lose their owners and begin to announce, so that what was found earlier goes stale.
static void churn(trp_world *world, const trp_asset *charts, trp_object *objects, trp_random *random) {
    for (uint32_t i = 0; i < CHURN; i++) {
        trp_destroy(world, objects[trp_random_below(random, MACHINES)]);
        objects[trp_random_below(random, MACHINES)] = spawn_witness(world, charts, random);
    }
    trp_self witness = trp_component_at(world, objects[trp_random_below(random, MACHINES)], TRP_TYPE(Witness), 0);
    if (witness.data) {
        trp_component_remove(&witness);
    }
    trp_machine *machine = trp_get(world, objects[trp_random_below(random, MACHINES)], trp_machine);
    trp_send(world, objects[0], "a", NULL);
    if (machine) {
        machine->announce = true;
    }
}

static void play_round(trp_world *world, const trp_object *objects, trp_random *random, twin_form form) {
    trp_object_message messages[MESSAGES];
    for (uint32_t i = 0; i < MESSAGES; i++) {
        messages[i].object = objects[trp_random_below(random, MACHINES)];
        messages[i].event = TWIN_EVENTS[trp_random_below(random, TWIN_EVENT_COUNT)];
        if (form != TWIN_BATCHED) {
            trp_send(world, messages[i].object, messages[i].event, NULL);
        }
    }
    trp_send_all(world, messages, form == TWIN_BATCHED ? MESSAGES : 0);
    trp_world_tick(world, NULL, 0);
}

static outcome play_in_a_world(uint64_t seed, twin_form form) {
    trp_world *world = trp_world_create(&(trp_world_options){.reporter = {ignore_report}}, NULL);
    twin written[2];
    trp_asset charts[2];
    for (uint32_t i = 0; i < 2; i++) {
        trp_error error;
        twin_generate(&written[i], seed + i, form);
        written[i].definition.name = i ? "second" : "first";
        charts[i] = trp_chart_add(world, &written[i].definition, TRP_TYPE(Witness), &error);
        assert_ok(charts[i].id, &error);
    }
    trp_random random = trp_random_seeded(seed);
    trp_object objects[MACHINES];
    for (uint32_t i = 0; i < MACHINES; i++) {
        objects[i] = spawn_witness(world, charts, &random);
    }
    for (uint32_t round = 0; round < ROUNDS; round++) {
        if (round % 3 == 0) {
            churn(world, charts, objects, &random);
        }
        play_round(world, objects, &random, form);
    }
    outcome sum = {0};
    for (uint32_t i = 0; i < MACHINES; i++) {
        const Witness *witness = trp_get(world, objects[i], Witness);
        add_witness(&sum, witness ? witness : &(Witness){0});
    }
    trp_world_destroy(world);
    return sum;
}

TEST(they_do_so_through_the_machine_component_while_objects_come_and_go) {
    assert_alike(play_in_a_world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_quick_ways_run_the_same_callbacks_as_the_general_one),
        cmocka_unit_test(they_do_so_through_the_machine_component_while_objects_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
