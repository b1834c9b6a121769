// Edits, on a component that has every kind of field.
#include "sandbox.h"

#include <math.h>
#include <string.h>

#define SAMPLE_EDIT(member) ((trp_edit){object, TRP_TYPE(Sample), .offset = offsetof(Sample, member)})
#define OWN_EDIT(member) ((trp_edit){object, .offset = offsetof(trp_object_values, member)})

static trp_object spawn_sample(sandbox *box) {
    trp_edits_allow(box->world, true);
    return sandbox_spawn(box, "a.prefab.yaml", "components: {Sample: {items: [{count: 1}, {count: 2}]}}");
}

static void send(sandbox *box, trp_edit edit, const void *value) {
    trp_input input = {0};
    assert_ok(trp_input_add_edit(box->world, &input, &edit, value, &box->error), &box->error);
    trp_world_tick(box->world, &input, 1);
}

static const char *refusal(sandbox *box, trp_edit edit, const void *value) {
    trp_input input = {0};
    assert_false(trp_input_add_edit(box->world, &input, &edit, value, &box->error));
    assert_int_equal(input.command_count, 0);
    return box->error.message;
}

SANDBOX_TEST(an_edit_sets_one_value_of_a_component_or_its_object) {
    trp_object object = spawn_sample(box);
    trp_object twin = spawn_sample(box);
    char long_name[TRP_MAX_EDIT_TEXT_BYTES + 1] = "";
    memset(long_name, 'n', TRP_MAX_EDIT_TEXT_BYTES);
    trp_edit item = SAMPLE_EDIT(items);
    item.item_offset = sizeof(Item) + offsetof(Item, count);
    send(box, item, &(int32_t){7});
    send(box, SAMPLE_EDIT(slots[1].owner), &twin);
    send(box, SAMPLE_EDIT(turn), &(float){trp_radians(180)});
    send(box, SAMPLE_EDIT(text), "hello");
    send(box, OWN_EDIT(name), long_name);
    send(box, OWN_EDIT(position), &(trp_vec3){1, 2, 3});
    send(box, (trp_edit){object, TRP_TYPE(Sample), .offset = TRP_EDIT_ENABLED}, &(bool){false});

    trp_self component = trp_component_at(box->world, object, TRP_TYPE(Sample), 0);
    const Sample *sample = component.data;
    assert_int_equal(trp_list_items(box->world, &sample->items, Item)[1].count, 7);
    assert_int_equal(trp_list_items(box->world, &trp_get(box->world, twin, Sample)->items, Item)[1].count, 2);
    assert_true(trp_same(sample->slots[1].owner, twin) && sample->turn == trp_radians(180));
    assert_string_equal(sample->text, "hello");
    assert_string_equal(trp_object_name(box->world, object), long_name);
    assert_vec3_near(trp_position(box->world, object), 1, 2, 3, 0);
    assert_false(trp_component_enabled(&component));
    assert_string_equal(box->reports, "");
}

SANDBOX_TEST(a_value_that_the_field_does_not_allow_is_refused) {
    trp_object object = spawn_sample(box);
    assert_contains(refusal(box, SAMPLE_EDIT(share), &(float){0.8f}), "outside the range of 'share'");
    assert_contains(refusal(box, SAMPLE_EDIT(real), &(float){NAN}), "outside the range");
    assert_contains(refusal(box, SAMPLE_EDIT(gait), &(Gait){RUN + 1}), "outside the range");
    assert_contains(refusal(box, SAMPLE_EDIT(text), "sixteen letters!"), "at most 15 bytes");
    assert_contains(refusal(box, SAMPLE_EDIT(victim), &object), "with a Monster");
    assert_contains(refusal(box, SAMPLE_EDIT(weapon), &(trp_asset){1}), "a loaded weapon");
    assert_contains(refusal(box, SAMPLE_EDIT(secret), &(int32_t){1}), "no value there");
    assert_contains(refusal(box, SAMPLE_EDIT(bite.ready_at), &(trp_time){1}), "no value there");
    assert_contains(refusal(box, SAMPLE_EDIT(numbers), &(float){1}), "no value there");
}

SANDBOX_TEST(a_world_refuses_edits_until_they_are_allowed) {
    trp_object object = sandbox_spawn(box, "a.prefab.yaml", "components: {Sample: {}}");
    uint64_t fingerprint = trp_world_fingerprint(box->world);
    send(box, SAMPLE_EDIT(whole), &(int32_t){5});
    assert_contains(box->reports, "player 0's edit was refused: this world does not allow edits");
    assert_int_equal(trp_get(box->world, object, Sample)->whole, 0);
    trp_edits_allow(box->world, true);
    assert_true(fingerprint == trp_world_fingerprint(box->world));
}

SANDBOX_TEST(a_damaged_edit_never_puts_a_bad_value_in_the_state) {
    trp_object object = spawn_sample(box);
    trp_input sound = {0};
    assert_true(trp_input_add_edit(box->world, &sound, &SAMPLE_EDIT(share), &(float){0.5f}, NULL));
    trp_random random = trp_random_seeded(8);
    for (int round = 0; round < 20000; round++) {
        trp_input input = sound;
        unsigned char *bytes = (unsigned char *)input.commands[0].data;
        for (int i = 0; i < 3; i++) {
            bytes[trp_random_below(&random, TRP_MAX_COMMAND_BYTES)] = (unsigned char)trp_random_below(&random, 256);
        }
        trp_world_tick(box->world, &input, 1);
    }
    const Sample *sample = trp_get(box->world, object, Sample);
    assert_true(sample->share >= 0.1f && sample->share <= 0.7f && sample->gait <= RUN && sample->secret == 0);
    assert_true(sample->items.count == 2 && sample->text[sizeof sample->text - 1] == '\0');
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(an_edit_sets_one_value_of_a_component_or_its_object),
        IN_SANDBOX(a_value_that_the_field_does_not_allow_is_refused),
        IN_SANDBOX(a_world_refuses_edits_until_they_are_allowed),
        IN_SANDBOX(a_damaged_edit_never_puts_a_bad_value_in_the_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
