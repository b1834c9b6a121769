// A space by itself: its pairs, slides, refusals, threads and memory.
#include "support/levels.h"
#include "support/test.h"
#include "troupe/collision.h"

#include <math.h>

static const trp_shape BALL = {TRP_SPHERE, .radius = 0.5f};
static const trp_shape ZONE = {TRP_BOX, .size = {2, 2, 2}, .trigger = true};
static const trp_layer DEFAULT = {0};

static trp_shape_id id_of(uint32_t index) {
    return (trp_shape_id){.object.index = index};
}

static trp_pose at(trp_vec3 position) {
    return (trp_pose){position, TRP_NO_ROTATION, {1, 1, 1}};
}

static bool put(trp_space *space, uint32_t index, trp_shape shape, trp_vec3 position, trp_error *error) {
    trp_pose pose = at(position);
    return trp_space_set(space, id_of(index), &shape, &pose, DEFAULT, error);
}

static uint64_t hash_of(trp_space *space) {
    trp_state state = trp_space_state(space);
    return trp_state_hash(&state, 1);
}

// Updates the pairs, and returns a letter for each: Enter, Stay, eXit, or an exit of a Removed side.
static const char *steps(trp_space *space) {
    static char letters[16];
    assert_true(trp_space_update_pairs(space, NULL));
    uint32_t count;
    const trp_pair *pairs = trp_space_pairs(space, &count);
    assert_true(count < sizeof letters);
    for (uint32_t i = 0; i < count; i++) {
        letters[i] = (char)(pairs[i].removed ? 'R' : "ESX"[pairs[i].step]);
    }
    letters[count] = '\0';
    return letters;
}

TEST(a_pair_enters_stays_and_exits_and_keeps_its_marks) {
    trp_space *space = trp_space_create(NULL, NULL, NULL);
    put(space, 0, ZONE, (trp_vec3){0}, NULL);
    put(space, 1, BALL, (trp_vec3){0, 1.2f, 0}, NULL);
    assert_string_equal(steps(space), "E");
    uint32_t count;
    trp_space_pairs(space, &count)->marks = 9;
    assert_vec3_near(trp_space_pairs(space, &count)->touch.normal, 0, -1, 0, 1e-6);
    assert_string_equal(steps(space), "S");
    trp_space_remove(space, id_of(1));
    put(space, 1, BALL, (trp_vec3){0}, NULL);
    assert_string_equal(steps(space), "RE");
    assert_int_equal(trp_space_pairs(space, &count)[0].marks, 9);
    assert_int_equal(trp_space_pairs(space, &count)[1].marks, 0);
    put(space, 1, BALL, (trp_vec3){9, 0, 0}, NULL);
    assert_string_equal(steps(space), "X");
    assert_string_equal(steps(space), "");
    trp_space_destroy(space);
}

TEST(a_slide_says_how_far_it_got_what_it_stands_on_and_what_stopped_it) {
    trp_space *space = trp_space_create(NULL, NULL, NULL);
    put(space, 0, BALL, (trp_vec3){0, 2, 0}, NULL);
    put(space, 1, (trp_shape){TRP_BOX, .size = {20, 2, 20}}, (trp_vec3){0, -1, 0}, NULL);
    put(space, 2, (trp_shape){TRP_BOX, .size = {2, 4, 20}}, (trp_vec3){5, 0, 0}, NULL);
    trp_slide_options options = {(trp_object[]){{0}}, 1, .motion = {8, -8, 1}};
    trp_slide slide;
    assert_true(trp_space_slide(space, &options, &slide, NULL));
    assert_vec3_near(slide.moved, 3.5f - TRP_SKIN, TRP_SKIN - 1.5f, 1, 0.008);
    assert_true(slide.footing.grounded && slide.footing.object.index == 1);
    trp_vec3 stops = {0};
    for (uint32_t i = 0; i < slide.bump_count; i++) {
        stops = trp_vec3_add(stops, slide.bumps[i].stop);
    }
    assert_vec3_near(stops, -1, 1, 0, 1e-6);
    assert_string_equal(steps(space), "EE");
    assert_string_equal(steps(space), "XX");
    trp_space_destroy(space);
}

static void assert_refused(bool succeeded, const trp_error *error, const char *part) {
    assert_false(succeeded);
    assert_contains(error->message, part);
}

