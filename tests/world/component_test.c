#include "troupe/system.h"
#include "world/probe.h"

static const trp_object NONE = {0};

typedef struct Monster {
    float damage;
    float speed;
} Monster;

typedef struct MonsterMethods {
    void (*attack)(const trp_self *self);
    void (*idle)(const trp_self *self);
} MonsterMethods;

static void monster_attack(const trp_self *self) {
    note("monster hits for %g", ((const Monster *)self->data)->damage);
}

static void monster_idle(const trp_self *self) {
    note("%s idles", self->type->name);
}

TRP_COMPONENT(Monster,
    .defaults = &(const Monster){.damage = 100, .speed = 1},
    .fields = TRP_FIELDS(TRP_FIELD(Monster, damage), TRP_FIELD(Monster, speed)),
    .methods = TRP_METHODS(MonsterMethods, .attack = monster_attack, .idle = monster_idle),
    .enable = monster_idle, .update = monster_idle);

typedef struct Orc {
    Monster monster;
    int32_t cries;
} Orc;
TRP_DECLARE_COMPONENT(Orc);

static void orc_attack(const trp_self *self) {
    note("orc roars");
    TRP_BASE_METHOD(Orc, MonsterMethods, attack)(self);
}

static void orc_enable(const trp_self *self) {
    note("orc wakes");
    TRP_CALL_BASE(Orc, enable, self);
    TRP_CALL_BASE(Orc, disable, self);
}

TRP_COMPONENT(Orc,
    .extends = TRP_TYPE(Monster),
    .fields = TRP_FIELDS(TRP_EXTENDS(Orc, monster, Monster), TRP_FIELD(Orc, cries)),
    .methods = TRP_METHODS(MonsterMethods, .attack = orc_attack),
    .enable = orc_enable);

TEST(a_base_finds_and_is_called_by_the_types_that_extend_it) {
    trp_object object = trp_create(world, "orc", NONE);
    Orc *orc = trp_add(world, object, Orc);
    assert_journal("orc wakes Orc idles");
    assert_ptr_equal(trp_get(world, object, Monster), &orc->monster);
    trp_add(world, trp_create(world, "plain", NONE), Monster);
    TRP_EACH (query, world, Monster) {
        ((Monster *)query.data[0])->damage += 10;
        TRP_METHOD(query.first.type, MonsterMethods, attack)(&query.first);
    }
    assert_journal("Monster idles monster hits for 110 orc roars monster hits for 110");
    run_ticks(1);
    assert_journal("Monster idles Orc idles");
    assert_null(trp_add(world, object, Monster));
    assert_reported("cannot add a Monster: it cannot have both Orc and Monster, since each is a Monster");
}

typedef struct Rider {
    char unused;
} Rider;

static void rider_awake(const trp_self *self) {
    note("rider sees %d", trp_get(self->world, self->object, Probe)->value);
}

TRP_COMPONENT(Rider, .needs = TRP_TYPES(Probe), .awake = rider_awake);

TEST(a_needed_component_is_added_first_and_cannot_be_removed) {
    trp_object object = trp_create(world, "o", NONE);
    trp_add(world, object, Rider);
    assert_journal("o.awake rider sees 1 o.enable");
    assert_false(trp_remove(world, object, Probe));
    assert_reported("its Rider needs its Probe");
    assert_true(trp_remove(world, object, Rider) && trp_remove(world, object, Probe));
    assert_null(trp_get(world, object, Probe));
    assert_journal("o.disable");
    trp_add_with(world, object, Probe, .value = 5);
    run_ticks(1);
    assert_journal("o.awake o.enable o.start o.destroy");
    assert_int_equal(trp_get(world, object, Probe)->value, 5);
}

typedef struct Wheel {
    int32_t number;
} Wheel;

static void wheel_update(const trp_self *self) {
    note("%d:%u", ((const Wheel *)self->data)->number, self->key);
}

TRP_COMPONENT(Wheel, .fields = TRP_FIELDS(TRP_FIELD(Wheel, number)), .several = true, .update = wheel_update);

