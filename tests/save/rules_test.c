// Saves from before a type's `needs`, `several`, `singleton` or base changed.
#include "support/stage.h"
#include "troupe/troupe.h"

static const trp_save_options GAME = {"game"};

static trp_save save;
static trp_error error;

typedef struct Part {
    int32_t size;
} Part, Heart, Hero, Heroes, HeartyHero, OnlyHero, OnlyHeart, LonelyHero;

typedef struct HeartHero {
    Heart heart;
} HeartHero;

static void say_awake(const trp_self *self) {
    note("%s wakes with %d", self->type->name, ((const Part *)self->data)->size);
}

static void say_update(const trp_self *self) {
    note("%s", self->type->name);
}

#define PART .fields = TRP_FIELDS(TRP_FIELD(Part, size))
static TRP_COMPONENT(Heart, PART, .defaults = &(const Heart){7}, .awake = say_awake, .update = say_update);
static TRP_COMPONENT(OnlyHeart, PART, .singleton = true);
static TRP_COMPONENT(Hero, PART);
static TRP_NAMED_COMPONENT(Heroes, "Hero", PART, .several = true);
static TRP_NAMED_COMPONENT(OnlyHero, "Hero", PART, .singleton = true);
static TRP_NAMED_COMPONENT(HeartyHero, "Hero", PART, .needs = TRP_TYPES(Heart), .awake = say_awake);
static TRP_NAMED_COMPONENT(LonelyHero, "Hero", PART, .needs = TRP_TYPES(OnlyHeart));
static TRP_NAMED_COMPONENT(HeartHero, "Hero",
    .extends = TRP_TYPE(Heart),
    .fields = TRP_FIELDS(TRP_EXTENDS(HeartHero, heart, Heart)));

static trp_object make(const char *name, const trp_type *type) {
    trp_object object = trp_create(world, name, TRP_NO_OBJECT);
    trp_component_add(world, object, type, NULL);
    return object;
}

// Saves the stage's world, and opens a new one that has these types.
static void reopen_with(const trp_type *const *types) {
    trp_save_free(&save);
    assert_ok(trp_save_take(world, &GAME, &save, &error), &error);
    assert_int_equal(stage_close(NULL) + stage_open(NULL), 0);
    assert_ok(trp_register(world, types, &error), &error);
}

static bool load(void) {
    return trp_save_restore(world, &GAME, save.bytes, save.size, &error);
}

static void assert_refused(const char *cause) {
    uint64_t before = trp_world_hash(world);
    assert_false(load());
    assert_contains(error.message, cause);
    assert_int_equal(error.status, TRP_ERROR_INPUT);
    assert_true(trp_world_hash(world) == before);
}

TEST(a_new_need_is_added_and_woken_where_it_is_missing) {
    trp_object bare = make("bare", TRP_TYPE(Hero));
    trp_object asleep = make("asleep", TRP_TYPE(Hero));
    trp_object whole = make("whole", TRP_TYPE(Hero));
    trp_set_active(world, asleep, false);
    trp_add_with(world, whole, Heart, 1);
    reopen_with(TRP_TYPES(HeartyHero));
    assert_ok(load(), &error);
    assert_reported("now need a Heart get one with its defaults");
    run_ticks(1);
    assert_journal("Heart wakes with 7 Heart Heart");
    assert_int_equal(trp_get(world, bare, Heart)->size, 7);
    assert_int_equal(trp_get(world, asleep, Heart)->size, 7);
    assert_int_equal(trp_get(world, whole, Heart)->size, 1);
}

TEST(a_new_need_is_added_everywhere_or_nowhere_when_memory_runs_out) {
    trp_object last = TRP_NO_OBJECT;
    for (int i = 0; i < 20; i++) {
        last = make(NULL, TRP_TYPE(Hero));
    }
    reopen_with(TRP_TYPES(HeartyHero));
    uint64_t before = trp_world_hash(world);
    for (uint64_t nth = 1;; nth++) {
        assert_int_equal(stage_close(NULL) + stage_open(NULL), 0);
        assert_ok(trp_register(world, TRP_TYPES(HeartyHero), &error), &error);
        world_heap.fail_at = world_heap.allocations + nth;
        if (load()) {
            break;
        }
        assert_int_equal(error.status, TRP_ERROR_MEMORY);
        assert_true(trp_world_hash(world) == before);
        assert_journal("");
    }
    assert_reported("now need a Heart");
    assert_non_null(trp_get(world, last, Heart));
}

TEST(a_need_that_cannot_be_met_is_refused) {
    make("first", TRP_TYPE(Hero));
    make("second", TRP_TYPE(Hero));
    reopen_with(TRP_TYPES(LonelyHero));
    assert_refused("the save's object 'second': cannot add what its components now need: OnlyHeart is a singleton");
}

TEST(a_new_singleton_loads_only_if_one_lives) {
    make(NULL, TRP_TYPE(Hero));
    trp_destroy(world, make(NULL, TRP_TYPE(Hero)));
    reopen_with(TRP_TYPES(OnlyHero));
    assert_ok(load(), &error);

    reopen_with(TRP_TYPES(Hero));
    make(NULL, TRP_TYPE(Hero));
    make(NULL, TRP_TYPE(Hero));
    reopen_with(TRP_TYPES(OnlyHero));
    assert_refused("Hero is a singleton, but the save has 2");
}

TEST(a_type_that_allowed_several_loads_only_if_no_object_has_had_them) {
    trp_object single = make(NULL, TRP_TYPE(Heroes));
    reopen_with(TRP_TYPES(Hero));
    assert_ok(load(), &error);
    assert_non_null(trp_get(world, single, Hero));

    reopen_with(TRP_TYPES(Heroes));
    trp_add(world, make(NULL, TRP_TYPE(Heroes)), Heroes);
    reopen_with(TRP_TYPES(Hero));
    assert_refused("several of Hero, and can now have only one");
}

TEST(two_types_that_have_become_kin_cannot_share_an_object) {
    make(NULL, TRP_TYPE(Hero));
    trp_add(world, make("both", TRP_TYPE(Hero)), Heart);
    reopen_with(TRP_TYPES(HeartHero));
    assert_refused("the save's object 'both': it cannot have both");
}

static int free_save(void **state) {
    (void)state;
    trp_save_free(&save);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_new_need_is_added_and_woken_where_it_is_missing),
        stage_test(a_new_need_is_added_everywhere_or_nowhere_when_memory_runs_out),
        stage_test(a_need_that_cannot_be_met_is_refused),
        stage_test(a_new_singleton_loads_only_if_one_lives),
        stage_test(a_type_that_allowed_several_loads_only_if_no_object_has_had_them),
        stage_test(two_types_that_have_become_kin_cannot_share_an_object),
    };
    return cmocka_run_group_tests(tests, NULL, free_save);
}
