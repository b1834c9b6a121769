// Long random sequences of spawn, destroy, reparent, enable and subscribe, also from inside callbacks, against a model
// that keeps each object in a plain struct.
#include "support/stage.h"
#include "troupe/prefab.h"
#include "troupe/routine.h"

#include <string.h>

enum { SLOTS = 48, NO_PARENT = -1, DEEPEST_CALLBACK = 4, SEEDS = 30, STEPS = 1500 };

typedef struct model_object {
    trp_object handle;
    bool exists, destroyed, active_itself, enabled;
    int parent;
    bool subscribed_to[SLOTS];

    // What its callbacks have told it.
    bool awake, running, started, ended;
    int pings;
} model_object;

static model_object model[SLOTS];
static trp_random chance;
static trp_asset twins;
static int depth;
static bool closing;

static const trp_event_type ping = {"ping"};

typedef struct Pawn {
    int32_t slot;
    int32_t twin_slot; // On the root of a pair, until its first callback has entered both in the model.
} Pawn;
TRP_DECLARE_COMPONENT(Pawn);

static bool is_alive(int slot) {
    return model[slot].exists && !model[slot].destroyed;
}

static bool is_active(int slot) {
    return slot == NO_PARENT || (is_alive(slot) && model[slot].active_itself && is_active(model[slot].parent));
}

static bool is_within(int slot, int root) {
    return slot != NO_PARENT && (slot == root || is_within(model[slot].parent, root));
}

static trp_object handle_of(int slot) {
    return slot == NO_PARENT ? TRP_NO_OBJECT : model[slot].handle;
}

static int pick(bool (*test)(int slot)) {
    int first = (int)trp_random_below(&chance, SLOTS);
    for (int i = 0; i < SLOTS; i++) {
        if (test((first + i) % SLOTS)) {
            return (first + i) % SLOTS;
        }
    }
    return NO_PARENT;
}

static bool is_free(int slot) {
    return !model[slot].exists;
}

static void learn_handles(trp_object root) {
    Pawn *pawn = trp_get(world, root, Pawn);
    if (pawn->twin_slot != NO_PARENT) {
        model[pawn->slot].handle = root;
        model[pawn->twin_slot].handle = trp_first_child(world, root);
        pawn->twin_slot = NO_PARENT;
    }
}

static void spawn_twins(int parent) {
    int slots[2];
    for (int i = 0; i < 2; i++) {
        slots[i] = pick(is_free);
        if (slots[i] == NO_PARENT) {
            model[i == 1 ? slots[0] : 0].exists &= i == 0;
            return;
        }
        model[slots[i]] = (model_object){.exists = true, .active_itself = true, .enabled = true};
        model[slots[i]].parent = i == 0 ? parent : slots[0];
    }
    trp_spawn_options options = {
        .parent = handle_of(parent),
        .overrides = TRP_OVERRIDES(TRP_OVERRIDE(Pawn, slot, slots[0]), TRP_OVERRIDE(Pawn, twin_slot, slots[1]),
                                   TRP_CHILD_OVERRIDE("twin", Pawn, slot, slots[1])),
    };
    learn_handles(trp_spawn(world, twins, &options));
}

static void destroy(int root) {
    for (int slot = 0; slot < SLOTS; slot++) {
        model[slot].destroyed |= is_alive(slot) && is_within(slot, root);
    }
    trp_destroy(world, model[root].handle);
}

static void reparent(int slot, int parent) {
    bool cycle = is_within(parent, slot);
    model[slot].parent = cycle ? model[slot].parent : parent;
    assert_int_equal(trp_set_parent(world, model[slot].handle, handle_of(parent), TRP_KEEP_WORLD_POSE), !cycle);
    assert_int_equal(reports_take(), cycle);
}

static void hear_ping(const trp_self *self, const trp_event *event);

static void subscribe(int slot, int source, bool subscribed) {
    trp_self self = trp_component_at(world, model[slot].handle, TRP_TYPE(Pawn), 0);
    model[slot].subscribed_to[source] = subscribed;
    if (subscribed) {
        assert_true(trp_subscribe(&self, model[source].handle, hear_ping));
    } else {
        trp_unsubscribe(&self, model[source].handle, hear_ping);
    }
}

static void act(void) {
    int slot = pick(is_alive);
    int other = pick(is_alive);
    bool on = trp_random_chance(&chance, 0.7f);
    uint32_t action = slot == NO_PARENT ? 0 : trp_random_below(&chance, 10);
    if (action <= 1) {
        spawn_twins(on ? NO_PARENT : other);
    } else if (action == 2) {
        destroy(slot);
    } else if (action == 3) {
        reparent(slot, on ? other : NO_PARENT);
    } else if (action == 4) {
        model[slot].active_itself = on;
        assert_true(trp_set_active(world, model[slot].handle, on));
    } else if (action == 5) {
        model[slot].enabled = on;
        assert_true(trp_set_enabled(world, model[slot].handle, Pawn, on));
    } else if (action == 6) {
        assert_true(trp_raise(world, model[slot].handle, &ping, NULL));
    } else {
        subscribe(slot, other, on);
    }
}

static model_object *enter(const trp_self *self) {
    learn_handles(self->object);
    model_object *object = &model[((const Pawn *)self->data)->slot];
    assert_true(trp_same(object->handle, self->object) && object->exists && !object->ended);
    return object;
}

static void perhaps_act(void) {
    if (!closing && depth < DEEPEST_CALLBACK && trp_random_chance(&chance, 0.15f)) {
        depth++;
        act();
        depth--;
    }
}

