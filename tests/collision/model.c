#include "model.h"

#include "support/test.h"

#include <stdlib.h>

// A tent with a sliver beside it, and a triangle with no area.
static const trp_vec3 VERTICES[] = {{-2, 0, -2}, {2, 0, -2}, {2, 0, 2}, {-2, 0, 2}, {0, 1.5f, 0}, {2.01f, 0, 0}};
static const uint32_t INDICES[] = {0, 4, 1, 1, 4, 2, 2, 4, 3, 0, 1, 2, 1, 2, 5, 3, 3, 0};
static const trp_triangles TENT = {VERTICES, INDICES, TRP_COUNT(VERTICES), TRP_COUNT(INDICES) / 3};

static float number(const model *scene, trp_random *random, float low, float high) {
    float value = trp_random_range(random, low, high);
    return scene->on_a_grid ? (float)trp_round_to_int(value * 2) / 2 : value;
}

static trp_vec3 vector(const model *scene, trp_random *random, float low, float high) {
    float x = number(scene, random, low, high);
    float y = number(scene, random, low, high);
    return (trp_vec3){x, y, number(scene, random, low, high)};
}

trp_vec3 model_point(model *scene, trp_random *random) {
    trp_vec3 point = vector(scene, random, -16, 16);
    point.y = number(scene, random, -2, 2);
    return trp_vec3_add(scene->center, point);
}

static trp_pose random_pose(model *scene, trp_random *random) {
    trp_vec3 position = model_point(scene, random);
    trp_vec3 axis = trp_random_direction(random);
    float angle = scene->on_a_grid ? 0 : trp_random_range(random, -TRP_PI, TRP_PI);
    return (trp_pose){position, trp_quat_from_axis(axis.x > 0 ? TRP_UP : axis, angle), {1, 1, 1}};
}

oracle_shape model_convex(model *scene, trp_random *random) {
    oracle_shape made = {.pose = random_pose(scene, random)};
    made.shape.kind = trp_random_below(random, TRP_MESH);
    made.shape.center = vector(scene, random, -0.6f, 0.6f);
    made.shape.size = vector(scene, random, 0.1f, 3);
    made.shape.radius = number(scene, random, 0.3f, 1.2f);
    made.shape.height = number(scene, random, 0, 4);
    return made;
}

trp_shape_id model_id(uint32_t shape) {
    return (trp_shape_id){{shape / MODEL_KEYS, 7}, shape % MODEL_KEYS};
}

static void place(model *scene, uint32_t object, trp_pose pose) {
    trp_random *random = &scene->random;
    if (trp_random_chance(random, 0.3f)) {
        pose.scale = vector(scene, random, 0.5f, 1.5f);
        pose.scale.x *= trp_random_chance(random, 0.3f) ? -1 : 1;
    }
    if (trp_random_chance(random, 0.3f)) {
        scene->layers[object].index = trp_random_below(random, MODEL_LAYERS);
    }
    for (int key = 0; key < MODEL_KEYS; key++) {
        scene->shapes[object * MODEL_KEYS + key].pose = pose;
    }
}

static void set_shape(model *scene, uint32_t index) {
    oracle_shape *made = &scene->shapes[index];
    *made = model_convex(scene, &scene->random);
    made->shape.trigger = trp_random_chance(&scene->random, 0.3f);
    if (trp_random_chance(&scene->random, 0.1f)) {
        made->shape.kind = TRP_MESH;
        made->shape.mesh = scene->mesh;
        made->triangles = TENT;
    }
    place(scene, index / MODEL_KEYS, made->pose);
    scene->present[index] = true;
    trp_error error;
    trp_layer layer = scene->layers[index / MODEL_KEYS];
    assert_ok(trp_space_set(scene->space, model_id(index), &made->shape, &made->pose, layer, &error), &error);
}

void model_change(model *scene) {
    uint32_t index = trp_random_below(&scene->random, MODEL_SHAPES);
    uint32_t choice = trp_random_below(&scene->random, 10);
    if (choice < 2) {
        set_shape(scene, index);
    } else if (choice < 4) {
        trp_space_remove(scene->space, model_id(index));
        scene->present[index] = false;
    } else if (scene->present[index]) {
        trp_pose pose = choice < 6 ? random_pose(scene, &scene->random) : scene->shapes[index].pose;
        pose.position = trp_vec3_add(pose.position, vector(scene, &scene->random, -0.4f, 0.4f));
        place(scene, index / MODEL_KEYS, pose);
        assert_true(trp_space_move(scene->space, model_id(index).object, &scene->shapes[index].pose,
                                   scene->layers[index / MODEL_KEYS], NULL));
    }
}

model *model_create(uint64_t seed, const trp_tasks *tasks) {
    model *scene = calloc(1, sizeof *scene);
    scene->space = trp_space_create(NULL, tasks, NULL);
    scene->mesh = trp_collision_mesh_create(TENT, NULL, NULL);
    scene->random = trp_random_seeded(seed);
    scene->on_a_grid = seed % 2;
    scene->center = seed % 3 ? (trp_vec3){0} : (trp_vec3){5000, 0, -5000};
    for (int i = 0; i < MODEL_SHAPES / 2; i++) {
        set_shape(scene, trp_random_below(&scene->random, MODEL_SHAPES));
    }
    return scene;
}

void model_destroy(model *scene) {
    trp_space_destroy(scene->space);
    trp_collision_mesh_destroy(scene->mesh);
    free(scene);
}
