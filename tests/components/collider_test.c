// Queries, changing a Collider while it runs, the scenery mesh, state and running out of memory.
#include "collider_props.h"
#include "support/levels.h"

#include <math.h>

static const trp_vec3 HERE = {0};
static const trp_vec3 AWAY = {-50, 0, 0};
static const trp_ray ALONG_X = {{-10, 0, 0}, {2, 0, 0}, 100};

// Infinite for a miss.
static float distance_along_x(void) {
    trp_cast_hit hit;
    return trp_raycast(world, ALONG_X, NULL, &hit) ? hit.distance : INFINITY;
}

TEST(a_world_with_no_colliders_finds_nothing) {
    assert_false(trp_raycast(world, ALONG_X, NULL, NULL));
    assert_int_equal(trp_overlap_sphere(world, HERE, 1, NULL, NULL, 0), 0);
}

TEST(queries_see_the_latest_pose_of_an_object_and_its_parents) {
    trp_object parent = trp_create(world, "parent", TRP_NO_OBJECT);
    trp_object crate = trp_create(world, "crate", parent);
    trp_add(world, crate, trp_collider);
    assert_near(distance_along_x(), 9.5, 1e-6);
    trp_set_position(world, parent, (trp_vec3){2, 0, 0});
    assert_near(distance_along_x(), 11.5, 1e-6);
    trp_rotate(world, parent, TRP_UP, TRP_PI / 4, TRP_OWN_AXES);
    trp_set_scale(world, parent, (trp_vec3){2, 2, 2});
    assert_near(distance_along_x(), 12 - sqrt(2), 1e-5);
    trp_destroy(world, parent);
    assert_true(isinf(distance_along_x()));
}

TEST(results_come_in_a_fixed_order_and_say_how_many_did_not_fit) {
    trp_object balls[5];
    for (int i = 0; i < 5; i++) {
        balls[i] = make_ball("ball", (trp_vec3){i < 2 ? 3 : (float)-i, 0, 0});
    }
    trp_object found[3];
    assert_int_equal(trp_overlap_sphere(world, HERE, 5, NULL, found, 3), 5);
    assert_memory_equal(found, balls, sizeof found);

    trp_cast_hit hits[4];
    assert_int_equal(trp_raycast_all(world, ALONG_X, NULL, hits, 4), 5);
    const int nearest_first[] = {4, 3, 2, 0};
    for (int i = 0; i < 4; i++) {
        assert_true(trp_same(hits[i].object, balls[nearest_first[i]]));
    }
}

TEST(a_layer_and_a_set_of_layers_are_different_types) {
    assert_int_equal(_Generic((trp_filter){0}.layers, trp_layers : 1, trp_layer : 2), 1);
}

TEST(a_filter_picks_layers_and_triggers_and_ignores_a_whole_tree) {
    trp_object self = make_ball("self", (trp_vec3){-10, 0, 0});
    trp_set_parent(world, make_ball("gun", (trp_vec3){-9, 0, 0}), self, TRP_KEEP_WORLD_POSE);
    make_zone("zone", (trp_vec3){-5, 0, 0});
    make_ball("near", HERE);
    trp_set_layer(world, make_ball("far", (trp_vec3){5, 0, 0}), (trp_layer){4});
    const trp_filter filters[] = {
        {.triggers = true}, {.ignore = self, .triggers = true}, {.ignore = self}, {trp_layers_only((trp_layer){4})}};
    for (size_t i = 0; i < TRP_COUNT(filters); i++) {
        trp_cast_hit hit;
        assert_true(trp_raycast(world, ALONG_X, &filters[i], &hit));
        note("%s@%g", trp_object_name(world, hit.object), hit.distance);
    }
    assert_journal("self@0 zone@4 near@9.5 far@14.5");
}

TEST(sphere_and_capsule_casts_give_the_distance_point_and_normal) {
    make_box("beam", (trp_vec3){0, 1.5f, 0}, (trp_vec3){2, 1, 2});
    trp_cast_hit hit;
    assert_false(trp_sphere_cast(world, ALONG_X, 0.9f, NULL, &hit));
    assert_true(trp_sphere_cast(world, ALONG_X, 1.25f, NULL, &hit));
    assert_near(hit.distance, 9 - 0.75, 1e-5);
    assert_vec3_near(hit.point, -1, 1, 0, 1e-5);
    assert_vec3_near(hit.normal, -0.6f, -0.8f, 0, 1e-5);
    assert_true(trp_capsule_cast(world, ALONG_X, 0.25f, 3, NULL, &hit));
    assert_near(hit.distance, 8.75, 1e-5);
    assert_vec3_near(hit.normal, -1, 0, 0, 1e-6);
}

