#include "troupe/scene.h"
#include "world/probe.h"

static const trp_object NONE = {0};

static trp_asset finish(trp_prefab *prefab, const char *name, const trp_asset_kind *kind) {
    trp_error error;
    trp_asset asset = trp_prefab_finish(prefab, name, kind, &error);
    assert_ok(asset.id, &error);
    return asset;
}

static Probe *probe_at(trp_object root, const char *path) {
    return trp_get(world, trp_find_child(world, root, path), Probe);
}

TEST(references_inside_a_copy_point_to_the_copy) {
    trp_object roots[3];
    assert_true(trp_spawn_many(world, make_pair_prefab(), 3, NULL, roots));
    for (int i = 0; i < 3; i++) {
        assert_true(trp_same(probe_at(roots[i], ".")->link, trp_first_child(world, roots[i])));
        assert_true(trp_same(probe_at(roots[i], "b")->link, roots[i]));
    }
    assert_journal("a.awake b.awake a.awake b.awake a.awake b.awake a.enable b.enable a.enable b.enable a.enable "
                   "b.enable");
}

TEST(a_clone_has_present_values_and_keeps_references_that_leave_it) {
    trp_object outside = trp_create(world, "outside", NONE);
    trp_object original = trp_spawn(world, make_pair_prefab(), &(trp_spawn_options){{1, 2, 3}, .parent = outside});
    probe_at(original, "b")->link = outside;
    probe_at(original, "b")->value = 9;
    trp_set_enabled(world, trp_first_child(world, original), Probe, false);
    journal_take();

    trp_object clone = trp_clone(world, original, NULL);
    assert_journal("a.awake b.awake a.enable");
    assert_true(trp_same(probe_at(clone, ".")->link, trp_first_child(world, clone)));
    assert_true(trp_same(probe_at(clone, "b")->link, outside));
    assert_int_equal(probe_at(clone, "b")->value, 9);
    assert_true(trp_same(trp_parent(world, clone), outside));
    assert_vec3_near(trp_position(world, clone), 1, 2, 3, 0);
    assert_vec3_near(trp_position(world, trp_clone(world, original, &(trp_spawn_options){{7, 0, 0}})), 7, 0, 0, 0);
}

TEST(values_apply_weakest_first) {
    // Each level sets the objects from its own on, so object N ends with the value of level N.
    const char *const names[] = {"defaults", "prefab", "variant", "nesting", "scene"};
    trp_asset below = TRP_NO_ASSET;
    for (int level = 1; level < 5; level++) {
        trp_prefab *prefab = trp_prefab_create(world);
        trp_object outer = level == 3 ? trp_prefab_add_object(prefab, NONE, "outer") : NONE;
        trp_object top = below.id ? trp_prefab_nest(prefab, outer, below) : trp_prefab_add_object(prefab, NONE, "top");
        top = level == 4 ? trp_prefab_find(prefab, top, "top") : top;
        for (int i = 0; i < 5; i++) {
            trp_object node =
                below.id ? trp_prefab_find(prefab, top, names[i]) : trp_prefab_add_object(prefab, top, names[i]);
            Probe *probe = trp_prefab_add(prefab, node, Probe);
            probe->value = i >= level ? 10 * level : probe->value;
        }
        below = finish(prefab, names[level], level == 4 ? &trp_scene_kind : &trp_prefab_kind);
    }
    trp_scene_load(world, below);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(probe_at(trp_find(world, "outer/top"), names[i])->value, i == 0 ? 1 : 10 * i);
    }
    trp_spawn_options call = {.overrides = TRP_OVERRIDES(TRP_CHILD_OVERRIDE("top/nesting", Probe, value, 99))};
    assert_int_equal(probe_at(trp_spawn(world, trp_asset_named("nesting"), &call), "top/nesting")->value, 99);
}

TEST(two_nested_copies_keep_their_references_apart) {
    trp_asset pair = make_pair_prefab();
    trp_prefab *prefab = trp_prefab_create(world);
    trp_object root = trp_prefab_add_object(prefab, NONE, "root");
    trp_prefab_nest(prefab, root, pair);
    trp_prefab_edit(prefab, trp_prefab_nest(prefab, root, pair))->name = trp_intern(world, "second");
    trp_object made = trp_spawn(world, finish(prefab, "two", &trp_prefab_kind), NULL);
    assert_true(trp_same(probe_at(made, "second/b")->link, trp_find_child(world, made, "second")));
    assert_true(trp_same(probe_at(made, "a/b")->link, trp_find_child(world, made, "a")));
    assert_int_equal(trp_object_prefab(world, trp_find_child(world, made, "second")).id, pair.id);
}

typedef struct Launcher {
    trp_asset shot;
} Launcher;

TRP_COMPONENT(Launcher, .fields = TRP_FIELDS(TRP_FIELD(Launcher, shot, .with = TRP_TYPE(Probe))));

