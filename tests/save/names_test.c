// Saves from before types, routines, listeners and layers were renamed, removed or renumbered.
#include "support/stage.h"
#include "troupe/troupe.h"

static const trp_save_options GAME = {"game"};
static const trp_event_type bell = {"bell"};

static trp_save save;
static trp_error error;

// Saves the stage's world, and opens a new one.
static void save_and_reopen(void) {
    assert_ok(trp_save_take(world, &GAME, &save, &error), &error);
    assert_int_equal(stage_close(NULL) + stage_open(NULL), 0);
}

static void load(void) {
    assert_ok(trp_save_restore(world, &GAME, save.bytes, save.size, &error), &error);
    trp_save_free(&save);
}

// Types

typedef struct Monster {
    int32_t teeth;
} Monster, Orc, DeafMonster;

static void wake(const trp_self *self, const trp_event *event) {
    (void)event;
    note("%s wakes with %d", self->type->name, ((const Monster *)self->data)->teeth);
}

static void doze(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    TRP_WAIT_TICKS(routine, dozing, 2);
    note("%s dreamt of %u", self->type->name, *(const uint32_t *)routine->locals);
    TRP_END(routine);
}

#define TEETH .fields = TRP_FIELDS(TRP_FIELD(Monster, teeth)), .several = true
#define HEARS .listeners = TRP_LISTENERS(TRP_LISTENER(bell, wake, TRP_HEARS_SUBSCRIPTIONS))
static TRP_COMPONENT(Monster, TEETH, HEARS, .routines = TRP_ROUTINES({"doze", doze, &trp_u32_layout}));
static TRP_COMPONENT(Orc, TEETH, HEARS, .was = "Monster",
    .routines = TRP_ROUTINES({"sleep", doze, &trp_u32_layout, .was = "doze"}));
static TRP_NAMED_COMPONENT(DeafMonster, "Monster", TEETH, .routines = TRP_ROUTINES({"doze", doze, &trp_u32_layout}));

// An object with Health and two Monsters, each of which listens and dozes.
static trp_object save_a_beast(void) {
    trp_object beast = trp_create(world, "beast", TRP_NO_OBJECT);
    trp_add(world, beast, trp_health);
    for (uint32_t i = 1; i <= 2; i++) {
        trp_self self = trp_component_add(world, beast, TRP_TYPE(Monster), &(Monster){(int32_t)i});
        trp_subscribe(&self, TRP_NO_OBJECT, wake);
        trp_routine_stop(world, trp_routine_start(&self, doze, NULL));
        trp_routine_start(&self, doze, &i);
    }
    save_and_reopen();
    assert_ok(trp_register(world, TRP_TYPES(trp_health), &error), &error);
    return beast;
}

static void ring_and_wait(void) {
    trp_raise(world, TRP_NO_OBJECT, &bell, NULL);
    run_ticks(2);
}

TEST(a_renamed_type_keeps_its_components_runs_and_subscriptions) {
    save_a_beast();
    assert_ok(trp_register(world, TRP_TYPES(Orc), &error), &error);
    load();
    ring_and_wait();
    assert_journal("Orc wakes with 1 Orc wakes with 2 Orc dreamt of 1 Orc dreamt of 2");
}

TEST(a_type_that_is_gone_is_left_out_only_once_it_is_retired) {
    trp_object beast = save_a_beast();
    assert_false(trp_save_restore(world, &GAME, save.bytes, save.size, &error));
    assert_contains(error.message, "the component Monster, which this world does not know");
    assert_ok(trp_type_retire(world, "Monster", &error), &error);
    load();
    assert_reported("Monster is retired, so the save's 2 are left out");
    ring_and_wait();
    assert_journal("");
    assert_true(trp_living(world, beast) && trp_components_of(world, beast, NULL, 0) == 1);
    assert_int_equal(trp_world_counters(world).routines, 0);
}

TEST(subscriptions_whose_listener_is_gone_end_with_one_report) {
    save_a_beast();
    assert_ok(trp_register(world, TRP_TYPES(DeafMonster), &error), &error);
    load();
    assert_reported("the save's listener Monster.wake is gone");
    ring_and_wait();
    assert_journal("Monster dreamt of 1 Monster dreamt of 2");
}