TEST(a_query_with_impossible_numbers_is_reported) {
    make_ball("ball", HERE);
    assert_false(trp_raycast(world, (trp_ray){HERE, HERE, 1}, NULL, NULL));
    assert_reported("the direction is zero");
    assert_false(trp_raycast(world, (trp_ray){{NAN, 0, 0}, TRP_UP, 1}, NULL, NULL));
    assert_reported("NaN");
    assert_int_equal(trp_overlap_sphere(world, HERE, -1, NULL, NULL, 0), 0);
    assert_reported("radius must be from 0 to 1e12, not -1");
    assert_true(trp_raycast(world, (trp_ray){{0, -1e6f, 0}, TRP_UP, INFINITY}, NULL, NULL));
    assert_int_equal(trp_overlap_sphere(world, HERE, INFINITY, NULL, NULL, 0), 1);
}

TEST(writing_to_a_collider_is_seen_by_the_next_query) {
    trp_object ball = make_ball("ball", HERE);
    run_ticks(2);
    trp_get(world, ball, trp_collider)->radius = 2;
    assert_near(distance_along_x(), 8, 1e-6);
    TRP_EACH (query, world, trp_collider) {
        ((trp_collider *)query.data[0])->center.x = 1;
    }
    assert_near(distance_along_x(), 9, 1e-6);
    for (trp_batch batch = {0}; trp_batch_next(world, TRP_TYPE(trp_collider), &batch);) {
        ((trp_collider *)batch.data)->trigger = true;
    }
    assert_true(isinf(distance_along_x()));
}

TEST(a_write_after_a_query_is_seen_by_the_tick_and_a_changed_collider_keeps_its_contacts) {
    trp_object zone = make_zone("zone", HERE);
    make_ball("near", HERE);
    make_ball("far", (trp_vec3){4, 0, 0});
    run_ticks(2);
    trp_collider *collider = trp_get(world, zone, trp_collider);
    distance_along_x();
    collider->size.x = 8;
    run_ticks(2);
    trp_set_scale(world, zone, (trp_vec3){0.5f, 1, 1});
    run_ticks(1);
    assert_journal("zone+near zone+far zone-far");
}

TEST(an_impossible_collider_is_reported_once_and_left_out_until_it_is_mended) {
    make_zone("zone", HERE);
    trp_object ball = make_ball("ball", HERE);
    run_ticks(1);
    trp_get(world, ball, trp_collider)->radius = -2;
    uint64_t hash = trp_world_hash(world);
    distance_along_x();
    assert_int_equal(trp_world_hash(world), hash);
    run_ticks(3);
    assert_reported("ball: its Collider is left out: a sphere's radius must be from 0 to 1e12, not -2");
    assert_true(isinf(distance_along_x()));
    trp_get(world, ball, trp_collider)->shape = TRP_MESH;
    run_ticks(1);
    assert_reported("does not name one that is loaded");
    trp_get(world, ball, trp_collider)->shape = TRP_BOX;
    run_ticks(1);
    assert_journal("zone+ball zone-ball:disabled zone+ball");
}

static double volume_of(trp_triangles triangles) {
    double volume = 0;
    for (const uint32_t *at = triangles.indices; at < triangles.indices + 3 * triangles.triangle_count; at += 3) {
        const trp_vec3 *corners = triangles.vertices;
        volume += trp_vec3_dot(corners[at[0]], trp_vec3_cross(corners[at[1]], corners[at[2]])) / 6;
    }
    return volume;
}

// The volume comes out right only if the surface is closed and faces outwards.
static void assert_scenery_volume(double expected, double tolerance) {
    trp_mesh mesh;
    trp_error error;
    assert_ok(trp_scenery_mesh(world, &mesh, &error), &error);
    assert_near(volume_of(mesh.triangles), expected, tolerance);
    trp_mesh_free(&mesh);
}

TEST(the_scenery_mesh_holds_the_enabled_solid_scenery_facing_outwards) {
    assert_scenery_volume(0, 0);
    make_ball("not scenery", HERE);
    trp_get(world, make_zone("trigger", AWAY), trp_collider)->scenery = true;
    trp_object box =
        make_solid("box", (trp_vec3){3, 0, 0}, (trp_collider){TRP_BOX, .size = {1, 2, 3}, .scenery = true});
    trp_rotate(world, box, TRP_FORWARD, 1, TRP_OWN_AXES);
    assert_scenery_volume(6, 1e-4);

    test_level cube = {0};
    level_add_box(&cube, (test_box){.size = {1, 1, 1}});
    trp_set_scale(world, make_level("mirrored", level_triangles(&cube)), (trp_vec3){-2, 1, 1});
    level_free(&cube);
    trp_set_active(world, box, false);
    assert_scenery_volume(2, 1e-4);
    make_solid("pillar", HERE, (trp_collider){TRP_CAPSULE, .radius = 1, .height = 5, .scenery = true});
    assert_scenery_volume(2 + (3 + 4.0 / 3) * TRP_PI - 0.5, 0.5);
}

