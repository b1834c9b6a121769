#include "troupe/scene.h"
#include "world/probe.h"

#include <string.h>

static trp_asset pair;
static trp_object subject;

static void check_setup_in_awake(const trp_self *self, const char *callback) {
    if (is_entry(self, callback, "a.awake")) {
        const Probe *probe = self->data;
        note("value=%d child=%d x=%g parent=%s", probe->value, trp_get(world, probe->link, Probe)->value,
             trp_position(world, self->object).x, trp_object_name(world, trp_parent(world, self->object)));
    }
}

TEST(a_copy_is_set_up_then_all_of_it_wakes_then_all_of_it_is_enabled) {
    probe_hook = check_setup_in_awake;
    trp_spawn(world, make_pair_prefab(),
              &(trp_spawn_options){
                  .position = {3, 0, 0},
                  .parent = trp_create(world, "holder", TRP_NO_OBJECT),
                  .overrides = TRP_OVERRIDES(TRP_OVERRIDE(Probe, value, 7), TRP_CHILD_OVERRIDE("b", Probe, value, 8)),
              });
    assert_journal("a.awake value=7 child=8 x=3 parent=holder b.awake a.enable b.enable");
}

static void spawn_in_update(const trp_self *self, const char *callback) {
    if (is_entry(self, callback, "maker.update") && trp_tick_count(world) == 1) {
        trp_spawn(world, pair,
                  &(trp_spawn_options){.overrides = TRP_OVERRIDES(TRP_OVERRIDE(Probe, notes_updates, true))});
        note("returned");
    }
}

TEST(start_runs_once_after_the_spawning_callback_and_before_any_update) {
    pair = make_pair_prefab();
    make_probe("maker", TRP_NO_OBJECT);
    probe_hook = spawn_in_update;
    run_ticks(2);
    assert_journal("maker.start a.awake b.awake a.enable b.enable returned a.start b.start a.late a.update a.late");
    trp_set_active(world, trp_find(world, "a"), false);
    trp_set_active(world, trp_find(world, "a"), true);
    run_ticks(1);
    assert_journal("a.disable b.disable a.enable b.enable a.update a.late");
}

TEST(an_inactive_copy_waits_for_its_awake_and_gets_no_destroy) {
    pair = make_pair_prefab();
    trp_object woken = trp_spawn(world, pair, &(trp_spawn_options){.inactive = true});
    trp_destroy(world, trp_spawn(world, pair, &(trp_spawn_options){.inactive = true}));
    run_ticks(1);
    assert_journal("");
    trp_set_active(world, woken, true);
    assert_journal("a.awake b.awake a.enable b.enable");
}

TEST(an_object_is_active_only_when_all_its_ancestors_are) {
    trp_object top = make_probe("top", TRP_NO_OBJECT);
    trp_object middle = make_probe("middle", top);
    trp_object bottom = make_probe("bottom", middle);
    trp_set_active(world, middle, false);
    trp_set_active(world, top, false);
    assert_journal("middle.disable bottom.disable top.disable");
    trp_set_active(world, middle, true);
    trp_set_active(world, top, false);
    assert_journal("");
    assert_true(trp_active_itself(world, bottom) && !trp_active(world, bottom));
    trp_set_parent(world, bottom, TRP_NO_OBJECT, TRP_KEEP_WORLD_POSE);
    trp_set_active(world, top, true);
    assert_journal("bottom.enable top.enable middle.enable");
}

static void switch_off_in_enable(const trp_self *self, const char *callback) {
    if (is_entry(self, callback, "a.enable")) {
        trp_set_active(world, self->object, false);
    }
}

TEST(enable_and_disable_alternate_when_a_callback_switches_the_tree_off) {
    probe_hook = switch_off_in_enable;
    trp_spawn(world, make_pair_prefab(), NULL);
    run_ticks(1);
    assert_journal("a.awake b.awake a.enable a.disable");
}

