// Snapshots, hashes, loading, and running out of memory.
#include "site.h"

enum { SIDE = 24, EDITS = 6 };

// A mesh whose memory is counted, and its level.
typedef struct yard {
    test_heap heap;
    trp_bake_options options;
    test_level level;
    site place;
    trp_state state;
    trp_navobstacle gate;
} yard;

static void yard_open(yard *home) {
    *home = (yard){.options = trp_bake_defaults(), .level = level_boxes(SIDE, 4, 1)};
    home->options.tile_cells = 32;
    home->options.allocator = test_heap_allocator(&home->heap);
    trp_error error;
    home->place = site_of(trp_navmesh_bake(level_triangles(&home->level), &home->options, &error), &error);
    home->state = trp_navmesh_state(home->place.navmesh);
    home->options.allocator = (trp_allocator){0};
    level_add_box(&home->level, (test_box){{5, 1.5f, 18}, {2, 3, 2}, 0});
}

static void yard_close(yard *home) {
    level_free(&home->level);
    site_free(&home->place);
    assert_int_equal(home->heap.blocks, 0);
    assert_int_equal(home->heap.bytes, 0);
}

// One of each kind of change.
static bool edit(yard *home, int step, trp_error *error) {
    trp_navmesh *navmesh = home->place.navmesh;
    switch (step) {
    case 0:
        return trp_navmesh_add_obstacle(navmesh, (trp_navshape){{12, 1, 12}, {1, 2, 30}, .yaw = 0.2f}, &home->gate,
                                        error);
    case 1: return trp_navmesh_add_link(navmesh, &(trp_navlink_options){AT(2, 2), AT(22, 22), .reach = 5}, NULL, error);
    case 2:
        return trp_navmesh_rebake(navmesh, level_triangles(&home->level), (trp_bounds){{4, 0, 17}, {6, 3, 19}},
                                  &home->options, error);
    case 3: return trp_navmesh_move_obstacle(navmesh, home->gate, (trp_navshape){{14, 1, 12}, {9, 2, 1}}, error);
    case 4: return trp_navmesh_set_area_cost(navmesh, 0, 2, error);
    default: return trp_navmesh_remove_obstacle(navmesh, home->gate, error);
    }
}

TEST(a_restore_undoes_any_change_and_allocates_nothing) {
    yard home;
    yard_open(&home);
    trp_snapshot snapshots[EDITS + 1] = {0};
    uint64_t hashes[EDITS + 1];
    uint64_t fingerprints[EDITS + 1];
    for (int i = 0; i <= EDITS; i++) {
        assert_true(i == 0 || edit(&home, i - 1, NULL));
        assert_true(trp_snapshot_take(&snapshots[i], &home.state, 1, NULL));
        fingerprints[i] = site_fingerprint(&home.place);
        hashes[i] = trp_state_hash(&home.state, 1);
        assert_true(i == 0 || hashes[i] != hashes[i - 1]);
    }
    for (int i = 0; i < (EDITS + 1) * (EDITS + 1) * 2; i++) {
        int chosen = i % 2 ? i / 2 % (EDITS + 1) : i / 2 / (EDITS + 1);
        uint64_t allocations = home.heap.allocations;
        assert_true(trp_snapshot_restore(&snapshots[chosen], &home.state, 1, NULL));
        assert_int_equal(home.heap.allocations, allocations);
        assert_true(trp_state_hash(&home.state, 1) == hashes[chosen]);
        assert_true(site_fingerprint(&home.place) == fingerprints[chosen]);
    }
    assert_true(trp_snapshot_restore(&snapshots[0], &home.state, 1, NULL));
    for (int i = 0; i <= EDITS; i++) {
        assert_true(i == 0 || edit(&home, i - 1, NULL));
        assert_true(trp_state_hash(&home.state, 1) == hashes[i]);
        trp_snapshot_free(&snapshots[i]);
    }
    yard_close(&home);
}

