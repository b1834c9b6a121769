// What callbacks may do while the world is in the middle of destroying, waking or stopping something.
#include "troupe/routine.h"
#include "world/probe.h"

static const trp_object NONE = {0};
static const trp_event_type horn = {"horn"};

typedef struct Sentry {
    trp_run next;
    bool replaces_itself;
} Sentry;
TRP_DECLARE_COMPONENT(Sentry);

static uint32_t clean_ups;

static void hear(const trp_self *self, const trp_event *event) {
    (void)event;
    note("%s.hears", name_of(self));
}

static void watch(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    TRP_WAIT_EVENT(routine, the_horn, NONE, &horn);
    note("%s.wakes", name_of(self));
    TRP_END(routine);
}

static void stop_the_next(const trp_self *self, trp_routine *routine) {
    (void)routine;
    clean_ups++;
    trp_routine_stop(self->world, ((const Sentry *)self->data)->next);
}

static void replace(const trp_self *self) {
    if (((const Sentry *)self->data)->replaces_itself) {
        trp_component_remove(self);
        trp_add(self->world, self->object, Sentry);
    }
}

TRP_COMPONENT(Sentry,
    .fields = TRP_FIELDS(TRP_FIELD(Sentry, next, .layout = TRP_LAYOUT(trp_run)), TRP_FIELD(Sentry, replaces_itself)),
    .routines = TRP_ROUTINES({"watch", watch, .while_enabled = true, .clean_up = stop_the_next}),
    .listeners = TRP_LISTENERS(TRP_LISTENER(horn, hear, TRP_HEARS_THE_WORLD)),
    .awake = replace);

static void look_around_in_disable(const trp_self *self, const char *callback) {
    if (is_entry(self, callback, "tower.disable")) {
        TRP_EACH (query, world, Sentry) {
            note("query:%s", name_of(&query.first));
        }
        for (trp_batch batch = {0}; trp_batch_next(world, TRP_TYPE(Sentry), &batch);) {
            note("batch:%u", batch.count);
        }
        trp_raise(world, NONE, &horn, NULL);
    }
}

TEST(a_destroyed_tree_is_hidden_from_the_first_disable_on) {
    trp_object tower = make_probe("tower", NONE);
    trp_add(world, trp_create(world, "inside", tower), Sentry);
    trp_add(world, trp_create(world, "outside", NONE), Sentry);
    run_ticks(1);
    journal_take();
    probe_hook = look_around_in_disable;
    trp_destroy(world, tower);
    assert_journal("tower.disable query:outside batch:1 outside.wakes outside.hears");
}

TEST(a_component_that_replaces_itself_as_it_wakes_leaves_the_routines_of_the_new_one_alone) {
    trp_add_with(world, trp_create(world, "relief", NONE), Sentry, .replaces_itself = true);
    run_ticks(1);
    trp_raise(world, NONE, &horn, NULL);
    assert_journal("relief.wakes relief.hears");
}

TEST(a_long_chain_of_clean_ups_is_neither_cut_nor_deep) {
    enum { LINKS = 50000 };
    trp_run first = {0};
    for (int i = 0; i < LINKS; i++) {
        trp_self self = trp_component_add(world, trp_create(world, NULL, NONE), TRP_TYPE(Sentry), &(Sentry){first});
        trp_routines_stop(&self, NULL);
        first = trp_routine_start(&self, watch, NULL);
    }
    clean_ups = 0;
    trp_routine_stop(world, first);
    assert_int_equal(clean_ups, LINKS);
    assert_int_equal(trp_world_counters(world).routines, 0);
}

typedef struct Hydra {
    char unused;
} Hydra;
TRP_DECLARE_COMPONENT(Hydra);

static uint32_t heads_grown;

static void grow_a_head(const trp_self *self) {
    if (trp_alive(world, self->object) && heads_grown++ < TRP_MAX_SEVERAL) {
        trp_add(world, self->object, Hydra);
    }
}

TRP_COMPONENT(Hydra, .several = true, .disable = grow_a_head);

TEST(removing_or_disabling_all_of_a_type_spares_those_that_callbacks_add) {
    trp_object beast = trp_create(world, "beast", NONE);
    trp_add(world, beast, Hydra);
    trp_add(world, beast, Hydra);
    trp_remove(world, beast, Hydra);
    assert_int_equal(heads_grown, 2);
    trp_set_enabled(world, beast, Hydra, false);
    assert_int_equal(heads_grown, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        probe_test(a_destroyed_tree_is_hidden_from_the_first_disable_on),
        probe_test(a_component_that_replaces_itself_as_it_wakes_leaves_the_routines_of_the_new_one_alone),
        probe_test(removing_or_disabling_all_of_a_type_spares_those_that_callbacks_add),
        probe_test(a_long_chain_of_clean_ups_is_neither_cut_nor_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