TEST(a_name_is_never_given_to_a_second_type) {
    assert_ok(trp_register(world, TRP_TYPES(Orc), &error), &error);
    assert_false(trp_register(world, TRP_TYPES(Monster), &error));
    assert_contains(error.message, "Monster is the former name of another component type");
    assert_false(trp_type_retire(world, "Orc", &error) || trp_type_retire(world, "Monster", &error));
    assert_int_equal(stage_close(NULL) + stage_open(NULL), 0);
    assert_ok(trp_register(world, TRP_TYPES(Monster), &error), &error);
    assert_false(trp_register(world, TRP_TYPES(Orc), &error));
}

// Layers

static void define_layers(const char *const *names) {
    for (; *names; names++) {
        assert_ok(trp_layer_define(world, *names, &error), &error);
    }
    assert_ok(trp_register(world, TRP_TYPES(trp_collider, trp_senses), &error), &error);
}

static trp_layers only(const char *name) {
    return trp_layers_only(trp_layer_named(world, name));
}

// A bird in the Air, which looks for what is in the Water. Those two layers do not touch.
static trp_object save_a_bird(void) {
    define_layers(TRP_CHOICES("Air", "Water"));
    trp_object bird = trp_create(world, "bird", TRP_NO_OBJECT);
    trp_set_layer(world, bird, trp_layer_named(world, "Air"));
    trp_add(world, bird, trp_collider);
    trp_add_with(world, bird, trp_senses, .looks_for = only("Water"), .blocked_by = TRP_ALL_LAYERS);
    trp_layers_set_touching(world, trp_layer_named(world, "Air"), trp_layer_named(world, "Water"), false);
    save_and_reopen();
    return bird;
}

TEST(layers_are_found_by_name_on_objects_in_fields_and_in_the_matrix) {
    trp_object bird = save_a_bird();
    define_layers(TRP_CHOICES("Water", "Fire", "Earth", "Air"));
    load();
    assert_int_equal(trp_overlap_sphere(world, TRP_UP, 2, &(trp_filter){only("Air")}, NULL, 0), 1);
    assert_int_equal(trp_get(world, bird, trp_senses)->looks_for.bits, only("Water").bits);
    assert_int_equal(trp_get(world, bird, trp_senses)->blocked_by.bits, TRP_ALL_LAYERS.bits);
    assert_int_equal(trp_layers_touching(world, trp_layer_named(world, "Air")).bits, ~only("Water").bits);
    assert_int_equal(trp_layers_touching(world, trp_layer_named(world, "Water")).bits, ~only("Air").bits);
    assert_int_equal(trp_layers_touching(world, trp_layer_named(world, "Fire")).bits, TRP_ALL_LAYERS.bits);
}

TEST(a_renamed_layer_keeps_its_place_with_a_report) {
    trp_object bird = save_a_bird();
    define_layers(TRP_CHOICES("Sky", "Water"));
    load();
    assert_reported("the save's layer 'Air' is gone, so number 1 takes its place, which is Sky");
    assert_string_equal(trp_layer_name(world, trp_object_layer(world, bird)), "Sky");
}

TEST(a_removed_layer_is_merged_with_no_other) {
    trp_object bird = save_a_bird();
    define_layers(TRP_CHOICES("Water", "Fire"));
    load();
    assert_reported("the save's layer 'Air' is gone, so number 31 takes its place, which is unnamed");
    assert_int_equal(trp_layers_touching(world, trp_object_layer(world, bird)).bits, ~only("Water").bits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_renamed_type_keeps_its_components_runs_and_subscriptions),
        stage_test(a_type_that_is_gone_is_left_out_only_once_it_is_retired),
        stage_test(subscriptions_whose_listener_is_gone_end_with_one_report),
        stage_test(a_name_is_never_given_to_a_second_type),
        stage_test(layers_are_found_by_name_on_objects_in_fields_and_in_the_matrix),
        stage_test(a_renamed_layer_keeps_its_place_with_a_report),
        stage_test(a_removed_layer_is_merged_with_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
