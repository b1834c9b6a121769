// Prefabs and scenes from files.
#include "sandbox.h"

#include <stdio.h>

static const char MONSTER[] = "tag: Enemy\n"
                              "position: [1, 2, 3]\n"
                              "components:\n"
                              "  Monster: {damage: 20}\n"
                              "  Horn: [{length: 1}, {length: 2, enabled: false}]\n"
                              "children:\n"
                              "  - name: Head\n"
                              "    children:\n"
                              "      - {name: Eye, components: {Sample: {whole: 1, tiny: 1}}}\n";

static trp_self horn(const sandbox *box, trp_object object, uint32_t nth) {
    return trp_component_at(box->world, object, TRP_TYPE(Horn), nth);
}

static const Sample *sample_at(const sandbox *box, const char *path) {
    const Sample *sample = trp_get(box->world, trp_find(box->world, path), Sample);
    assert_non_null(sample);
    return sample;
}

static void assert_is(const sandbox *box, trp_object object, const char *path) {
    assert_true(trp_alive(box->world, object));
    assert_true(trp_same(object, trp_find(box->world, path)));
}

static const char *refusal_of(sandbox *box, const char *text) {
    sandbox_write(box, "monster.prefab.yaml", MONSTER);
    return sandbox_refusal(box, "bad.prefab.yaml", text);
}

SANDBOX_TEST(a_prefab_has_what_its_file_says) {
    trp_object root = sandbox_spawn(box, "monster.prefab.yaml", MONSTER);
    assert_string_equal(trp_object_name(box->world, root), "monster");
    assert_true(trp_has_tag(box->world, root, "Enemy"));
    assert_vec3_near(trp_position(box->world, root), 1, 2, 3, 0);
    assert_true(trp_get(box->world, root, Monster)->damage == 20);
    assert_true(trp_get(box->world, root, Monster)->speed == 1);
    trp_self second = horn(box, root, 1);
    assert_true(((const Horn *)second.data)->length == 2);
    assert_false(trp_component_enabled(&second));
    assert_int_equal(sample_at(box, "monster/Head/Eye")->whole, 1);
}

SANDBOX_TEST(an_empty_object_is_written_as_braces) {
    assert_string_equal(trp_object_name(box->world, sandbox_spawn(box, "marker.prefab.yaml", "{}")), "marker");
}

SANDBOX_TEST(a_variant_changes_only_what_it_names) {
    sandbox_write(box, "monster.prefab.yaml", MONSTER);
    trp_object root = sandbox_spawn(box, "big.prefab.yaml",
                                    "extends: monster.prefab.yaml\n"
                                    "position: {y: 9}\n"
                                    "components:\n"
                                    "  Orc: {rage: 4, speed: 5}\n"
                                    "  Horn: [{width: 3}, {enabled: true}, {length: 6}]\n"
                                    "overrides:\n"
                                    "  Head: {active: false, children: [{name: Hat}]}\n");
    assert_vec3_near(trp_position(box->world, root), 1, 9, 3, 0);
    const Orc *orc = trp_get(box->world, root, Orc);
    assert_true(orc->monster.damage == 20 && orc->monster.speed == 5 && orc->rage == 4);
    assert_memory_equal(horn(box, root, 0).data, &((Horn){1, 3}), sizeof(Horn));
    trp_self second = horn(box, root, 1);
    assert_true(trp_component_enabled(&second));
    assert_memory_equal(horn(box, root, 2).data, &((Horn){6, 0}), sizeof(Horn));
    trp_object hat = trp_find_child(box->world, root, "Head/Hat");
    assert_true(trp_alive(box->world, hat) && !trp_active(box->world, hat));

    trp_object plain = sandbox_spawn(box, "monster.prefab.yaml", NULL);
    assert_null(trp_get(box->world, plain, Orc));
    assert_null(horn(box, plain, 2).data);
}

SANDBOX_TEST(values_apply_weakest_first) {
    sandbox_write(box, "base.prefab.yaml", "components: {Sample: {tiny: 1, whole: 1, huge: 1, real: 1, precise: 1}}");
    sandbox_write(box, "variant.prefab.yaml",
                  "{extends: base.prefab.yaml, components: {Sample: {whole: 2, huge: 2, real: 2, precise: 2}}}");
    sandbox_write(box, "nest.prefab.yaml",
                  "children: [{prefab: variant.prefab.yaml, components: {Sample: {huge: 3, real: 3, precise: 3}}}]");
    trp_asset scene =
        sandbox_load(box, "a.scene.yaml",
                     "objects: [{prefab: nest.prefab.yaml, overrides: {base: {components: {Sample: {real: 4}}}}}]");
    assert_true(trp_scene_load(box->world, scene));
    const Sample *sample = sample_at(box, "/nest/base");
    assert_true(sample->tiny == 1 && sample->whole == 2 && sample->huge == 3 && sample->real == 4);
}