static void count_line(void *user, trp_vec3 from, trp_vec3 to, trp_color color) {
    (void)color;
    *(float *)user += trp_vec3_distance(from, to);
}

TEST(debug_lines_outline_each_collider) {
    make_box("box", HERE, (trp_vec3){1, 2, 3});
    float total = 0;
    trp_world_draw_lines(world, &(trp_lines){count_line, &total});
    assert_near(total, 4 * (1 + 2 + 3), 1e-5);
}

static void build_playground(void) {
    test_level level = level_boxes(20, 6, 1);
    make_level("level", level_triangles(&level));
    level_free(&level);
    trp_random random = {0};
    for (int i = 0; i < 12; i++) {
        trp_vec3 spot = trp_vec3_along((trp_vec3){10, 4, 10}, trp_random_in_disc(&random), 4);
        trp_object made = i % 3 ? make_walker(spot) : make_zone("zone", trp_vec3_flat(spot));
        trp_body *body = trp_get(world, made, trp_body);
        if (body) {
            body->velocity = trp_vec3_scale(trp_random_in_disc(&random), 4);
        }
    }
}

static uint64_t play(int ticks, bool queried) {
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(1);
        trp_object object = trp_find(world, "walker");
        trp_set_active(world, object, trp_tick_count(world) % 7 != 0);
        trp_get(world, trp_find(world, "zone"), trp_collider)->size.x = 1 + (float)(trp_tick_count(world) % 9);
        uint64_t hash = trp_world_hash(world);
        for (int i = 0; queried && i < 50; i++) {
            trp_overlap_sphere(world, (trp_vec3){10, 0, 10}, 8, NULL, NULL, 0);
        }
        assert_int_equal(trp_world_hash(world), hash);
    }
    return trp_world_hash(world);
}

TEST(queries_never_change_the_hash_and_a_restored_world_runs_the_same) {
    build_playground();
    play(49, false);
    trp_snapshot snapshot = {0};
    assert_true(trp_world_snapshot(world, &snapshot, NULL));
    journal_take();
    uint64_t hash = play(60, false);
    uint64_t heard = trp_name_of(journal_take()).id;
    uint64_t allocations = world_heap.allocations;
    assert_true(trp_world_restore(world, &snapshot, NULL));
    assert_int_equal(play(60, true), hash);
    assert_int_equal(trp_name_of(journal_take()).id, heard);
    assert_int_not_equal(heard, 0);
    assert_int_equal(world_heap.allocations, allocations);
    trp_snapshot_free(&snapshot);
}

TEST(failing_each_allocation_gives_a_report_no_leak_and_a_world_that_still_ticks) {
    for (uint64_t nth = 1;; nth++) {
        world_heap.fail_at = world_heap.allocations + nth;
        build_playground();
        run_ticks(50);
        trp_mesh mesh = {0};
        bool has_mesh = trp_scenery_mesh(world, &mesh, NULL);
        trp_mesh_free(&mesh);
        if (!test_heap_failed(&world_heap)) {
            assert_true(nth > 30);
            break;
        }
        run_ticks(1);
        assert_true(reports_take() > 0 || !has_mesh);

        trp_object zone = make_zone("late", AWAY);
        make_ball("ball", AWAY);
        run_ticks(1);
        assert_int_equal(trp_get(world, zone, Ear)->enters, 1);
        assert_int_equal(stage_close(NULL), 0);
        stage_open(NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_world_with_no_colliders_finds_nothing),
        stage_test(queries_see_the_latest_pose_of_an_object_and_its_parents),
        stage_test(results_come_in_a_fixed_order_and_say_how_many_did_not_fit),
        stage_test(a_layer_and_a_set_of_layers_are_different_types),
        stage_test(a_filter_picks_layers_and_triggers_and_ignores_a_whole_tree),
        stage_test(sphere_and_capsule_casts_give_the_distance_point_and_normal),
        stage_test(a_query_with_impossible_numbers_is_reported),
        stage_test(writing_to_a_collider_is_seen_by_the_next_query),
        stage_test(a_write_after_a_query_is_seen_by_the_tick_and_a_changed_collider_keeps_its_contacts),
        stage_test(an_impossible_collider_is_reported_once_and_left_out_until_it_is_mended),
        stage_test(the_scenery_mesh_holds_the_enabled_solid_scenery_facing_outwards),
        stage_test(debug_lines_outline_each_collider),
        stage_test(queries_never_change_the_hash_and_a_restored_world_runs_the_same),
        stage_test(failing_each_allocation_gives_a_report_no_leak_and_a_world_that_still_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