static void on_awake(const trp_self *self) {
    model_object *object = enter(self);
    assert_true(!object->awake && is_active((int)(object - model)));
    object->awake = true;
    perhaps_act();
}

static void on_enable(const trp_self *self) {
    model_object *object = enter(self);
    assert_true(object->awake && !object->running && object->enabled && is_active((int)(object - model)));
    object->running = true;
    perhaps_act();
}

static void on_start(const trp_self *self) {
    model_object *object = enter(self);
    assert_true(object->running && !object->started && depth == 0);
    object->started = true;
    perhaps_act();
}

static void on_update(const trp_self *self) {
    const model_object *object = enter(self);
    assert_true(object->running && object->started && is_active((int)(object - model)));
    perhaps_act();
}

static void on_disable(const trp_self *self) {
    model_object *object = enter(self);
    assert_true(object->running && (closing || !object->enabled || !is_active((int)(object - model))));
    object->running = false;
    perhaps_act();
}

static void on_destroy(const trp_self *self, trp_ending reason) {
    model_object *object = enter(self);
    assert_true(object->awake && !object->running);
    assert_int_equal(reason, object->destroyed ? TRP_DESTROYED : TRP_WORLD_CLOSED);
    object->ended = true;
    perhaps_act();
}

static void hear_ping(const trp_self *self, const trp_event *event) {
    model_object *object = enter(self);
    assert_true(object->running && object->subscribed_to[trp_get(world, event->source, Pawn)->slot]);
    object->pings++;
    perhaps_act();
}

static void doze(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    for (;;) {
        on_update(self);
        TRP_WAIT_TICKS(routine, dozing, 1 + trp_random_below(&chance, 3));
    }
    TRP_END(routine);
}

TRP_COMPONENT(Pawn,
    .defaults = &(const Pawn){.twin_slot = NO_PARENT},
    .fields = TRP_FIELDS(TRP_FIELD(Pawn, slot), TRP_FIELD(Pawn, twin_slot)),
    .listeners = TRP_LISTENERS(TRP_LISTENER(ping, hear_ping, TRP_HEARS_SUBSCRIPTIONS)),
    .routines = TRP_ROUTINES({"doze", doze, .while_enabled = true}),
    .awake = on_awake, .enable = on_enable, .start = on_start, .update = on_update, .disable = on_disable,
    .destroy = on_destroy);

static void tick(void) {
    run_ticks(1);
    for (int slot = 0; slot < SLOTS; slot++) {
        if (model[slot].exists && model[slot].destroyed) {
            assert_int_equal(model[slot].ended, model[slot].awake);
            assert_null(trp_get(world, model[slot].handle, Pawn));
            model[slot].exists = false;
            for (int listener = 0; listener < SLOTS; listener++) {
                model[listener].subscribed_to[slot] = false;
            }
        }
    }
}

// With the listeners kept from acting, exactly the running subscribers hear.
static void check_a_ping(void) {
    int source = pick(is_alive);
    if (source == NO_PARENT) {
        return;
    }
    for (int slot = 0; slot < SLOTS; slot++) {
        model[slot].pings = 0;
    }
    depth = DEEPEST_CALLBACK;
    trp_raise(world, model[source].handle, &ping, NULL);
    depth = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        assert_int_equal(model[slot].pings, is_alive(slot) && model[slot].running && model[slot].subscribed_to[source]);
    }
}

static void check_against_model(void) {
    uint32_t alive = 0;
    uint32_t running = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
        const model_object *object = &model[slot];
        assert_int_equal(trp_alive(world, object->handle), is_alive(slot));
        assert_int_equal(trp_active(world, object->handle), is_active(slot));
        assert_int_equal(object->running, is_active(slot) && object->enabled);
        if (is_alive(slot)) {
            assert_true(trp_same(trp_parent(world, object->handle), handle_of(object->parent)));
            assert_int_equal(trp_get(world, object->handle, Pawn)->slot, slot);
        }
        alive += is_alive(slot);
        running += object->running;
    }
    assert_int_equal(trp_world_counters(world).objects, alive);
    assert_int_equal(trp_world_counters(world).routines, running);
    TRP_EACH (query, world, Pawn) {
        running--;
    }
    assert_int_equal(running, 0);
    check_a_ping();
}

static void run_sequence(uint64_t seed) {
    memset(model, 0, sizeof model);
    chance = trp_random_seeded(seed);
    closing = false;
    trp_prefab *prefab = trp_prefab_create(world);
    trp_object root = trp_prefab_add_object(prefab, TRP_NO_OBJECT, "root");
    trp_prefab_add(prefab, root, Pawn);
    trp_prefab_add(prefab, trp_prefab_add_object(prefab, root, "twin"), Pawn);
    twins = trp_prefab_finish(prefab, "twins", &trp_prefab_kind, NULL);
    for (int step = 0; step < STEPS; step++) {
        if (trp_random_chance(&chance, 0.2f)) {
            tick();
        } else {
            act();
        }
        check_against_model();
    }
    closing = true;
}

TEST(random_sequences_agree_with_a_simple_model) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        assert_int_equal(stage_open(NULL), 0);
        run_sequence(seed);
        assert_int_equal(stage_close(NULL), 0);
        for (int slot = 0; slot < SLOTS; slot++) {
            assert_int_equal(model[slot].ended, model[slot].awake);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_sequences_agree_with_a_simple_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
