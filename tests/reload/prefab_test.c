// Reloading prefabs, scenes, factories and records under living objects.
#include "change.h"

#define MONSTER(object) trp_get(box->world, (object), Monster)
#define CHILD(object, path) trp_find_child(box->world, (object), (path))

SANDBOX_TEST(living_objects_take_new_values_but_keep_those_that_the_game_changed) {
    trp_object calm = sandbox_spawn(box, "orc.prefab.yaml", "components: {Monster: {damage: 10, speed: 2}}");
    trp_object angry = sandbox_spawn(box, "orc.prefab.yaml", NULL);
    MONSTER(angry)->damage = 99;
    trp_set_position(box->world, angry, (trp_vec3){5, 0, 0});
    change(box, "orc.prefab.yaml", "{tag: Foe, scale: 2, components: {Monster: {damage: 20, enabled: false}}}");

    assert_near(MONSTER(calm)->damage, 20, 0);
    assert_near(MONSTER(angry)->damage, 99, 0);
    assert_near(MONSTER(angry)->speed, 1, 0);
    assert_vec3_near(trp_position(box->world, angry), 5, 0, 0, 0);
    assert_vec3_near(trp_local_pose(box->world, angry).scale, 2, 2, 2, 0);
    assert_true(trp_has_tag(box->world, angry, "Foe"));
    trp_self monster = trp_component_at(box->world, calm, TRP_TYPE(Monster), 0);
    assert_false(trp_component_enabled(&monster));
    assert_near(MONSTER(sandbox_spawn(box, "orc.prefab.yaml", NULL))->damage, 20, 0);
}

SANDBOX_TEST(components_and_children_come_and_go) {
    trp_object orc = sandbox_spawn(box, "orc.prefab.yaml",
                                   "{components: {Horn: [{length: 1}, {length: 2}]}, children: [{name: Hat}]}");
    trp_object pet = trp_create(box->world, "Pet", orc);
    change(box, "orc.prefab.yaml",
           "components: {Horn: {length: 3}, Rider: {skill: 4}, Monster: {speed: 7}, Sample: {target: Arm/Club}}\n"
           "children: [{name: Arm, children: [{name: Club, position: [0, 1, 0], components: {Health: {max: 5}}}]}]");

    assert_near(trp_get(box->world, orc, Horn)->length, 3, 0);
    assert_null(trp_component_at(box->world, orc, TRP_TYPE(Horn), 1).data);
    assert_near(MONSTER(orc)->speed, 7, 0);
    assert_int_equal(CHILD(orc, "Hat").index, 0);
    assert_true(trp_alive(box->world, pet));
    trp_object club = CHILD(orc, "Arm/Club");
    assert_true(trp_active(box->world, club) && trp_same(trp_get(box->world, orc, Sample)->target, club));
    assert_near(trp_get(box->world, club, trp_health)->current, 5, 0);
    assert_vec3_near(trp_position(box->world, club), 0, 1, 0, 0);

    change(box, "orc.prefab.yaml", "{}");
    assert_int_equal(trp_components_of(box->world, orc, NULL, 0), 0);
    assert_false(trp_alive(box->world, club));
}

SANDBOX_TEST(lists_and_references_merge_as_single_values) {
    const char *name = "bag.prefab.yaml";
    trp_object kept = sandbox_spawn(box, name,
                                    "{components: {Sample: {numbers: [1], items: [{owner: A}], target: A}}, "
                                    "children: [{name: A}, {name: B}]}");
    trp_object used = sandbox_spawn(box, name, NULL);
    *trp_list_push(box->world, &trp_get(box->world, used, Sample)->numbers, float) = 8;
    trp_get(box->world, used, Sample)->target = kept;
    change(box, name,
           "{components: {Sample: {numbers: [2, 3, 4], items: [{owner: B}], target: B}}, "
           "children: [{name: B}, {name: A}]}");

    const Sample *first = trp_get(box->world, kept, Sample);
    const Sample *second = trp_get(box->world, used, Sample);
    assert_int_equal(first->numbers.count, 3);
    assert_true(trp_same(first->target, CHILD(kept, "B")));
    assert_near(trp_list_items(box->world, &second->numbers, float)[1], 8, 0);
    assert_true(trp_same(second->target, kept));
    assert_true(trp_same(trp_list_items(box->world, &second->items, Item)[0].owner, CHILD(used, "B")));
}