TEST(a_disabled_component_wakes_but_neither_starts_nor_updates) {
    trp_object object = trp_spawn(world, make_pair_prefab(), &(trp_spawn_options){.inactive = true});
    trp_get(world, object, Probe)->notes_updates = true;
    trp_set_enabled(world, object, Probe, false);
    trp_set_active(world, object, true);
    run_ticks(1);
    assert_journal("a.awake b.awake b.enable b.start");
    trp_set_enabled(world, object, Probe, true);
    run_ticks(1);
    assert_journal("a.enable a.start a.update a.late");
}

static void destroy_subject_in_update(const trp_self *self, const char *callback) {
    if (is_entry(self, callback, "killer.update")) {
        trp_destroy(world, subject);
        uint32_t seen = 0;
        TRP_EACH (query, world, Probe) {
            seen++;
        }
        note("alive=%d found=%u seen=%u value=%d", trp_alive(world, subject), trp_find(world, "b").index, seen,
             trp_get(world, subject, Probe)->value);
    }
}

TEST(destroying_disables_and_hides_at_once_and_removes_at_the_end_of_the_tick) {
    trp_get(world, make_probe("killer", TRP_NO_OBJECT), Probe)->notes_updates = true;
    subject = trp_spawn(world, make_pair_prefab(), NULL);
    run_ticks(1);
    journal_take();
    probe_hook = destroy_subject_in_update;
    run_ticks(1);
    assert_journal("killer.update a.disable b.disable alive=0 found=0 seen=1 value=1 killer.late a.destroy b.destroy");
    assert_null(trp_get(world, subject, Probe));
    assert_int_equal(trp_world_counters(world).objects, 1);
}

static void drop_loot(const trp_self *self, const char *callback) {
    if (strcmp(name_of(self), "monster") == 0 && strstr("destroy unload close", callback)) {
        note("loot=%d", trp_alive(world, trp_create(world, "loot", TRP_NO_OBJECT)));
    }
}

TEST(loot_drops_on_destroy_but_not_on_unload_or_close) {
    trp_prefab *prefab = trp_prefab_create(world);
    trp_prefab_add(prefab, trp_prefab_add_object(prefab, TRP_NO_OBJECT, "monster"), Probe);
    trp_asset scene = trp_prefab_finish(prefab, "field", &trp_scene_kind, NULL);
    trp_scene_load(world, scene);
    probe_hook = drop_loot;
    trp_destroy(world, trp_find(world, "monster"));
    run_ticks(1);
    assert_journal("monster.awake monster.enable monster.disable monster.destroy loot=1");
    trp_scene_restart(world);
    journal_take();
    trp_scene_restart(world);
    assert_journal("monster.disable monster.unload loot=0 monster.awake monster.enable");
    trp_world_destroy(world);
    world = NULL;
    assert_journal("monster.disable monster.close loot=0");
}

TEST(a_delayed_destroy_outlasts_deactivation_and_the_shortest_wins) {
    trp_object object = make_probe("bomb", TRP_NO_OBJECT);
    trp_destroy_after(world, object, 2);
    trp_destroy_after(world, object, 1);
    trp_set_active(world, object, false);
    run_ticks(59);
    assert_true(trp_alive(world, object));
    run_ticks(1);
    assert_false(trp_alive(world, object));
    trp_object reused = make_probe("bystander", TRP_NO_OBJECT);
    run_ticks(120);
    assert_true(reused.index == object.index && trp_alive(world, reused));
}

static void churn_around_a_pointer(const trp_self *self, const char *callback) {
    if (is_entry(self, callback, "keeper.update")) {
        Probe *kept = self->data;
        kept->value = 42;
        trp_destroy(world, subject);
        for (int i = 0; i < 20000; i++) {
            trp_add(world, trp_create(world, NULL, TRP_NO_OBJECT), Probe);
        }
        assert_ptr_equal(trp_get(world, self->object, Probe), kept);
        assert_int_equal(kept->value, 42);
    }
}

