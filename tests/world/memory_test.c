// Fails each allocation of a busy little game in turn.
#include "support/test.h"
#include "troupe/cue.h"
#include "troupe/list.h"
#include "troupe/prefab.h"
#include "troupe/routine.h"
#include "troupe/scene.h"

static test_heap heap;
static trp_world *world;
static trp_error error;

static const trp_event_type bell = {"bell"};

typedef struct Load {
    trp_list friends;
} Load;

TRP_COMPONENT(Load, .fields = TRP_FIELDS(TRP_LIST_FIELD(Load, friends, trp_object)), .several = true);

typedef struct Worker {
    int32_t heard;
} Worker;

static void hear(const trp_self *self, const trp_event *event) {
    (void)event;
    ((Worker *)self->data)->heard++;
}

static void work(const trp_self *self, trp_routine *routine) {
    TRP_BEGIN(routine);
    trp_subscribe(self, TRP_NO_OBJECT, hear);
    for (;;) {
        TRP_WAIT_EVENT(routine, the_bell, TRP_NO_OBJECT, &bell);
        trp_print(self->world, self->object, "rung");
    }
    TRP_END(routine);
}

TRP_COMPONENT(Worker,
    .fields = TRP_FIELDS(TRP_FIELD(Worker, heard)),
    .needs = TRP_TYPES(Load),
    .listeners = TRP_LISTENERS(TRP_LISTENER(bell, hear, TRP_HEARS_SUBSCRIPTIONS)),
    .routines = TRP_ROUTINES({"work", work, &trp_u64_layout, .while_enabled = true}));

static void record(void *user, const trp_error *reported) {
    (void)user;
    error = error.status == TRP_OK ? *reported : error;
}

// A call that fails must say why, and leave the state as it was.
#define ATTEMPT(succeeded)                                                                                             \
    do {                                                                                                               \
        uint64_t before = trp_world_hash(world);                                                                       \
        if (!(succeeded)) {                                                                                            \
            assert_int_equal(error.status, TRP_ERROR_MEMORY);                                                          \
            assert_int_equal(trp_world_hash(world), before);                                                           \
            return;                                                                                                    \
        }                                                                                                              \
    } while (0)

static trp_asset build(const char *name, const trp_asset_kind *kind, trp_asset nested) {
    trp_prefab *prefab = trp_prefab_create(world);
    trp_object root = trp_prefab_add_object(prefab, TRP_NO_OBJECT, name);
    trp_object child = nested.id ? trp_prefab_nest(prefab, root, nested) : trp_prefab_add_object(prefab, root, "child");
    trp_prefab_add(prefab, child, Worker);
    Load *load = trp_prefab_add(prefab, root, Load);
    if (load && !trp_list_constant(world, &load->friends, &child, 1, sizeof child, &error)) {
        trp_prefab_discard(prefab);
        return TRP_NO_ASSET;
    }
    return trp_prefab_finish(prefab, name, kind, &error);
}

static void play(trp_snapshot *snapshot) {
    trp_asset prefab;
    trp_asset scene;
    trp_object many[40];
    ATTEMPT(trp_layer_define(world, "Crew", &error));
    ATTEMPT((prefab = build("crew", &trp_prefab_kind, TRP_NO_ASSET)).id);
    ATTEMPT((scene = build("yard", &trp_scene_kind, prefab)).id);
    trp_create(world, "from an earlier scene", TRP_NO_OBJECT);
    ATTEMPT(trp_scene_load(world, scene));
    ATTEMPT(trp_spawn_many(world, prefab, TRP_COUNT(many), NULL, many));
    ATTEMPT(trp_add(world, many[0], Worker));
    ATTEMPT(trp_clone(world, many[0], &(trp_spawn_options){.name = "clone", .parent = many[1]}).index);
    for (int i = 0; i < 10; i++) {
        ATTEMPT(trp_list_push(world, &trp_get(world, many[2], Load)->friends, trp_object));
    }
    trp_world_tick(world, NULL, 0);
    ATTEMPT(trp_raise(world, TRP_NO_OBJECT, &bell, NULL));
    ATTEMPT(trp_set_active(world, many[1], false));
    ATTEMPT(trp_remove(world, many[0], Worker));
    ATTEMPT(trp_destroy_after(world, many[3], 0.01f));
    ATTEMPT(trp_world_snapshot(world, snapshot, &error));
    trp_outlive_scenes(world, trp_find(world, "yard"));
    ATTEMPT(trp_scene_restart(world));
    assert_true(trp_world_restore(world, snapshot, NULL));
}

TEST(failing_each_allocation_gives_an_error_no_leak_and_a_world_that_still_ticks) {
    uint64_t fail_at = 0;
    do {
        heap = (test_heap){.fail_at = ++fail_at};
        error.status = TRP_OK;
        trp_snapshot snapshot = {.allocator = test_heap_allocator(&heap)};
        world = trp_world_create(&(trp_world_options){.allocator = snapshot.allocator, .reporter = {record}}, &error);
        if (world) {
            play(&snapshot);
            uint64_t tick = trp_tick_count(world);
            trp_world_tick(world, NULL, 0);
            trp_world_tick(world, NULL, 0);
            assert_int_equal(trp_tick_count(world), tick + 2);
        }
        trp_world_destroy(world);
        trp_snapshot_free(&snapshot);
        assert_int_equal(error.status, test_heap_failed(&heap) ? TRP_ERROR_MEMORY : TRP_OK);
        assert_int_equal(heap.blocks, 0);
        assert_int_equal(heap.bytes, 0);
    } while (test_heap_failed(&heap));
    assert_true(fail_at > 50);
}

TEST(destroying_never_allocates) {
    heap = (test_heap){0};
    world = trp_world_create(&(trp_world_options){.allocator = test_heap_allocator(&heap)}, NULL);
    trp_object many[500];
    assert_true(trp_spawn_many(world, build("crew", &trp_prefab_kind, TRP_NO_ASSET), TRP_COUNT(many), NULL, many));
    trp_world_tick(world, NULL, 0);
    uint64_t allocations = heap.allocations;
    for (size_t i = 0; i < TRP_COUNT(many); i += 2) {
        trp_destroy(world, many[i]);
    }
    trp_world_tick(world, NULL, 0);
    trp_world_destroy(world);
    assert_int_equal(heap.allocations, allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(failing_each_allocation_gives_an_error_no_leak_and_a_world_that_still_ticks),
        cmocka_unit_test(destroying_never_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
