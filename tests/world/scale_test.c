// Ordinary code on very many objects. Each of these would take minutes if its time grew with the square of their
// number.
#include "support/stage.h"
#include "troupe/prefab.h"
#include "troupe/routine.h"
#include "troupe/scene.h"

enum { MANY = 100000 };

static const trp_object NONE = {0};

TEST(a_parent_is_emptied_by_destroying_its_first_child_again_and_again) {
    trp_object parent = trp_create(world, "parent", NONE);
    for (int i = 0; i < MANY; i++) {
        trp_create(world, NULL, parent);
    }
    for (trp_object child; (child = trp_first_child(world, parent)).index;) {
        trp_destroy(world, child);
    }
    assert_int_equal(trp_world_counters(world).objects, 1);
    trp_object first = trp_create(world, NULL, parent);
    assert_true(trp_same(trp_first_child(world, parent), first));
    run_ticks(1);
    trp_destroy(world, trp_create(world, NULL, parent));
    assert_true(trp_same(trp_first_child(world, parent), first));
}

TEST(a_scene_with_many_survivors_restarts) {
    trp_prefab *scene = trp_prefab_create(world);
    trp_object forest = trp_prefab_add_object(scene, NONE, "forest");
    trp_prefab_edit(scene, forest)->outlives_scene = true;
    for (int i = 0; i < MANY; i++) {
        trp_prefab_edit(scene, trp_prefab_add_object(scene, NONE, "rock"))->outlives_scene = true;
        trp_prefab_add_object(scene, forest, i < MANY / 2 ? "oak" : "pine");
    }
    trp_scene_load(world, trp_prefab_finish(scene, "wilds", &trp_scene_kind, NULL));
    assert_true(trp_scene_restart(world));
    assert_int_equal(trp_world_counters(world).objects, 2 * MANY + 1);
}

typedef struct Counter {
    uint32_t served;
} Counter;

static void stand_in_line(const trp_self *self, trp_routine *routine) {
    const trp_run *ahead = routine->locals;
    TRP_BEGIN(routine);
    if (ahead->index) {
        TRP_WAIT_ROUTINE(routine, the_one_ahead, *ahead);
    } else {
        TRP_WAIT_TICK(routine, opening_time);
    }
    ((Counter *)self->data)->served++;
    TRP_END(routine);
}

TRP_COMPONENT(Counter,
    .fields = TRP_FIELDS(TRP_FIELD(Counter, served)),
    .routines = TRP_ROUTINES({"stand_in_line", stand_in_line, TRP_LAYOUT(trp_run)}));

TEST(many_routines_on_one_object_each_wait_for_the_one_before) {
    trp_self self = trp_component_add(world, trp_create(world, "shop", NONE), TRP_TYPE(Counter), NULL);
    trp_run last = {0};
    for (int i = 0; i < MANY; i++) {
        last = trp_routine_start(&self, stand_in_line, &last);
    }
    run_ticks(1);
    assert_int_equal(trp_get(world, self.object, Counter)->served, MANY);
}

TEST(asking_for_a_delayed_destroy_on_every_tick_takes_no_more_memory) {
    trp_object corpse = trp_create(world, "corpse", NONE);
    trp_destroy_after(world, corpse, __builtin_inff());
    uint64_t allocations = world_heap.allocations;
    while (trp_alive(world, corpse)) {
        trp_destroy_after(world, corpse, 60);
        run_ticks(1);
    }
    assert_int_equal(trp_tick_count(world), 3600);
    assert_int_equal(world_heap.allocations, allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(asking_for_a_delayed_destroy_on_every_tick_takes_no_more_memory),
        stage_test(a_parent_is_emptied_by_destroying_its_first_child_again_and_again),
        stage_test(a_scene_with_many_survivors_restarts),
        stage_test(many_routines_on_one_object_each_wait_for_the_one_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