TEST(bad_input_is_refused_with_its_cause_and_changes_nothing) {
    trp_space *space = trp_space_create(NULL, NULL, NULL);
    trp_error error;
    trp_vec3 origin = {0};
    trp_pose lost = at((trp_vec3){NAN, 0, 0}), fine = at(origin);
    put(space, 0, BALL, origin, NULL);
    assert_refused(put(space, 0, (trp_shape){TRP_BOX, .size = {1, -1, 1}}, origin, &error), &error, "(1, -1, 1)");
    assert_refused(put(space, 0, (trp_shape){TRP_CAPSULE, .height = INFINITY}, origin, &error), &error, "height");
    assert_refused(put(space, 0, (trp_shape){TRP_MESH}, origin, &error), &error, "has none");
    assert_refused(put(space, TRP_MAX_SPACE_OBJECTS, BALL, origin, &error), &error, "below 16777216");
    assert_refused(trp_space_set(space, (trp_shape_id){{0, 1}}, &BALL, &fine, DEFAULT, &error), &error, "generation");
    assert_refused(trp_space_move(space, id_of(0).object, &lost, DEFAULT, &error), &error, "NaN");
    assert_refused(trp_space_move(space, id_of(5).object, &fine, DEFAULT, &error), &error, "has no shape");
    assert_refused(trp_space_slide(space, &(trp_slide_options){.motion.x = NAN}, &(trp_slide){0}, &error), &error,
                   "NaN");
    trp_triangles broken = {(trp_vec3[]){{0}}, (uint32_t[]){0, 0, 1}, 1, 1};
    assert_refused(trp_collision_mesh_create(broken, NULL, &error), &error, "uses vertex 1");
    trp_space_remove(space, id_of(77));

    trp_cast_hit hit;
    assert_true(trp_space_raycast(space, (trp_ray){{0, -2, 0}, TRP_UP, 9}, NULL, &hit));
    assert_near(hit.distance, 1.5, 1e-6);
    trp_space_destroy(space);
}

TEST(shapes_with_no_size_or_an_enormous_one_give_no_nan) {
    const float sizes[] = {0, 1e-30f, 1, 1e6f, TRP_MAX_SPACE_METRES, 3e38f};
    trp_space *space = trp_space_create(NULL, NULL, NULL);
    test_level level = level_boxes(4, 1, 1);
    trp_collision_mesh *meshes[] = {trp_collision_mesh_create(level_triangles(&level), NULL, NULL),
                                    trp_collision_mesh_create((trp_triangles){0}, NULL, NULL)};
    trp_random random = {0};
    for (uint32_t i = 0; i < 2000; i++) {
        float numbers[4];
        for (int n = 0; n < 4; n++) {
            numbers[n] = sizes[trp_random_below(&random, TRP_COUNT(sizes))];
        }
        trp_shape shape = {i % 4,      {0},        {numbers[0], numbers[1], 1}, numbers[0],
                           numbers[1], i % 3 == 0, meshes[i % 7 == 0]};
        trp_pose pose = {
            {numbers[2], 0, 0}, trp_quat_from_axis(TRP_FORWARD, (float)(i % 2)), {numbers[3], 1, numbers[3]}};
        trp_shape_id id = id_of(i % 11);
        trp_slide slide = {0};
        if (!trp_space_set(space, id, &shape, &pose, DEFAULT, NULL)) {
            continue;
        }
        trp_slide_options options = {&id.object, 1, {numbers[1], -1, 0}, .footing = {i % 2}, .step_height = numbers[0]};
        trp_space_slide(space, &options, &slide, NULL);
        trp_cast_hit hit = {0};
        trp_space_cast(space, &shape, pose.rotation, (trp_ray){{0, numbers[3], 0}, {1, -1, 0}, numbers[2]}, NULL, &hit);
        assert_true(trp_vec3_finite(hit.point) && trp_vec3_finite(hit.normal) && trp_vec3_finite(slide.moved));
        assert_true(trp_space_update_pairs(space, NULL));
        uint32_t count;
        const trp_pair *pairs = trp_space_pairs(space, &count);
        for (uint32_t p = 0; p < count; p++) {
            assert_true(trp_vec3_finite(pairs[p].touch.point) && trp_vec3_finite(pairs[p].touch.normal));
        }
    }
    trp_space_destroy(space);
    trp_collision_mesh_destroy(meshes[0]);
    trp_collision_mesh_destroy(meshes[1]);
    level_free(&level);
}

