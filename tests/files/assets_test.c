// Files that name other files: paths, cycles, kinds, records, and loads that fail.
#include "sandbox.h"

#include <stdio.h>
#include <string.h>

static const Sample *sample_of(const sandbox *box, trp_asset prefab) {
    return trp_prefab_value(box->world, prefab, TRP_TYPE(Sample));
}

SANDBOX_TEST(every_spelling_of_a_path_gives_one_asset) {
    trp_asset asset = sandbox_load(box, "deep/er/a.prefab.yaml", "{}");
    assert_string_equal(trp_asset_name(box->world, asset), "deep/er/a.prefab.yaml");
    char absolute[128], round_trip[128];
    snprintf(absolute, sizeof absolute, "%s/deep//er/a.prefab.yaml", trp_asset_folder(box->world));
    snprintf(round_trip, sizeof round_trip, "..%s/deep/er/a.prefab.yaml", strrchr(box->folder, '/'));
    const char *const paths[] = {"./deep/x/../er/a.prefab.yaml", "deep\\er\\a.prefab.yaml", absolute, round_trip};
    for (size_t i = 0; i < TRP_COUNT(paths); i++) {
        assert_true(sandbox_load(box, paths[i], NULL).id == asset.id);
    }
    assert_int_equal(trp_asset_count(box->world), 1);
}

SANDBOX_TEST(a_path_is_relative_to_the_file_that_holds_it) {
    sandbox_write(box, "arms/sword.weapon.yaml", "damage: 9");
    sandbox_write(box, "base/knight.prefab.yaml", "components: {Sample: {weapon: ../arms/sword.weapon.yaml}}");
    trp_asset king = sandbox_load(box, "a/b/king.prefab.yaml", "extends: ../../base/knight.prefab.yaml");
    assert_true(((const Weapon *)trp_asset_data(box->world, sample_of(box, king)->weapon, &weapon_kind))->damage == 9);
}

SANDBOX_TEST(files_outside_the_asset_folder_load_too) {
    char folder[128], absolute[128];
    sandbox_write(box, "assets/empty", "");
    sandbox_write(box, "other/b.prefab.yaml", "{}");
    sandbox_write(box, "other/a.prefab.yaml", "extends: b.prefab.yaml");
    snprintf(folder, sizeof folder, "%s/assets/", box->folder);
    snprintf(absolute, sizeof absolute, "%s/other/a.prefab.yaml", box->folder);
    assert_ok(trp_files_attach(box->world, folder, &box->error), &box->error);
    assert_string_equal(trp_asset_name(box->world, sandbox_load(box, absolute, NULL)), absolute);
    assert_string_equal(trp_asset_name(box->world, sandbox_load(box, "../other/a.prefab.yaml", NULL)),
                        "../other/a.prefab.yaml");
}

SANDBOX_TEST(a_field_can_name_an_asset_that_was_made_in_c) {
    trp_asset made = trp_asset_add_copy(box->world, "fist", &weapon_kind, &(Weapon){1}, &box->error);
    trp_asset prefab = sandbox_load(box, "deep/a.prefab.yaml", "components: {Sample: {weapon: fist}}");
    assert_true(sample_of(box, prefab)->weapon.id == made.id);
}

SANDBOX_TEST(a_prefab_that_contains_or_extends_itself_is_refused) {
    assert_contains(sandbox_refusal(box, "a.prefab.yaml", "extends: a.prefab.yaml"),
                    "a.prefab.yaml:1:10: a.prefab.yaml contains or extends itself");
    sandbox_write(box, "b.prefab.yaml", "children: [{prefab: ./a.prefab.yaml}]");
    assert_contains(sandbox_refusal(box, "a.prefab.yaml", "extends: b.prefab.yaml"),
                    "a.prefab.yaml > b.prefab.yaml > a.prefab.yaml");
}

SANDBOX_TEST(a_field_may_name_its_own_prefab_or_one_that_contains_it) {
    sandbox_write(box, "big.prefab.yaml", "children: [{prefab: slime.prefab.yaml}]");
    trp_asset slime =
        sandbox_load(box, "slime.prefab.yaml",
                     "components: {Monster, Sample: {bullet: slime.prefab.yaml, anything: big.prefab.yaml}}");
    assert_true(sample_of(box, slime)->bullet.id == slime.id);
    assert_ptr_equal(trp_asset_kind_of(box->world, sample_of(box, slime)->anything), &trp_prefab_kind);
}