TEST(loaded_tables_give_the_same_polygons_and_paths) {
    yard home;
    yard_open(&home);
    for (int i = 0; i < EDITS; i++) {
        yard other;
        yard_open(&other);
        trp_error error;
        assert_true(edit(&home, i, NULL));
        assert_ok(load_tables(&other.state, &home.state, &error), &error);
        assert_true(trp_state_hash(&other.state, 1) == trp_state_hash(&home.state, 1));
        assert_true(site_fingerprint(&other.place) == site_fingerprint(&home.place));
        yard_close(&other);
    }
    yard_close(&home);
}

TEST(the_obstacles_of_another_mesh_are_refused_on_loading) {
    yard home;
    yard_open(&home);
    assert_true(edit(&home, 0, NULL));
    site other = site_open(SIDE);
    trp_state other_state = trp_navmesh_state(other.navmesh);
    trp_error error;
    assert_false(load_tables(&other_state, &home.state, &error));
    assert_contains(error.message, "do not fit this navmesh");
    assert_int_equal(site_path(&other, AT(1, 1), AT(20, 20), NULL).point_count, 2);
    site_free(&other);
    yard_close(&home);
}

TEST(a_change_that_runs_out_of_memory_changes_nothing) {
    yard home;
    yard_open(&home);
    for (int step = 0; step < EDITS; step++) {
        uint64_t hash = trp_state_hash(&home.state, 1);
        uint64_t fingerprint = site_fingerprint(&home.place);
        for (uint64_t spared = 0;; spared++) {
            trp_error error;
            home.heap.fail_at = home.heap.allocations + 1 + spared;
            bool done = edit(&home, step, &error);
            home.heap.fail_at = 0;
            if (done) {
                break;
            }
            assert_int_equal(error.status, TRP_ERROR_MEMORY);
            assert_true(trp_state_hash(&home.state, 1) == hash && site_fingerprint(&home.place) == fingerprint);
        }
    }
    yard_close(&home);
}

static bool import_and_ask(const trp_allocator *allocator) {
    trp_navmesh *navmesh = navmesh_drawn(".....#.\n.#1#.#.\n..1..#.\n", allocator, NULL);
    trp_navquery *query = navmesh ? trp_navquery_create(navmesh, NULL) : NULL;
    trp_navpoint point = {AT(0.5f, 0.5f)};
    trp_path path;
    trp_navhit hit;
    bool cut;
    bool done = query && trp_navmesh_add_obstacle(navmesh, (trp_navshape){AT(2, 0), {0.5f, 1, 0.5f}}, NULL, NULL) &&
                trp_navmesh_add_link(navmesh, &(trp_navlink_options){AT(4.5f, 1), AT(6.5f, 1)}, NULL, NULL) &&
                trp_navquery_path(query, point.position, AT(4.5f, 2.5f), NULL, &path) &&
                trp_navquery_path(query, point.position, AT(6.5f, 2.5f),
                                  &(trp_path_options){.follow_ground = true, .excluded_areas = 2}, &path) &&
                trp_navquery_nearest_wall(query, point, 5, &hit) &&
                trp_navquery_would_cut(query, (trp_navshape){AT(3, 0), {1, 1, 1}}, point, point, &cut, NULL);
    assert_true(!done || path.status == TRP_PATH_COMPLETE);
    trp_navquery_destroy(query);
    trp_navmesh_destroy(navmesh);
    return done;
}

TEST(any_allocation_may_fail_without_a_leak) {
    for (uint64_t fail_at = 1;; fail_at++) {
        test_heap heap = {.fail_at = fail_at};
        trp_allocator allocator = test_heap_allocator(&heap);
        bool done = import_and_ask(&allocator);
        assert_int_equal(heap.blocks, 0);
        assert_int_equal(done, !test_heap_failed(&heap));
        if (done) {
            break;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restore_undoes_any_change_and_allocates_nothing),
        cmocka_unit_test(loaded_tables_give_the_same_polygons_and_paths),
        cmocka_unit_test(the_obstacles_of_another_mesh_are_refused_on_loading),
        cmocka_unit_test(a_change_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
