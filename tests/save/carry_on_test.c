// A loaded game goes on exactly as it would have.
#include "hive.h"

static trp_error error;

static void check_every_tick_can_be_saved(bool bodies) {
    enum { SAVES = 120, TICKS_AFTER = 40 };
    test_heap heap = {0}, other_heap = {0};
    uint64_t hashes[SAVES + TICKS_AFTER];
    trp_save saves[SAVES] = {0};
    trp_world *world = hive_create(&heap, 1);
    hive_populate(world, bodies);
    for (int tick = 0; tick < SAVES + TICKS_AFTER; tick++) {
        hashes[tick] = trp_world_hash(world);
        assert_ok(tick >= SAVES || trp_save_take(world, &HIVE, &saves[tick], &error), &error);
        assert_true(trp_world_hash(world) == hashes[tick]);
        hive_run(world, 1);
    }
    assert_true(trp_world_counters(world).routines > 5);

    // By turns into a fresh world, and over the game that has been running.
    for (int tick = 0; tick < SAVES; tick++) {
        trp_world *fresh = hive_create(&other_heap, 2);
        trp_world *loaded = tick % 2 ? world : fresh;
        assert_ok(trp_save_restore(loaded, &HIVE, saves[tick].bytes, saves[tick].size, &error), &error);
        assert_true(trp_world_hash(loaded) == hashes[tick]);
        hive_run(loaded, TICKS_AFTER);
        assert_true(trp_world_hash(loaded) == hashes[tick + TICKS_AFTER]);
        assert_string_equal(trp_last_report(loaded)->message, "");
        trp_save_free(&saves[tick]);
        hive_destroy(fresh, &other_heap);
    }
    hive_destroy(world, &heap);
}

TEST(saving_at_any_tick_gives_the_same_game_as_never_stopping) {
    check_every_tick_can_be_saved(false);
}

TEST(bodies_and_contacts_carry_on_too) {
    check_every_tick_can_be_saved(true);
}

static trp_table *only_table(void *owner, uint32_t index) {
    return index == 0 ? owner : NULL;
}

TEST(a_block_of_your_own_is_saved_and_bookmarks_go_stale) {
    test_heap heap = {0}, other_heap = {0};
    trp_world *world = hive_create(&heap, 1);
    trp_world *without = hive_create(&other_heap, 1);
    hive_populate(world, false);
    uint32_t memory = 7;
    trp_table table = trp_table_around("memory", &trp_u32_layout, &memory);
    trp_save save = {0};
    assert_ok(trp_world_add_state(world, (trp_state){"bot", &table, .table = only_table, .unhashed = true}, &error) &&
                  trp_save_take(world, &HIVE, &save, &error),
              &error);
    trp_bookmark hive = trp_bookmark_of(world, trp_find(world, "Hive"));
    memory = 8;

    assert_false(trp_save_restore(without, &HIVE, save.bytes, save.size, &error));
    assert_contains(error.message, "the save has 'memory' in 'bot', and this world has no place for it");
    assert_ok(trp_save_restore(world, &HIVE, save.bytes, save.size, &error), &error);
    assert_int_equal(memory, 7);
    assert_true(trp_bookmark_rolled_back(world, hive));
    trp_save_free(&save);
    hive_destroy(world, &heap);
    hive_destroy(without, &other_heap);
}

TEST(failing_each_allocation_in_turn_harms_neither_the_save_nor_the_world) {
    test_heap heap = {0}, other_heap = {0};
    trp_world *world = hive_create(&heap, 1);
    hive_populate(world, true);
    hive_run(world, 30);
    trp_save save = {.allocator = test_heap_allocator(&heap)};
    for (uint64_t nth = 1; !save.bytes; nth++) {
        heap.fail_at = heap.allocations + nth;
        assert_true(trp_save_take(world, &HIVE, &save, &error) || error.status == TRP_ERROR_MEMORY);
    }
    assert_false(test_heap_failed(&heap));

    for (uint64_t nth = 1, failed = true; failed; nth++) {
        trp_world *other = hive_create(&other_heap, 2);
        hive_populate(other, true);
        hive_run(other, 3);
        uint64_t before = trp_world_hash(other);
        other_heap.fail_at = other_heap.allocations + nth;
        bool loaded = trp_save_restore(other, &HIVE, save.bytes, save.size, &error);
        failed = test_heap_failed(&other_heap);
        other_heap.fail_at = 0;
        assert_true(loaded || (failed && error.status == TRP_ERROR_MEMORY));
        assert_true(trp_world_hash(other) == (loaded ? trp_world_hash(world) : before));
        hive_run(other, 3);
        hive_destroy(other, &other_heap);
    }
    trp_save_free(&save);
    hive_destroy(world, &heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_at_any_tick_gives_the_same_game_as_never_stopping),
        cmocka_unit_test(bodies_and_contacts_carry_on_too),
        cmocka_unit_test(a_block_of_your_own_is_saved_and_bookmarks_go_stale),
        cmocka_unit_test(failing_each_allocation_in_turn_harms_neither_the_save_nor_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