SANDBOX_TEST(a_chain_of_variants_is_bounded_and_keeps_its_cause) {
    for (int i = 0; i <= TRP_MAX_LOAD_DEPTH; i++) {
        char name[32], text[64];
        snprintf(name, sizeof name, "%d.prefab.yaml", i);
        snprintf(text, sizeof text, "extends: %d.prefab.yaml", i + 1);
        sandbox_write(box, name, i < TRP_MAX_LOAD_DEPTH ? text : "{}");
    }
    assert_contains(sandbox_refusal(box, "0.prefab.yaml", NULL), "past the limit of 64 deep");
    sandbox_load(box, "1.prefab.yaml", NULL);
}

SANDBOX_TEST(what_a_field_holds_is_checked_at_load) {
    sandbox_write(box, "rock.prefab.yaml", "{}");
    sandbox_write(box, "orc.prefab.yaml", "components: {Orc}");
    sandbox_write(box, "a.scene.yaml", "{}");
    sandbox_load(box, "good.prefab.yaml", "components: {Sample: {bullet: orc.prefab.yaml}}");
    assert_contains(sandbox_refusal(box, "b.prefab.yaml", "components: {Sample: {bullet: rock.prefab.yaml}}"),
                    "b.prefab.yaml:1:31: the prefab here must have a Monster on its root");
    assert_contains(sandbox_refusal(box, "b.prefab.yaml", "components: {Sample: {bullet: a.scene.yaml}}"),
                    "is of the kind 'scene', but 'prefab' is needed here");
    assert_contains(
        sandbox_refusal(box, "b.scene.yaml", "objects: [{name: Orc, components: {Orc, Sample: {bullet: Orc}}}]"),
        "b.scene.yaml:1:58: there is no prefab named 'Orc'");
}

SANDBOX_TEST(a_record_needs_no_loader) {
    sandbox_write(box, "axe.weapon.yaml", "upgrade: stick.weapon.yaml");
    const Weapon *stick = trp_asset_data(
        box->world, sandbox_load(box, "stick.weapon.yaml", "{damage: 1, upgrade: axe.weapon.yaml}"), &weapon_kind);
    assert_true(stick->damage == 1);
    assert_true(((const Weapon *)trp_asset_data(box->world, stick->upgrade, &weapon_kind))->damage == 5);

    static const trp_asset_kind PLACE = {"place", .layout = TRP_LAYOUT(trp_pose), .suffix = ".place.yaml"};
    assert_contains(sandbox_refusal(box, "home.place.yaml", "scale: 2"), "there is no asset named 'home.place.yaml'");
    assert_ok(trp_record_kind_add(box->world, &PLACE, &box->error), &box->error);
    const trp_pose *home = trp_asset_data(box->world, sandbox_load(box, "home.place.yaml", NULL), &PLACE);
    assert_vec3_near(home->scale, 2, 2, 2, 0);
}

static bool load_length(const trp_asset_file *file, trp_error *error) {
    return trp_asset_add_copy(file->world, file->name, file->kind, &(Weapon){(float)strlen(file->name)}, error).id != 0;
}

SANDBOX_TEST(a_loader_of_your_own_takes_the_longest_suffix) {
    assert_ok(trp_loader_add(box->world, (trp_loader){".yaml", &weapon_kind, load_length}, &box->error), &box->error);
    assert_ptr_equal(trp_file_kind(box->world, "a.prefab.yaml"), &trp_prefab_kind);
    assert_true(((const Weapon *)trp_asset_data(box->world, sandbox_load(box, "a.yml", NULL), &weapon_kind))->damage ==
                5);
    assert_null(trp_file_kind(box->world, "a.txt"));
}

SANDBOX_TEST(what_cannot_be_opened_is_named) {
    char long_path[2 * TRP_MAX_PATH_BYTES] = "";
    memset(long_path, 'a', sizeof long_path - 1);
    sandbox_write(box, "folder.prefab.yaml/inside", "");
    assert_contains(sandbox_refusal(box, "none.prefab.yaml", NULL), "none.prefab.yaml: No such file");
    assert_contains(sandbox_refusal(box, "folder.prefab.yaml", NULL), "not an ordinary file");
    assert_contains(sandbox_refusal(box, "a.prefb.yaml", NULL), "did you mean '.prefab.yaml'?");
    assert_contains(sandbox_refusal(box, "", NULL), "the path is empty");
    assert_contains(sandbox_refusal(box, "art/..", NULL), "is the asset folder");
    assert_contains(sandbox_refusal(box, "a.prefab.yaml", "components: {Visual: {model: .}}"), "is the asset folder");
    assert_contains(sandbox_refusal(box, long_path, NULL), "passes the limit of 1023 bytes");
    assert_false(trp_files_attach(box->world, "/no/such/folder", &box->error));
}