TEST(no_ray_slips_between_the_triangles_of_a_mesh) {
    test_level level = {0};
    for (int i = 0; i < 400; i++) {
        float x = (float)(i % 20), z = (float)(i - i % 20) / 20;
        level_add_floor(&level, x, z, x + 1, z + 1, 0);
    }
    trp_collision_mesh *mesh = trp_collision_mesh_create(level_triangles(&level), NULL, NULL);
    trp_space *space = trp_space_create(NULL, NULL, NULL);
    put(space, 0, (trp_shape){TRP_MESH, .mesh = mesh}, (trp_vec3){0}, NULL);
    trp_random random = {0};
    for (uint32_t i = 0; i < level.vertex_count; i++) {
        trp_vec3 corner = trp_vec3_min(trp_vec3_max(level.vertices[i], (trp_vec3){1, 0, 1}), (trp_vec3){19, 0, 19});
        trp_vec3 from = trp_vec3_along(trp_vec3_along(corner, TRP_UP, 4), trp_random_in_disc(&random), (float)(i % 3));
        assert_true(trp_space_raycast(space, (trp_ray){from, trp_vec3_sub(corner, from), 9}, NULL, NULL));
    }
    trp_space_destroy(space);
    trp_collision_mesh_destroy(mesh);
    level_free(&level);
}

// Where an object is in a round. Some grow, and some change their layer.
static trp_layer locate(void *round_number, trp_object object, trp_pose *pose) {
    uint32_t round = *(const uint32_t *)round_number;
    trp_random random = trp_random_seeded(object.index);
    *pose = at(trp_vec3_scale(trp_random_in_disc(&random), 60));
    pose->position.x += object.index % 3 ? (float)round : 0;
    pose->scale.z += object.index % 7 ? 0 : (float)round;
    return (trp_layer){object.index % 11 ? 0 : round};
}

// Enough for the work to be split into tasks, and for the trees to be sorted on the way.
static uint64_t hash_of_a_crowd(const trp_tasks *tasks, bool all_at_once) {
    enum { CROWD = 3000 };
    trp_space *space = trp_space_create(NULL, tasks, NULL);
    trp_object objects[CROWD];
    uint32_t count = 0;
    for (uint32_t round = 0; round < 4; round++) {
        for (uint32_t i = 0; i < CROWD && !(all_at_once && round > 0); i++) {
            objects[i] = id_of(i).object;
            trp_pose pose;
            trp_layer layer = locate(&round, objects[i], &pose);
            assert_true(i % 13 == 0 || trp_space_set(space, id_of(i), i % 2 ? &ZONE : &BALL, &pose, layer, NULL));
        }
        assert_true(!all_at_once || trp_space_move_many(space, objects, CROWD, locate, &round, NULL, NULL));
        assert_true(trp_space_update_pairs(space, NULL));
        trp_space_pairs(space, &count);
    }
    assert_true(count > 2000);
    uint64_t hash = hash_of(space);
    trp_space_destroy(space);
    return hash;
}

TEST(the_pairs_are_the_same_on_any_number_of_threads_and_however_objects_are_moved) {
    trp_threads *threads = trp_threads_create(NULL, 3, NULL);
    trp_tasks tasks = trp_threads_tasks(threads);
    uint64_t expected = hash_of_a_crowd(NULL, false);
    assert_int_equal(hash_of_a_crowd(&tasks, false), expected);
    assert_int_equal(hash_of_a_crowd(&tasks, true), expected);
    trp_threads_destroy(threads);
}

// Tries a call again if it fails, which it may do only for lack of memory, and only without harm.
#define INSIST(...)                                                                                                    \
    while (!(__VA_ARGS__)) {                                                                                           \
        assert_int_equal(error.status, TRP_ERROR_MEMORY);                                                              \
        failures++;                                                                                                    \
    }

