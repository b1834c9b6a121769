// Every kind of callback does random things to routines, components, objects and scenes, under the sync test.
#include "support/test.h"
#include "troupe/list.h"
#include "troupe/prefab.h"
#include "troupe/rollback.h"
#include "troupe/routine.h"
#include "troupe/scene.h"

enum { SEEDS = 12, TICKS = 60, PRANKS_PER_TICK = 60, SAVE_INTERVAL = 7 };

typedef struct Imp {
    trp_run run;
    trp_list hoard;
} Imp;
TRP_DECLARE_COMPONENT(Imp);

typedef struct Goblin {
    Imp imp;
} Goblin;
TRP_COMPONENT(Goblin, .extends = TRP_TYPE(Imp), .fields = TRP_FIELDS(TRP_EXTENDS(Goblin, imp, Imp)));

typedef struct Referee {
    uint32_t pranks_left;
    int32_t enabled; // Enables less disables.
    int32_t begun;   // Routines that have begun, less their clean-ups.
} Referee;

static const trp_event_type cackle = {"cackle"};

static void play_a_prank(const trp_self *self);
static Referee *referee_of(const trp_self *self);

static void hear(const trp_self *self, const trp_event *event) {
    (void)event;
    play_a_prank(self);
}

static uint32_t roll(trp_world *world, uint32_t sides) {
    return trp_random_below(trp_world_random(world), sides);
}

// One of those that are alive, or else itself.
static trp_self pick_a_victim(const trp_self *self) {
    trp_self victim = *self;
    uint32_t seen = 1;
    trp_query query = trp_query_of(self->world, TRP_TYPES(Imp));
    for (query.disabled_too = true; trp_query_next(&query);) {
        victim = roll(self->world, ++seen) == 0 ? query.first : victim;
    }
    return roll(self->world, 3) == 0 ? *self : victim;
}

static void scheme(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    referee_of(self)->begun++;
    trp_list_push(self->world, &((Imp *)routine->locals)->hoard, uint32_t);
    play_a_prank(self);
    TRP_WAIT_EVENT_FOR(routine, a_cackle, pick_a_victim(self).object, &cackle, 0.05f);
    play_a_prank(self);
    TRP_WAIT_ROUTINE(routine, a_rival, ((const Imp *)pick_a_victim(self).data)->run);
    play_a_prank(self);
    TRP_END(routine);
}

static void give_up(const trp_self *self, trp_routine *routine) {
    (void)routine;
    referee_of(self)->begun--;
    play_a_prank(self);
}

static void enable(const trp_self *self) {
    referee_of(self)->enabled++;
    play_a_prank(self);
}

static void disable(const trp_self *self) {
    referee_of(self)->enabled--;
    play_a_prank(self);
}

static void destroy(const trp_self *self, trp_ending reason) {
    (void)reason;
    play_a_prank(self);
}

TRP_COMPONENT(Imp,
    .fields = TRP_FIELDS(TRP_FIELD(Imp, run, .layout = TRP_LAYOUT(trp_run)), TRP_LIST_FIELD(Imp, hoard, uint32_t)),
    .routines = TRP_ROUTINES({"scheme", scheme, &Imp_type.layout, .while_enabled = true, .clean_up = give_up}),
    .listeners = TRP_LISTENERS(TRP_LISTENER(cackle, hear, TRP_HEARS_SUBSCRIPTIONS),
                               TRP_LISTENER(cackle, hear, TRP_HEARS_ITS_OBJECT)),
    .several = true, .awake = play_a_prank, .enable = enable, .start = play_a_prank, .update = play_a_prank,
    .disable = disable, .destroy = destroy);

static void allow_pranks(const trp_self *self) {
    ((Referee *)self->data)->pranks_left = PRANKS_PER_TICK;
    if (!trp_find_with(self->world, Imp).index) {
        trp_scene_restart(self->world);
    }
}

TRP_COMPONENT(Referee,
    .fields = TRP_FIELDS(TRP_FIELD(Referee, pranks_left), TRP_FIELD(Referee, enabled), TRP_FIELD(Referee, begun)),
    .singleton = true, .order = -1, .update = allow_pranks);

// It is found by its handle, since it can no longer be searched for while the world closes.
static Referee *referee_of(const trp_self *self) {
    return trp_get(self->world, ((trp_object){1, 1}), Referee);
}