TEST(several_of_one_type_keep_their_keys) {
    trp_object car = trp_create(world, "car", NONE);
    for (int32_t number = 10; number < 13; number++) {
        trp_add_with(world, car, Wheel, .number = number);
    }
    trp_self first = trp_component_at(world, car, TRP_TYPE(Wheel), 0);
    assert_true(trp_component_remove(&first));
    assert_int_equal(trp_get(world, car, Wheel)->number, 11);
    run_ticks(1);
    assert_journal("11:1 12:2");
    assert_int_equal(((Wheel *)trp_component_keyed(world, car, TRP_TYPE(Wheel), 2).data)->number, 12);
    assert_int_equal(((Wheel *)trp_component_at(world, car, TRP_TYPE(Wheel), 1).data)->number, 12);
    trp_set_enabled(world, car, Wheel, false);
    run_ticks(1);
    assert_journal("");
}

typedef struct Score {
    int32_t points;
} Score;

TRP_COMPONENT(Score, .fields = TRP_FIELDS(TRP_FIELD(Score, points)), .singleton = true);

TEST(a_world_has_at_most_one_of_a_singleton) {
    assert_null(trp_singleton(world, Score));
    trp_object keeper = trp_create(world, "keeper", NONE);
    trp_add_with(world, keeper, Score, .points = 3);
    assert_null(trp_add(world, trp_create(world, "rival", NONE), Score));
    assert_reported("Score is a singleton");
    assert_int_equal(trp_clone(world, keeper, NULL).index, 0);
    assert_reported("Score is a singleton");
    assert_int_equal(trp_singleton(world, Score)->points, 3);
    trp_destroy(world, keeper);
    assert_non_null(trp_add(world, trp_find(world, "rival"), Score));
    assert_int_equal(trp_singleton(world, Score)->points, 0);
}

TEST(a_query_finds_the_objects_that_have_every_type) {
    const char *const names[] = {"both", "probe", "off"};
    for (int i = 0; i < 3; i++) {
        trp_object object = make_probe(names[i], NONE);
        if (i != 1) {
            trp_add_with(world, object, Wheel, .number = i);
            trp_set_enabled(world, object, Wheel, i == 0);
        }
    }
    TRP_EACH (query, world, Probe, Wheel) {
        note("%s:%d", trp_object_name(world, query.object), ((Wheel *)query.data[1])->number);
    }
    assert_journal("both:0");
    trp_query all = trp_query_of(world, TRP_TYPES(Probe, Wheel));
    for (all.disabled_too = true; trp_query_next(&all);) {
        note("%s", trp_object_name(world, all.object));
    }
    assert_journal("both off");
}

typedef struct Counter {
    int32_t count;
} Counter;

static void count_all(const trp_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        ((Counter *)batch->data)[i].count++;
    }
}

TRP_COMPONENT(Counter, .fields = TRP_FIELDS(TRP_FIELD(Counter, count)), .update_all = count_all);

TEST(a_whole_array_callback_reaches_each_enabled_component_once) {
    for (int i = 0; i < 20000; i++) {
        trp_object object = trp_create(world, NULL, NONE);
        trp_add(world, object, Counter);
        trp_set_active(world, object, object.index % 1000 != 0);
    }
    run_ticks(3);
    for (trp_object at = trp_next_object(world, NONE); at.index; at = trp_next_object(world, at)) {
        assert_int_equal(trp_get(world, at, Counter)->count, at.index % 1000 != 0 ? 3 : 0);
    }
}

static uint64_t hash_after_registering(const trp_type *const *types) {
    stage_close(NULL);
    stage_open(NULL);
    assert_true(trp_register(world, types, NULL));
    trp_object object = trp_create(world, "o", NONE);
    trp_add(world, object, Wheel);
    trp_add(world, object, Monster);
    trp_add_with(world, object, Probe, .notes_updates = true);
    journal_take();
    run_ticks(1);
    assert_journal("o.start Monster idles o.update 0:0 o.late");
    return trp_world_hash(world);
}

TEST(the_order_of_registration_changes_neither_callbacks_nor_the_hash) {
    uint64_t hash = hash_after_registering(TRP_TYPES(Wheel, Probe, Monster));
    assert_int_equal(hash_after_registering(TRP_TYPES(Score, Orc, Probe, Counter, Wheel)), hash);
}

typedef struct Forgetful {
    float kept, forgotten;
} Forgetful;