static void write_a_game(const sandbox *box) {
    sandbox_write(box, "sword.weapon.yaml", "damage: 9");
    sandbox_write(box, "game.input.yaml", "{actions: {fire: space}, axes: {steer: {negative: a}}}");
    sandbox_write(box, "orc.prefab.yaml",
                  "components: {Rider, Horn: [&a {length: 1}, {<<: *a}], Sample: {items: [{name: a, owner: .}], "
                  "weapon: sword.weapon.yaml, bullet: orc.prefab.yaml, victim: ., anything: game.input.yaml}}\n"
                  "children: [{name: Head}]");
    sandbox_write(box, "orcs.factory.yaml",
                  "{prefab: orc.prefab.yaml, fields: {speed: Monster.speed}, products: {slow, fast: {speed: 3}}}");
    sandbox_write(box, "a.scene.yaml",
                  "objects:\n"
                  "  - {prefab: orc.prefab.yaml, components: {Orc}, overrides: {Head: {tag: Soft}}}\n"
                  "  - {components: {Spawner: {factory: orcs.factory.yaml, count: 3}}}\n");
}

static uint64_t hash_of_playing(sandbox *box) {
    assert_true(trp_scene_load(box->world, sandbox_load(box, "a.scene.yaml", NULL)));
    trp_world_tick(box->world, NULL, 0);
    assert_int_equal(trp_world_counters(box->world).objects, 9);
    return trp_world_hash(box->world);
}

SANDBOX_TEST(a_mended_file_loads_as_if_it_had_never_failed) {
    write_a_game(box);
    uint64_t expected = hash_of_playing(box);
    sandbox_renew(box);
    uint64_t empty = trp_world_hash(box->world);
    sandbox_write(box, "sword.weapon.yaml", "damage: lots");
    assert_contains(sandbox_refusal(box, "a.scene.yaml", NULL), "sword.weapon.yaml:1:9: expected a number");
    assert_contains(box->error.message, "orc.prefab.yaml:1:");
    assert_true(trp_world_hash(box->world) == empty);
    write_a_game(box);
    assert_true(hash_of_playing(box) == expected);
}

SANDBOX_TEST(failing_each_allocation_in_turn_loads_nothing_and_leaks_nothing) {
    write_a_game(box);
    uint64_t expected = hash_of_playing(box);
    for (uint64_t nth = 1;; nth++) {
        sandbox_renew(box);
        box->heap.fail_at = box->heap.allocations + nth;
        bool loaded = trp_load(box->world, "a.scene.yaml", &box->error).id != 0;
        if (!test_heap_failed(&box->heap)) {
            assert_true(loaded && nth > 20);
            break;
        }
        assert_true(loaded || (box->error.status == TRP_ERROR_MEMORY && trp_asset_count(box->world) == 0));
        assert_true(hash_of_playing(box) == expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(every_spelling_of_a_path_gives_one_asset),
        IN_SANDBOX(a_path_is_relative_to_the_file_that_holds_it),
        IN_SANDBOX(files_outside_the_asset_folder_load_too),
        IN_SANDBOX(a_field_can_name_an_asset_that_was_made_in_c),
        IN_SANDBOX(a_prefab_that_contains_or_extends_itself_is_refused),
        IN_SANDBOX(a_field_may_name_its_own_prefab_or_one_that_contains_it),
        IN_SANDBOX(a_chain_of_variants_is_bounded_and_keeps_its_cause),
        IN_SANDBOX(what_a_field_holds_is_checked_at_load),
        IN_SANDBOX(a_record_needs_no_loader),
        IN_SANDBOX(a_loader_of_your_own_takes_the_longest_suffix),
        IN_SANDBOX(what_cannot_be_opened_is_named),
        IN_SANDBOX(a_mended_file_loads_as_if_it_had_never_failed),
        IN_SANDBOX(failing_each_allocation_in_turn_loads_nothing_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
