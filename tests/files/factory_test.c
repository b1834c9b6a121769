// Factories from files.
#include "sandbox.h"

#include <stdio.h>

static const char MONSTER[] = "{components: {Orc: {rage: 2}}, children: [{name: Head, components: {Sample}}]}";

SANDBOX_TEST(a_record_goes_to_the_fields_that_it_is_mapped_to) {
    sandbox_write(box, "monster.prefab.yaml", MONSTER);
    trp_asset factory = sandbox_load(box, "kinds.factory.yaml",
                                     "prefab: monster.prefab.yaml\n"
                                     "fields:\n"
                                     "  damage: Monster.damage\n"
                                     "  speed: [Orc.speed, Head/Sample.bite.seconds]\n"
                                     "  colour: Head/Sample.color\n"
                                     "products:\n"
                                     "  plain:\n"
                                     "  fast: {damage: 10, speed: 4, colour: red}\n");
    trp_object fast = trp_factory_make(box->world, factory, "fast", &(trp_spawn_options){.position = {1, 0, 0}});
    assert_memory_equal(trp_get(box->world, fast, Orc), &((Orc){{10, 4}, 2}), sizeof(Orc));
    const Sample *head = trp_get(box->world, trp_find_child(box->world, fast, "Head"), Sample);
    assert_true(head->bite.seconds == 4 && head->color.r == 255 && head->color.g == 0);
    assert_vec3_near(trp_position(box->world, fast), 1, 0, 0, 0);
    assert_true(trp_get(box->world, trp_factory_make(box->world, factory, "plain", NULL), Monster)->speed == 1);
}

SANDBOX_TEST(prefabs_are_drawn_by_their_weights) {
    enum { DRAWS = 4000 };
    sandbox_write(box, "ammo.prefab.yaml", "tag: ammo");
    sandbox_write(box, "gem.prefab.yaml", "tag: gem");
    sandbox_write(box, "coin.prefab.yaml", "{tag: coin, components: {Sample: {anything: drops.factory.yaml}}}");
    trp_asset factory = sandbox_load(box, "drops.factory.yaml",
                                     "products:\n"
                                     "  ammo: {prefab: ammo.prefab.yaml, weight: 3}\n"
                                     "  gem: {prefab: gem.prefab.yaml, weight: 0}\n"
                                     "  coin: coin.prefab.yaml\n");
    for (int i = 0; i < DRAWS; i++) {
        trp_factory_make_random(box->world, factory, NULL);
    }
    assert_near(trp_find_all_tagged(box->world, "ammo", NULL, 0), 3000, 100);
    assert_near(trp_find_all_tagged(box->world, "coin", NULL, 0), 1000, 100);
    assert_int_equal(trp_find_all_tagged(box->world, "gem", NULL, 0), 0);
}

SANDBOX_TEST(mistakes_in_a_factory_name_their_place) {
    const char *const mistakes[][2] = {
        {"fields: {speed: Monster.sped}\nproducts: {a}", "2:17: Monster has no field 'sped'; did you mean 'speed'?"},
        {"fields: {speed: speed}\nproducts: {a}", "2:17: expected a field such as Health.max"},
        {"fields: {speed: }\nproducts: {a: {speed: 1}}", "2:10: 'speed' goes nowhere"},
        {"fields: {weight: Monster.speed}\nproducts: {a}", "2:10: 'weight' is a key of every product"},
        {"fields: {speed: Monster.speed}\nproducts: {a: {sped: 1}}", "3:16: 'sped' is not one of the factory's "
                                                                     "'fields'; did you mean 'speed'?"},
        {"fields: {hurt: Monster.damage}\nproducts: {a: {hurt: 1}, b: {hurt: -1}}", "3:36: 'damage' must be at least"},
        {"fields: {skill: Rider.skill}\nproducts: {a: {skill: 1}}", "2:17: the prefab for the value on line 3 has no"},
        {"fields: {real: Hed/Sample.real}\nproducts: {a: {real: 1}}", "did you mean 'Head'?"},
        {"products: {a: {weight: -1}}", "2:24: a weight must be at least 0"},
        {"products: {}", "at least one product"},
        {"fields: {}", "the key 'products' is missing"},
    };
    sandbox_write(box, "monster.prefab.yaml", MONSTER);
    for (size_t i = 0; i < TRP_COUNT(mistakes); i++) {
        char text[256];
        snprintf(text, sizeof text, "prefab: monster.prefab.yaml\n%s", mistakes[i][0]);
        assert_contains(sandbox_refusal(box, "bad.factory.yaml", text), mistakes[i][1]);
    }
    assert_contains(sandbox_refusal(box, "bad.factory.yaml", "products: {a}"), "'a' has no 'prefab'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(a_record_goes_to_the_fields_that_it_is_mapped_to),
        IN_SANDBOX(prefabs_are_drawn_by_their_weights),
        IN_SANDBOX(mistakes_in_a_factory_name_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
