#include "support/stage.h"
#include "troupe/list.h"
#include "troupe/prefab.h"

static const trp_object NONE = {0};

typedef struct Item {
    int32_t count;
    trp_object maker;
} Item;

TRP_STRUCT(Item, .fields = TRP_FIELDS(TRP_FIELD(Item, count), TRP_FIELD(Item, maker)));

typedef struct Bag {
    trp_list items;
    trp_list coins;
} Bag;

TRP_COMPONENT(Bag,
    .fields = TRP_FIELDS(TRP_LIST_FIELD(Bag, items, Item, .layout = TRP_LAYOUT(Item)),
                         TRP_LIST_FIELD(Bag, coins, int32_t)));

static Bag *bag_of(trp_object object) {
    return trp_get(world, object, Bag);
}

static trp_object make_bag(int32_t coins) {
    trp_object object = trp_create(world, "bag", NONE);
    Bag *bag = trp_add(world, object, Bag);
    for (int32_t i = 0; i < coins; i++) {
        *trp_list_push(world, &bag->coins, int32_t) = i;
    }
    return object;
}

TEST(a_list_grows_and_keeps_its_order) {
    Bag *bag = bag_of(make_bag(100000));
    trp_list_remove(world, &bag->coins, int32_t, 0);
    *trp_list_insert(world, &bag->coins, int32_t, 1) = -1;
    const int32_t *coins = trp_list_items(world, &bag->coins, int32_t);
    assert_int_equal(bag->coins.count, 100000);
    assert_true(coins[0] == 1 && coins[1] == -1 && coins[2] == 2 && coins[99999] == 99999);
    trp_list_remove(world, &bag->coins, int32_t, 100000);
    assert_reported("index 100000 is past the end of a list of 100000 items");
}

TEST(a_list_is_snapshotted_and_hashed_by_its_items) {
    trp_object object = make_bag(3);
    uint64_t hash = trp_world_hash(world);
    trp_snapshot snapshot = {0};
    assert_true(trp_world_snapshot(world, &snapshot, NULL));

    trp_list_edit(world, &bag_of(object)->coins, int32_t)[1] = 7;
    assert_int_not_equal(trp_world_hash(world), hash);
    for (int i = 0; i < 100; i++) {
        *trp_list_push(world, &bag_of(object)->coins, int32_t) = i;
    }
    trp_list_splice(world, &bag_of(object)->coins, sizeof(int32_t), 3, 100, 0);
    trp_list_edit(world, &bag_of(object)->coins, int32_t)[1] = 1;
    assert_int_equal(trp_world_hash(world), hash);

    trp_list_clear(world, &bag_of(object)->coins);
    assert_true(trp_world_restore(world, &snapshot, NULL));
    assert_int_equal(trp_list_items(world, &bag_of(object)->coins, int32_t)[2], 2);
    trp_snapshot_free(&snapshot);
}

TEST(each_copy_has_a_list_of_its_own_with_its_own_references) {
    trp_prefab *prefab = trp_prefab_create(world);
    trp_object node = trp_prefab_add_object(prefab, NONE, "chest");
    Bag *template = trp_prefab_add(prefab, node, Bag);
    *trp_list_push(world, &template->items, Item) = (Item){1, node};
    *trp_list_push(world, &template->coins, int32_t) = 5;
    trp_asset chest = trp_prefab_finish(prefab, "chest", &trp_prefab_kind, NULL);

    trp_object first = trp_spawn(world, chest, NULL);
    trp_list_edit(world, &bag_of(first)->coins, int32_t)[0] = 6;
    trp_object clone = trp_clone(world, first, NULL);
    trp_list_edit(world, &bag_of(first)->coins, int32_t)[0] = 7;
    trp_object second = trp_spawn(world, chest, NULL);
    const trp_object objects[] = {second, clone, first};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(trp_list_items(world, &bag_of(objects[i])->coins, int32_t)[0], 5 + i);
        assert_true(trp_same(trp_list_items(world, &bag_of(objects[i])->items, Item)[0].maker, objects[i]));
    }
}

TEST(lists_are_freed_with_their_components) {
    uint64_t bytes = 0;
    for (int round = 0; round < 200; round++) {
        trp_destroy(world, make_bag(2000));
        run_ticks(1);
        bytes = round == 0 ? trp_world_counters(world).bytes : bytes;
    }
    assert_int_equal(trp_world_counters(world).bytes, bytes);
}

TEST(a_push_evaluates_its_list_once) {
    trp_list lists[2] = {0};
    trp_list *next = lists;
    trp_list_push(world, next++, float);
    assert_true(next == lists + 1 && lists[0].count == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_list_grows_and_keeps_its_order),
        stage_test(a_list_is_snapshotted_and_hashed_by_its_items),
        stage_test(each_copy_has_a_list_of_its_own_with_its_own_references),
        stage_test(lists_are_freed_with_their_components),
        stage_test(a_push_evaluates_its_list_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
