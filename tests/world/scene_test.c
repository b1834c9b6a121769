// Changes of scene that pile up or fail, and the objects that outlive them.
#include "troupe/scene.h"
#include "world/probe.h"

#include <string.h>

static const trp_object NONE = {0};

typedef struct Rules {
    int32_t lives;
} Rules;
TRP_COMPONENT(Rules, .fields = TRP_FIELDS(TRP_FIELD(Rules, lives)), .singleton = true);

typedef struct HardRules {
    Rules rules;
} HardRules;
TRP_COMPONENT(HardRules, .extends = TRP_TYPE(Rules), .fields = TRP_FIELDS(TRP_EXTENDS(HardRules, rules, Rules)));

static trp_asset finish(trp_prefab *scene, const char *name) {
    trp_error error;
    trp_asset asset = trp_prefab_finish(scene, name, &trp_scene_kind, &error);
    assert_ok(asset.id, &error);
    return asset;
}

// It has one root, of its own name, with one component.
static trp_asset make_scene(const char *name, const trp_type *type) {
    trp_prefab *scene = trp_prefab_create(world);
    trp_prefab_component(scene, trp_prefab_add_object(scene, NONE, name), type, 0);
    return finish(scene, name);
}

static void restart_three_times(const trp_self *self, const char *callback) {
    for (int i = 0; i < 3 && is_entry(self, callback, "cave.start"); i++) {
        trp_scene_restart(world);
    }
}

TEST(many_restarts_in_one_tick_are_one) {
    trp_scene_load(world, make_scene("cave", TRP_TYPE(Probe)));
    journal_take();
    probe_hook = restart_three_times;
    run_ticks(1);
    assert_journal("cave.start cave.disable cave.unload cave.awake cave.enable");
}

static void leave_and_restart(const trp_self *self, const char *callback) {
    if (is_entry(self, callback, "cave.start")) {
        trp_scene_load(world, trp_asset_named("town"));
        trp_scene_restart(world);
    }
}

TEST(a_restart_does_not_undo_a_load_earlier_in_the_tick) {
    trp_asset town = make_scene("town", TRP_TYPE(Probe));
    trp_scene_load(world, make_scene("cave", TRP_TYPE(Probe)));
    probe_hook = leave_and_restart;
    run_ticks(1);
    assert_int_equal(trp_main_scene(world).id, town.id);
}

static void add_to_the_hero(const trp_self *self, const char *callback) {
    if (strcmp(callback, "unload") == 0) {
        note("hero=%d", trp_add(world, trp_find(world, "hero"), Rules) != NULL);
        note("own=%d", trp_add(world, self->object, Rules) != NULL);
    }
}

TEST(an_object_that_stays_can_gain_a_component_during_an_unload) {
    trp_scene_load(world, make_scene("cave", TRP_TYPE(Probe)));
    trp_outlive_scenes(world, trp_create(world, "hero", NONE));
    journal_take();
    probe_hook = add_to_the_hero;
    trp_scene_unload(world, trp_main_scene(world));
    assert_journal("cave.disable cave.unload hero=1 own=0");
}

TEST(a_scene_that_would_make_a_second_singleton_is_refused_and_changes_nothing) {
    trp_asset town = make_scene("town", TRP_TYPE(HardRules));
    trp_scene_load(world, make_scene("cave", TRP_TYPE(Rules)));
    trp_outlive_scenes(world, trp_find(world, "cave"));
    trp_create(world, "bat", NONE);
    uint64_t hash = trp_world_hash(world);
    assert_false(trp_scene_add(world, town));
    assert_reported("Rules is a singleton");
    assert_int_equal(trp_world_hash(world), hash);
    assert_false(trp_scene_load(world, town));
    assert_reported("Rules is a singleton");
    assert_int_equal(trp_world_hash(world), hash);
    assert_true(trp_scene_restart(world));
}