TEST(a_prefab_field_can_require_a_component_and_a_spawn_can_return_it) {
    trp_asset pair = make_pair_prefab();
    assert_int_equal(trp_spawn_as(world, pair, Probe, NULL)->value, 1);
    assert_null(trp_spawn_as(world, pair, Launcher, NULL));
    assert_reported("cannot spawn 'pair' as a Launcher");
    assert_int_equal(trp_world_counters(world).objects, 2);

    trp_prefab *gun = trp_prefab_create(world);
    trp_prefab_add(gun, trp_prefab_add_object(gun, NONE, "gun"), Launcher)->shot = pair;
    trp_prefab *faulty = trp_prefab_create(world);
    trp_prefab_add(faulty, trp_prefab_add_object(faulty, NONE, "mortar"), Launcher)->shot =
        finish(gun, "gun", &trp_prefab_kind);
    trp_error error;
    assert_int_equal(trp_prefab_finish(faulty, "faulty", &trp_prefab_kind, &error).id, 0);
    assert_contains(error.message, "'mortar': Launcher.shot must name a prefab with a Probe, and 'gun' is not one");
}

TEST(a_wrong_override_or_asset_spawns_nothing) {
    trp_asset pair = make_pair_prefab();
    trp_spawn(world, pair, &(trp_spawn_options){.overrides = TRP_OVERRIDES(TRP_CHILD_OVERRIDE("c", Probe, value, 2))});
    assert_reported("'pair' has no Probe to override at 'c'");
    trp_spawn(world, TRP_NO_ASSET, NULL);
    assert_reported("no prefab was given");
    trp_scene_load(world, pair);
    assert_reported("'pair' is a prefab, not a scene");
    assert_int_equal(trp_world_counters(world).objects, 0);
}

static trp_asset make_scene(const char *name) {
    trp_prefab *prefab = trp_prefab_create(world);
    trp_prefab_add(prefab, trp_prefab_add_object(prefab, NONE, name), Probe);
    return finish(prefab, name, &trp_scene_kind);
}

TEST(scenes_are_added_and_unloaded_with_what_was_spawned_in_them) {
    trp_asset town = make_scene("town");
    trp_asset cellar = make_scene("cellar");
    trp_scene_load(world, town);
    trp_scene_add(world, cellar);
    trp_object bullet = trp_create(world, "bullet", NONE);
    trp_object rat = trp_create(world, "rat", trp_find(world, "cellar"));
    trp_set_parent(world, rat, NONE, TRP_KEEP_WORLD_POSE);
    assert_false(trp_scene_add(world, cellar));
    assert_reported("the scene 'cellar' is already loaded");
    journal_take();

    trp_scene_unload(world, cellar);
    assert_journal("cellar.disable cellar.unload");
    assert_true(trp_alive(world, bullet) && !trp_alive(world, rat) && !trp_scene_loaded(world, cellar));
    trp_scene_load(world, cellar);
    assert_false(trp_alive(world, bullet));
    assert_int_equal(trp_main_scene(world).id, cellar.id);
}

static void restart_in_first_update(const trp_self *self, const char *callback) {
    if (is_entry(self, callback, "town.update") && trp_tick_count(world) == 1) {
        trp_scene_restart(world);
        note("asked");
    }
}

TEST(a_restart_inside_a_tick_waits_for_its_end) {
    trp_scene_load(world, make_scene("town"));
    journal_take();
    probe_hook = restart_in_first_update;
    run_ticks(2);
    assert_journal("town.start asked town.disable town.unload town.awake town.enable town.start");
}

TEST(an_object_that_outlives_its_scene_is_not_made_twice) {
    trp_prefab *prefab = trp_prefab_create(world);
    trp_object keeper = trp_prefab_nest(prefab, NONE, make_pair_prefab());
    trp_prefab_edit(prefab, keeper)->outlives_scene = true;
    trp_prefab_add(prefab, trp_prefab_add_object(prefab, NONE, "fan"), Probe)->link =
        trp_prefab_find(prefab, keeper, "b");
    trp_scene_load(world, finish(prefab, "level", &trp_scene_kind));
    trp_object survivor = trp_find(world, "a/b");
    trp_scene_load(world, make_scene("menu"));
    trp_scene_load(world, trp_asset_named("level"));
    assert_int_equal(trp_world_counters(world).objects, 3);
    assert_true(trp_alive(world, survivor));
    assert_true(trp_same(trp_get(world, trp_find(world, "fan"), Probe)->link, survivor));
    assert_int_equal(trp_object_scene(world, survivor).id, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        probe_test(references_inside_a_copy_point_to_the_copy),
        probe_test(a_clone_has_present_values_and_keeps_references_that_leave_it),
        probe_test(values_apply_weakest_first),
        probe_test(two_nested_copies_keep_their_references_apart),
        probe_test(a_prefab_field_can_require_a_component_and_a_spawn_can_return_it),
        probe_test(a_wrong_override_or_asset_spawns_nothing),
        probe_test(scenes_are_added_and_unloaded_with_what_was_spawned_in_them),
        probe_test(a_restart_inside_a_tick_waits_for_its_end),
        probe_test(an_object_that_outlives_its_scene_is_not_made_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