SANDBOX_TEST(an_inherited_component_can_be_removed_unless_it_is_needed) {
    sandbox_write(box, "monster.prefab.yaml", MONSTER);
    trp_object root = sandbox_spawn(box, "a.prefab.yaml", "{extends: monster.prefab.yaml, remove: [Horn, Monster]}");
    assert_null(trp_get(box->world, root, Horn));
    assert_null(trp_get(box->world, root, Monster));

    root =
        sandbox_spawn(box, "b.prefab.yaml", "{extends: monster.prefab.yaml, remove: Monster, components: {Monster}}");
    assert_true(trp_get(box->world, root, Monster)->damage == 100);

    assert_contains(refusal_of(box, "extends: monster.prefab.yaml\nremove: [Rider]"), "2:10: the object inherits no");
    assert_contains(refusal_of(box, "{extends: monster.prefab.yaml, remove: Monster, components: {Rider}}"),
                    "Monster cannot be removed, as Rider needs it");
}

SANDBOX_TEST(a_field_names_the_nearest_object_even_a_later_one) {
    sandbox_write(box, "monster.prefab.yaml", MONSTER);
    trp_asset scene = sandbox_load(box, "a.scene.yaml",
                                   "objects:\n"
                                   "  - name: A\n"
                                   "    components: {Sample: {target: Key, victim: Boss}}\n"
                                   "    children:\n"
                                   "      - {name: B, components: {Sample: {target: Key, slots: [{owner: ..}]}}}\n"
                                   "      - {name: C, components: {Sample: {target: /Key, slots: [{owner: .}]}}}\n"
                                   "      - {name: Key, components: {Sample: {target: Boss/Head/Eye}}}\n"
                                   "  - {name: Key, components: {Sample: {items: [{owner: A/B}]}}}\n"
                                   "  - {name: Boss, prefab: monster.prefab.yaml}\n");
    assert_true(trp_scene_load(box->world, scene));
    assert_is(box, sample_at(box, "/A")->target, "/A/Key");
    assert_is(box, sample_at(box, "/A")->victim, "/Boss");
    assert_is(box, sample_at(box, "/A/B")->target, "/A/Key");
    assert_is(box, sample_at(box, "/A/B")->slots[0].owner, "/A");
    assert_is(box, sample_at(box, "/A/C")->target, "/Key");
    assert_is(box, sample_at(box, "/A/C")->slots[0].owner, "/A/C");
    assert_is(box, sample_at(box, "/A/Key")->target, "/Boss/Head/Eye");
    assert_is(box, trp_list_items(box->world, &sample_at(box, "/Key")->items, Item)[0].owner, "/A/B");
}

SANDBOX_TEST(each_nested_copy_refers_to_its_own_objects) {
    sandbox_write(box, "gun.prefab.yaml",
                  "{components: {Sample: {target: Tip, items: [{owner: Tip}]}}, children: [{name: Tip}]}");
    sandbox_spawn(box, "pair.prefab.yaml",
                  "children: [{name: L, prefab: gun.prefab.yaml}, {name: R, prefab: gun.prefab.yaml}]");
    assert_is(box, sample_at(box, "L")->target, "L/Tip");
    assert_is(box, sample_at(box, "R")->target, "R/Tip");
    assert_is(box, trp_list_items(box->world, &sample_at(box, "R")->items, Item)[0].owner, "R/Tip");
}

SANDBOX_TEST(null_clears_what_was_inherited) {
    sandbox_write(box, "a.prefab.yaml", "components: {Sample: {target: ., word: x, anything: a.prefab.yaml}}");
    trp_object root =
        sandbox_spawn(box, "b.prefab.yaml",
                      "{extends: a.prefab.yaml, components: {Sample: {target: null, word: ~, anything: null}}}");
    const Sample *sample = trp_get(box->world, root, Sample);
    assert_true(trp_same(sample->target, TRP_NO_OBJECT) && !sample->word.id && !sample->anything.id);
}