TRP_COMPONENT(Forgetful, .fields = TRP_FIELDS(TRP_FIELD(Forgetful, kept)));

TEST(a_type_with_a_member_left_out_of_its_table_is_refused) {
    trp_error error;
    assert_false(trp_register(world, TRP_TYPES(Forgetful), &error));
    assert_contains(error.message, "the last 4 bytes of Forgetful are in no field");
    assert_true(trp_register(world, TRP_TYPES(Wheel), &error));
    assert_null(trp_type_find(world, "Weel", &error));
    assert_contains(error.message, "did you mean 'Wheel'?");
}

static void note_moves(trp_world *in, const trp_object *objects, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        note("%s", trp_object_name(in, objects[i]));
    }
}

typedef struct Tracker {
    char unused;
} Tracker;

TRP_COMPONENT(Tracker, .moved = note_moves);

TEST(a_cache_of_poses_hears_once_of_each_object_that_moved_with_its_parent) {
    trp_register(world, TRP_TYPES(Tracker), NULL);
    trp_object parent = trp_create(world, "parent", NONE);
    trp_create(world, "still", NONE);
    trp_create(world, "child", parent);
    trp_set_position(world, parent, TRP_UP);
    trp_create(world, "late", parent);
    trp_set_position(world, parent, TRP_FORWARD);
    uint64_t hash = trp_world_hash(world);
    trp_world_flush_moves(world);
    trp_world_flush_moves(world);
    assert_journal("parent child late");
    assert_int_equal(trp_world_hash(world), hash);
}

static void note_phase(trp_world *in, void *data) {
    (void)data;
    note("system@%u", (unsigned)trp_tick_count(in));
}

TEST(systems_run_in_their_phases_and_phases_can_be_timed) {
    static const trp_system SYSTEM = {"notes", .phases = {[TRP_PHASE_AGENTS] = note_phase}};
    assert_true(trp_system_attach(world, &SYSTEM, NULL) && trp_system_attach(world, &SYSTEM, NULL));
    trp_get(world, make_probe("o", NONE), Probe)->notes_updates = true;
    trp_world_time_phases(world, true);
    run_ticks(1);
    assert_journal("o.start o.update system@1 o.late");
    trp_counters counters = trp_world_counters(world);
    assert_true(counters.phase_seconds[TRP_PHASE_AGENTS] > 0);
    assert_int_equal(counters.bytes, world_heap.bytes);
}

typedef struct Wide {
    _Alignas(32) float lanes[8];
} Wide;
TRP_COMPONENT(Wide, .fields = TRP_FIELDS(TRP_ARRAY_FIELD(Wide, lanes)));

TEST(a_type_that_needs_more_alignment_than_storage_gives_is_refused) {
    trp_error error;
    assert_false(trp_register(world, TRP_TYPES(Wide), &error));
    assert_contains(error.message, "Wide must be aligned to 32 bytes");
}

TEST(a_slip_gets_a_suggestion_but_another_word_does_not) {
    trp_error error;
    assert_true(trp_layer_define(world, "Label", NULL));
    assert_false(trp_layer_find(world, "lable", &(trp_layer){0}, &error));
    assert_contains(error.message, "did you mean 'Label'?");
    assert_false(trp_layer_find(world, "Player", &(trp_layer){0}, &error));
    assert_contains(error.message, "the choices are Default, Label");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        probe_test(a_base_finds_and_is_called_by_the_types_that_extend_it),
        probe_test(a_needed_component_is_added_first_and_cannot_be_removed),
        probe_test(several_of_one_type_keep_their_keys),
        probe_test(a_world_has_at_most_one_of_a_singleton),
        probe_test(a_query_finds_the_objects_that_have_every_type),
        probe_test(a_whole_array_callback_reaches_each_enabled_component_once),
        probe_test(the_order_of_registration_changes_neither_callbacks_nor_the_hash),
        probe_test(a_type_with_a_member_left_out_of_its_table_is_refused),
        probe_test(a_cache_of_poses_hears_once_of_each_object_that_moved_with_its_parent),
        probe_test(systems_run_in_their_phases_and_phases_can_be_timed),
        probe_test(a_type_that_needs_more_alignment_than_storage_gives_is_refused),
        probe_test(a_slip_gets_a_suggestion_but_another_word_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