static uint64_t hash_after_everything(test_heap *heap, trp_triangles triangles) {
    trp_allocator allocator = test_heap_allocator(heap);
    trp_error error;
    int failures = 0;
    trp_space *space;
    trp_collision_mesh *mesh;
    INSIST(space = trp_space_create(&allocator, NULL, &error))
    INSIST(mesh = trp_collision_mesh_create(triangles, &allocator, &error))
    INSIST(put(space, 0, (trp_shape){TRP_MESH, .mesh = mesh}, (trp_vec3){0}, &error))
    for (uint32_t i = 1; i < 40; i++) {
        trp_pose pose = at((trp_vec3){(float)i / 3, 0.5f, 3});
        trp_object object = id_of(i).object;
        trp_slide slide;
        INSIST(put(space, i, i % 2 ? ZONE : BALL, (trp_vec3){0}, &error))
        INSIST(trp_space_move(space, object, &pose, (trp_layer){i % 3}, &error))
        INSIST(trp_space_slide(space, &(trp_slide_options){&object, 1, {3, -1, 0}}, &slide, &error))
        INSIST(i % 8 != 7 || trp_space_update_pairs(space, &error))
    }
    uint64_t hash = hash_of(space);
    trp_space_destroy(space);
    trp_collision_mesh_destroy(mesh);
    assert_int_equal(failures, heap->fail_at > 0);
    assert_true(heap->blocks == 0 && heap->bytes == 0);
    return hash;
}

TEST(failing_each_allocation_gives_an_error_no_leak_and_the_same_result_on_a_second_try) {
    test_level level = level_boxes(16, 4, 1);
    test_heap whole = {0};
    uint64_t expected = hash_after_everything(&whole, level_triangles(&level));
    for (uint64_t nth = 1; nth <= whole.allocations; nth++) {
        assert_int_equal(hash_after_everything(&(test_heap){.fail_at = nth}, level_triangles(&level)), expected);
    }
    level_free(&level);
}

static trp_resistance as_told(void *resistance, trp_object object) {
    (void)object;
    return *(const trp_resistance *)resistance;
}

TEST(a_slide_that_came_to_nothing_is_repeated_until_something_near_it_changes) {
    enum { STAMP = 7 };
    trp_space *space = trp_space_create(NULL, NULL, NULL);
    put(space, 1, BALL, (trp_vec3){0, 0, 0}, NULL);
    put(space, 2, BALL, (trp_vec3){1 + TRP_SKIN, 0, 0}, NULL);
    trp_resistance resistance = TRP_FIRM;
    const trp_slide_options options = {&(trp_object){1}, 1, .resistance = as_told, .user = &resistance};
    assert_false(trp_space_repeat_slide(space, &options, STAMP));
    assert_true(trp_space_slide(space, &options, &(trp_slide){0}, NULL));
    trp_space_remember_slide(space, &options, STAMP);
    assert_string_equal(steps(space), "E");

    put(space, 3, BALL, (trp_vec3){0, 0, 5}, NULL);
    assert_true(trp_space_repeat_slide(space, &options, STAMP));
    assert_string_equal(steps(space), "S");
    assert_false(trp_space_repeat_slide(space, &options, STAMP + 1));
    resistance = TRP_ABSENT;
    assert_false(trp_space_repeat_slide(space, &options, STAMP));
    resistance = TRP_FIRM;
    assert_true(trp_space_repeat_slide(space, &options, STAMP));
    put(space, 3, BALL, (trp_vec3){0, 0, 1}, NULL);
    assert_false(trp_space_repeat_slide(space, &options, STAMP));
    trp_space_destroy(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_enters_stays_and_exits_and_keeps_its_marks),
        cmocka_unit_test(a_slide_says_how_far_it_got_what_it_stands_on_and_what_stopped_it),
        cmocka_unit_test(bad_input_is_refused_with_its_cause_and_changes_nothing),
        cmocka_unit_test(shapes_with_no_size_or_an_enormous_one_give_no_nan),
        cmocka_unit_test(no_ray_slips_between_the_triangles_of_a_mesh),
        cmocka_unit_test(the_pairs_are_the_same_on_any_number_of_threads_and_however_objects_are_moved),
        cmocka_unit_test(failing_each_allocation_gives_an_error_no_leak_and_the_same_result_on_a_second_try),
        cmocka_unit_test(a_slide_that_came_to_nothing_is_repeated_until_something_near_it_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