SANDBOX_TEST(an_object_in_a_field_must_have_the_component_that_it_asks_for) {
    sandbox_load(box, "a.prefab.yaml",
                 "{components: {Sample: {victim: R}}, children: [{name: R, components: {Rider}}]}");
    assert_contains(refusal_of(box, "components: {Sample: {victim: .}}"), "1:31: the object here must have a Monster");
}

SANDBOX_TEST(a_root_can_outlive_its_scene) {
    trp_asset scene = sandbox_load(box, "a.scene.yaml", "objects: [{name: Music, outlives_scene: true}, {name: Tree}]");
    assert_true(trp_scene_load(box->world, scene) && trp_scene_unload(box->world, scene));
    assert_true(trp_alive(box->world, trp_find(box->world, "Music")));
    assert_false(trp_alive(box->world, trp_find(box->world, "Tree")));
    assert_contains(refusal_of(box, "children: [{outlives_scene: true}]"), "only a root");
}

SANDBOX_TEST(mistakes_name_their_place_and_the_nearest_name) {
    const char *const mistakes[][2] = {
        {"componets: {}", "1:1: unknown key 'componets'; did you mean 'components'?"},
        {"components:\n  Monstre: {}", "did you mean 'Monster'?"},
        {"components: [Monster]", "1:13: expected keys and values, but found a list"},
        {"components: {Monster: [{}, {}]}", "1:28: "},
        {"children: {name: A}", "expected a list"},
        {"name: a/b", "cannot hold a /"},
        {"extends: monstr.prefab.yaml", "did you mean 'monster.prefab.yaml'?"},
        {"{extends: monster.prefab.yaml, prefab: monster.prefab.yaml}", "takes only one"},
        {"extends: monster.prefab.yaml\noverrides: {Head/Eya: {}}", "2:13: there is no object named 'Eya' here; did "
                                                                    "you mean 'Eye'?"},
        {"extends: monster.prefab.yaml\noverrides: {Head: {prefab: monster.prefab.yaml}}", "cannot change"},
        {"{extends: monster.prefab.yaml, components: {Sample: {target: Haed}}}", "did you mean 'Head'?"},
        {"components: {Sample: {target: ..}}", "has no parent"},
    };
    for (size_t i = 0; i < TRP_COUNT(mistakes); i++) {
        assert_contains(refusal_of(box, mistakes[i][0]), mistakes[i][1]);
    }
}

SANDBOX_TEST(nesting_that_multiplies_is_refused_before_it_is_built) {
    enum { COPIES = 200 };
    static const char *const NAMES[] = {"0.prefab.yaml", "1.prefab.yaml", "2.prefab.yaml", "3.prefab.yaml"};
    sandbox_write(box, NAMES[0], "{}");
    for (size_t level = 1; level < TRP_COUNT(NAMES); level++) {
        char text[2048];
        int length = snprintf(text, sizeof text, "children:\n- &a {prefab: %s}\n", NAMES[level - 1]);
        for (int i = 1; i < COPIES; i++) {
            length += snprintf(text + length, sizeof text - (size_t)length, "- *a\n");
        }
        sandbox_write(box, NAMES[level], text);
    }
    assert_contains(sandbox_refusal(box, "3.prefab.yaml", NULL), "passes the limit of 4194304 objects");
    assert_int_equal(box->error.status, TRP_ERROR_LIMIT);
    assert_true(trp_world_counters(box->world).peak_bytes < 20000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(a_prefab_has_what_its_file_says),
        IN_SANDBOX(an_empty_object_is_written_as_braces),
        IN_SANDBOX(a_variant_changes_only_what_it_names),
        IN_SANDBOX(values_apply_weakest_first),
        IN_SANDBOX(an_inherited_component_can_be_removed_unless_it_is_needed),
        IN_SANDBOX(a_field_names_the_nearest_object_even_a_later_one),
        IN_SANDBOX(each_nested_copy_refers_to_its_own_objects),
        IN_SANDBOX(null_clears_what_was_inherited),
        IN_SANDBOX(an_object_in_a_field_must_have_the_component_that_it_asks_for),
        IN_SANDBOX(a_root_can_outlive_its_scene),
        IN_SANDBOX(mistakes_name_their_place_and_the_nearest_name),
        IN_SANDBOX(nesting_that_multiplies_is_refused_before_it_is_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