SANDBOX_TEST(variants_scenes_and_factories_follow_their_prefab_and_keep_their_overrides) {
    sandbox_write(box, "orc.prefab.yaml", "components: {Monster: {damage: 10, speed: 2}}");
    trp_object variant =
        sandbox_spawn(box, "chief.prefab.yaml", "{extends: orc.prefab.yaml, components: {Monster: {damage: 10}}}");
    trp_asset scene = sandbox_load(box, "camp.scene.yaml",
                                   "objects: [{prefab: orc.prefab.yaml, name: Cook, components: {Monster: {speed: 2}}},"
                                   " {prefab: orc.prefab.yaml, name: Twin}, {prefab: orc.prefab.yaml, name: Twin}]");
    assert_true(trp_scene_add(box->world, scene));
    trp_asset factory = sandbox_load(box, "orcs.factory.yaml",
                                     "{prefab: orc.prefab.yaml, fields: {pace: Monster.speed}, "
                                     "products: {quick: {pace: 9}, slow: {pace: 1}}}");
    trp_object quick = trp_factory_make(box->world, factory, "quick", NULL);
    trp_object slow = trp_factory_make(box->world, factory, "slow", NULL);
    change(box, "orc.prefab.yaml", "components: {Monster: {damage: 30, speed: 4}}");

    assert_memory_equal(MONSTER(variant), &((Monster){10, 4}), sizeof(Monster));
    assert_memory_equal(MONSTER(trp_find(box->world, "Cook")), &((Monster){30, 2}), sizeof(Monster));
    assert_memory_equal(MONSTER(trp_find(box->world, "Twin")), &((Monster){30, 4}), sizeof(Monster));
    assert_memory_equal(MONSTER(quick), &((Monster){30, 9}), sizeof(Monster));

    change(box, "orcs.factory.yaml",
           "{prefab: orc.prefab.yaml, fields: {pace: Monster.speed}, products: {quick: {pace: 12}}}");
    assert_near(MONSTER(quick)->speed, 12, 0);
    assert_string_equal(trp_asset_name(box->world, trp_object_prefab(box->world, slow)), "orcs.factory.yaml#slow");
}

SANDBOX_TEST(a_record_changes_where_it_lies) {
    trp_asset asset = sandbox_load(box, "axe.weapon.yaml", "damage: 3");
    const Weapon *axe = trp_asset_data(box->world, asset, &weapon_kind);
    sandbox_write(box, "maul.weapon.yaml", "damage: 9");
    change(box, "axe.weapon.yaml", "{damage: 4, upgrade: maul.weapon.yaml}");
    assert_ptr_equal(trp_asset_data(box->world, asset, &weapon_kind), axe);
    assert_near(axe->damage, 4, 0);
    assert_near(((const Weapon *)trp_asset_data(box->world, axe->upgrade, &weapon_kind))->damage, 9, 0);
    assert_int_equal(trp_asset_count(box->world), 2);
    assert_int_equal(trp_reload_count(box->world), 1);
}

SANDBOX_TEST(a_file_with_an_error_changes_nothing) {
    sandbox_write(box, "orc.prefab.yaml", "{components: {Monster: {damage: 10}}, children: [{name: Hat}]}");
    sandbox_spawn(box, "chief.prefab.yaml", "{extends: orc.prefab.yaml, overrides: {Hat: {scale: 2}}}");
    sandbox_load(box, "game.layers.yaml", "layers: [Foe]");

    assert_contains(spoil(box, "orc.prefab.yaml", "components: {Monster: {damag: 1}}"), "orc.prefab.yaml:1:24");
    assert_contains(spoil(box, "orc.prefab.yaml", "components: {Monster: {damage: 1}}"), "chief.prefab.yaml:1:");
    assert_contains(spoil(box, "orc.prefab.yaml", "extends: chief.prefab.yaml"), "itself");
    assert_contains(spoil(box, "game.layers.yaml", "layers: [Friend]"), "restart the game");
    assert_contains(spoil(box, "other.prefab.yaml", "{}"), "has not been loaded");
    assert_near(MONSTER(sandbox_spawn(box, "orc.prefab.yaml", NULL))->damage, 10, 0);
}

SANDBOX_TEST(running_out_of_memory_leaves_a_sound_world) {
    const char *name = "orc.prefab.yaml";
    bool failed = true;
    for (uint64_t allocation = 1; failed; allocation++) {
        sandbox_renew(box);
        sandbox_write(box, "a.chart.yaml", "states: {A: {}}");
        trp_object orc = sandbox_spawn(box, name, "components: {Monster: {damage: 1}, Machine: {chart: a.chart.yaml}}");
        sandbox_write(box, "a.chart.yaml", "states: {B: {}}");
        sandbox_write(box, name, "{components: {Monster: {damage: 2}}, children: [{components: {Rider: {}}}]}");
        box->heap.fail_at = box->heap.allocations + allocation;
        bool reloaded = trp_reload(box->world, (const char *[]){name, "a.chart.yaml"}, 2, &box->error);
        failed = test_heap_failed(&box->heap);
        box->heap.fail_at = 0;
        assert_true(MONSTER(orc)->damage == (reloaded ? 2 : 1) || box->reports[0]);
        run_for(box, 0.1f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(living_objects_take_new_values_but_keep_those_that_the_game_changed),
        IN_SANDBOX(components_and_children_come_and_go),
        IN_SANDBOX(lists_and_references_merge_as_single_values),
        IN_SANDBOX(variants_scenes_and_factories_follow_their_prefab_and_keep_their_overrides),
        IN_SANDBOX(a_record_changes_where_it_lies),
        IN_SANDBOX(a_file_with_an_error_changes_nothing),
        IN_SANDBOX(running_out_of_memory_leaves_a_sound_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