TEST(a_scene_cannot_hold_two_kinds_of_one_singleton) {
    trp_prefab *scene = trp_prefab_create(world);
    trp_prefab_add(scene, trp_prefab_add_object(scene, NONE, "easy"), Rules);
    trp_prefab_add(scene, trp_prefab_add_object(scene, NONE, "hard"), HardRules);
    trp_error error;
    assert_int_equal(trp_prefab_finish(scene, "level", &trp_scene_kind, &error).id, 0);
    assert_contains(error.message, "Rules is a singleton");
}

TEST(references_to_survivors_of_one_name_stay_apart) {
    trp_prefab *scene = trp_prefab_create(world);
    trp_object cart = trp_prefab_add_object(scene, NONE, "cart");
    trp_prefab_edit(scene, cart)->outlives_scene = true;
    trp_prefab_add_object(scene, cart, "wheel");
    trp_object second_wheel = trp_prefab_add_object(scene, cart, "wheel");
    trp_prefab_add(scene, trp_prefab_add_object(scene, NONE, "smith"), Probe)->link = second_wheel;
    trp_scene_load(world, finish(scene, "yard"));
    second_wheel = trp_get(world, trp_find(world, "smith"), Probe)->link;
    trp_scene_restart(world);
    assert_true(trp_same(trp_get(world, trp_find(world, "smith"), Probe)->link, second_wheel));
}

static trp_asset make_crowded_scene(const char *name, uint32_t count) {
    trp_prefab *scene = trp_prefab_create(world);
    for (uint32_t i = 0; i < count; i++) {
        trp_prefab_add(scene, trp_prefab_add_object(scene, NONE, name), Probe);
    }
    return finish(scene, name);
}

TEST(a_scene_that_finds_no_memory_leaves_the_old_one_and_one_of_the_same_size_needs_none) {
    trp_asset town = make_crowded_scene("town", 5000);
    trp_asset city = make_crowded_scene("city", 50000);
    trp_scene_load(world, make_crowded_scene("cave", 5000));
    uint64_t hash = trp_world_hash(world);
    journal_take();
    world_heap.most_bytes = world_heap.bytes;
    assert_false(trp_scene_load(world, city));
    assert_reported("out of memory");
    assert_journal("");
    assert_int_equal(trp_world_hash(world), hash);
    assert_true(trp_scene_load(world, town));
}

TEST(a_restart_that_would_make_a_renamed_survivor_s_singleton_again_is_refused) {
    trp_scene_load(world, make_scene("cave", TRP_TYPE(Rules)));
    trp_outlive_scenes(world, trp_find(world, "cave"));
    trp_set_name(world, trp_find(world, "cave"), "grotto");
    trp_object bat = trp_create(world, "bat", NONE);
    assert_false(trp_scene_restart(world));
    assert_reported("Rules is a singleton");
    assert_true(trp_alive(world, bat));
}

static void destroy_the_cave(const trp_self *self, const char *callback) {
    if (is_entry(self, callback, "bat.unload")) {
        trp_destroy(world, trp_find(world, "cave"));
    }
}

TEST(a_survivor_that_the_unload_destroys_is_made_again) {
    trp_scene_load(world, make_scene("cave", TRP_TYPE(Rules)));
    trp_object first = trp_find(world, "cave");
    trp_outlive_scenes(world, first);
    make_probe("bat", NONE);
    probe_hook = destroy_the_cave;
    assert_true(trp_scene_restart(world));
    assert_true(!trp_alive(world, first) && trp_find(world, "cave").index);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        probe_test(many_restarts_in_one_tick_are_one),
        probe_test(a_restart_does_not_undo_a_load_earlier_in_the_tick),
        probe_test(an_object_that_stays_can_gain_a_component_during_an_unload),
        probe_test(a_scene_that_would_make_a_second_singleton_is_refused_and_changes_nothing),
        probe_test(a_scene_cannot_hold_two_kinds_of_one_singleton),
        probe_test(references_to_survivors_of_one_name_stay_apart),
        probe_test(a_scene_that_finds_no_memory_leaves_the_old_one_and_one_of_the_same_size_needs_none),
        probe_test(a_restart_that_would_make_a_renamed_survivor_s_singleton_again_is_refused),
        probe_test(a_survivor_that_the_unload_destroys_is_made_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
