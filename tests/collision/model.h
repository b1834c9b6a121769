// A space that is changed at random, beside a plain list of what should be in it.
#ifndef TESTS_COLLISION_MODEL_H
#define TESTS_COLLISION_MODEL_H

#include "oracle.h"

enum { MODEL_OBJECTS = 150, MODEL_KEYS = 2, MODEL_SHAPES = MODEL_OBJECTS * MODEL_KEYS, MODEL_LAYERS = 3 };

typedef struct model {
    trp_space *space;
    trp_collision_mesh *mesh;
    trp_random random;
    trp_vec3 center; // Of the place where everything happens.
    bool on_a_grid;  // Everything is unturned and in half metres, so that much of it ties, or touches exactly.

    // By an object's index times MODEL_KEYS, plus the key.
    oracle_shape shapes[MODEL_SHAPES];
    bool present[MODEL_SHAPES];
    trp_layer layers[MODEL_OBJECTS];
} model;

// Odd seeds are on a grid, and every third lies 5 km from the origin.
model *model_create(uint64_t seed, const trp_tasks *tasks);
void model_destroy(model *scene);

// Adds, changes, removes or moves something.
void model_change(model *scene);

trp_vec3 model_point(model *scene, trp_random *random);
oracle_shape model_convex(model *scene, trp_random *random);
trp_shape_id model_id(uint32_t shape);

static inline uint32_t model_shape_of(trp_object object, uint32_t key) {
    return object.index * MODEL_KEYS + key;
}

#endif