static void play_a_prank(const trp_self *self) {
    trp_world *world = self->world;
    if (referee_of(self)->pranks_left == 0) {
        return;
    }
    referee_of(self)->pranks_left--;
    trp_self victim = pick_a_victim(self);
    Imp *imp = victim.data;
    switch (roll(world, 20)) {
    case 0: trp_destroy(world, victim.object); break;
    case 1: trp_destroy_after(world, victim.object, (float)roll(world, 3) / 20); break;
    case 2: trp_set_active(world, victim.object, roll(world, 4) > 0); break;
    case 3: trp_component_set_enabled(&victim, roll(world, 3) > 0); break;
    case 4: trp_component_remove(&victim); break;
    case 5: trp_remove(world, victim.object, Imp); break;
    case 6: trp_add(world, victim.object, Imp); break;
    case 7: trp_add(world, victim.object, Goblin); break;
    case 8: trp_add(world, trp_create(world, "young", victim.object), Imp); break;
    case 9: trp_clone(world, trp_first_child(world, victim.object).index ? TRP_NO_OBJECT : victim.object, NULL); break;
    case 10: trp_set_parent(world, victim.object, self->object, TRP_KEEP_LOCAL_POSE); break;
    case 11: trp_set_parent(world, victim.object, TRP_NO_OBJECT, TRP_KEEP_LOCAL_POSE); break;
    case 12: imp->run = trp_routine_start(&victim, scheme, imp); break;
    case 13: trp_routine_stop(world, imp->run); break;
    case 14: trp_routines_stop(&victim, NULL); break;
    case 15: trp_subscribe(self, victim.object, hear); break;
    case 16: trp_unsubscribe(self, victim.object, hear); break;
    case 17: trp_list_push(world, &imp->hoard, uint32_t); break;
    case 18: trp_raise(world, victim.object, &cackle, NULL); break;
    default: (void)(roll(world, 20) == 0 && trp_scene_restart(world));
    }
}

// Many pranks are mistakes, and are rightly reported.
static void ignore(void *user, const trp_error *error) {
    (void)user;
    (void)error;
}

static trp_world *make_world(void *seed, trp_error *error) {
    trp_world *world = trp_world_create(&(trp_world_options){.seed = *(uint64_t *)seed, .reporter = {ignore}}, error);
    assert_ok(trp_register(world, TRP_TYPES(Goblin, Referee), error), error);
    trp_object referee = trp_create(world, "referee", TRP_NO_OBJECT);
    trp_add(world, referee, Referee);
    trp_outlive_scenes(world, referee);
    trp_prefab *scene = trp_prefab_create(world);
    for (int i = 0; i < 4; i++) {
        trp_object elder = trp_prefab_add_object(scene, TRP_NO_OBJECT, "elder");
        trp_prefab_edit(scene, elder)->outlives_scene = i == 0;
        trp_prefab_add(scene, elder, Imp);
        trp_prefab_add(scene, trp_prefab_add_object(scene, elder, "child"), Goblin);
    }
    assert_true(trp_scene_load(world, trp_prefab_finish(scene, "den", &trp_scene_kind, error)));
    return world;
}

static void free_world(void *seed, trp_world *world) {
    (void)seed;
    trp_world_destroy(world);
}

static void check_that_all_is_undone(trp_world *world) {
    Referee *referee = trp_singleton(world, Referee);
    referee->pranks_left = 0;
    for (trp_object at = trp_find_with(world, Imp); at.index; at = trp_find_with(world, Imp)) {
        trp_destroy(world, at);
    }
    assert_int_equal(referee->enabled, 0);
    assert_int_equal(referee->begun, 0);
    assert_int_equal(trp_world_counters(world).routines, 0);
}

TEST(whatever_callbacks_do_it_rolls_back_and_saves_and_each_beginning_has_its_end) {
    trp_error error;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        trp_world *world = make_world(&seed, &error);
        trp_sync_test *test =
            trp_sync_test_create(world, &(trp_sync_test_options){make_world, free_world, &seed, SAVE_INTERVAL}, &error);
        for (int tick = 0; tick < TICKS; tick++) {
            assert_ok(trp_sync_test_tick(test, NULL, 0, &error), &error);
        }
        trp_sync_test_destroy(test);
        check_that_all_is_undone(world);
        trp_world_destroy(world);
    }
}

TEST(a_component_that_was_removed_just_before_a_save_is_gone_after_the_load) {
    trp_error error;
    trp_world *world = make_world(&(uint64_t){0}, &error);
    trp_object elder = trp_find(world, "elder");
    trp_remove(world, elder, Imp);
    trp_save save = {0};
    const trp_save_options options = {.game = "imps"};
    assert_ok(trp_save_take(world, &options, &save, &error), &error);
    assert_ok(trp_save_restore(world, &options, save.bytes, save.size, &error), &error);
    assert_null(trp_get(world, elder, Imp));
    trp_save_free(&save);
    trp_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_callbacks_do_it_rolls_back_and_saves_and_each_beginning_has_its_end),
        cmocka_unit_test(a_component_that_was_removed_just_before_a_save_is_gone_after_the_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