TEST(a_component_pointer_stays_valid_until_the_tick_ends) {
    subject = make_probe("first", TRP_NO_OBJECT);
    trp_object keeper = make_probe("keeper", TRP_NO_OBJECT);
    probe_hook = churn_around_a_pointer;
    run_ticks(1);
    assert_int_equal(trp_get(world, keeper, Probe)->value, 42);
}

static void destroy_the_next(const trp_self *self, const char *callback) {
    if (strcmp(callback, "disable") == 0) {
        trp_destroy(world, ((const Probe *)self->data)->link);
    }
}

TEST(a_long_chain_of_destroys_is_neither_cut_nor_deep) {
    trp_object first = TRP_NO_OBJECT;
    for (int i = 0; i < 50000; i++) {
        trp_object next = first;
        first = trp_create(world, NULL, TRP_NO_OBJECT);
        trp_add_with(world, first, Probe, .link = next);
    }
    probe_hook = destroy_the_next;
    trp_destroy(world, first);
    assert_int_equal(trp_world_counters(world).objects, 0);
}

static const char *spawning_callback;

static void spawn_two_more(const trp_self *self, const char *callback) {
    if (strcmp(callback, spawning_callback) == 0) {
        trp_object more = trp_spawn(self->world, pair, NULL);
        if (strcmp(callback, "destroy") == 0) {
            trp_destroy(world, more);
        }
    }
}

TEST(an_endless_chain_of_spawns_is_reported_once_and_cut) {
    pair = make_pair_prefab();
    const char *const callbacks[] = {"awake", "enable", "start", "destroy"};
    for (size_t i = 0; i < TRP_COUNT(callbacks); i++) {
        spawning_callback = callbacks[i];
        probe_hook = spawn_two_more;
        trp_object first = trp_spawn(world, pair, NULL);
        trp_destroy(world, strcmp(spawning_callback, "destroy") == 0 ? first : TRP_NO_OBJECT);
        run_ticks(1);
        assert_reported("looks endless");
        probe_hook = NULL;
        for (trp_object at = trp_next_object(world, TRP_NO_OBJECT); at.index; at = trp_next_object(world, at)) {
            trp_destroy(world, at);
        }
        run_ticks(1);
        assert_true(trp_alive(world, trp_create(world, NULL, TRP_NO_OBJECT)));
    }
}

static void tick_in_update(const trp_self *self, const char *callback) {
    if (strcmp(callback, "update") == 0) {
        trp_world_tick(self->world, NULL, 0);
    }
}

TEST(a_tick_inside_a_tick_is_refused) {
    make_probe("eager", TRP_NO_OBJECT);
    probe_hook = tick_in_update;
    run_ticks(1);
    assert_reported("trp_world_tick cannot be called from a tick");
    assert_int_equal(trp_tick_count(world), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        probe_test(a_copy_is_set_up_then_all_of_it_wakes_then_all_of_it_is_enabled),
        probe_test(start_runs_once_after_the_spawning_callback_and_before_any_update),
        probe_test(an_inactive_copy_waits_for_its_awake_and_gets_no_destroy),
        probe_test(an_object_is_active_only_when_all_its_ancestors_are),
        probe_test(enable_and_disable_alternate_when_a_callback_switches_the_tree_off),
        probe_test(a_disabled_component_wakes_but_neither_starts_nor_updates),
        probe_test(destroying_disables_and_hides_at_once_and_removes_at_the_end_of_the_tick),
        probe_test(loot_drops_on_destroy_but_not_on_unload_or_close),
        probe_test(a_delayed_destroy_outlasts_deactivation_and_the_shortest_wins),
        probe_test(a_component_pointer_stays_valid_until_the_tick_ends),
        probe_test(a_long_chain_of_destroys_is_neither_cut_nor_deep),
        probe_test(an_endless_chain_of_spawns_is_reported_once_and_cut),
        probe_test(a_tick_inside_a_tick_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
