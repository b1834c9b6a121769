#include "support/levels.h"

#include <stdlib.h>
#include <string.h>

trp_triangles level_triangles(const test_level *level) {
    return (trp_triangles){level->vertices, level->indices, level->vertex_count, level->triangle_count};
}

void level_free(test_level *level) {
    free(level->vertices);
    free(level->indices);
    *level = (test_level){0};
}

static void *resized(void *memory, size_t size) {
    void *block = realloc(memory, size);
    if (!block) {
        abort();
    }
    return block;
}

void level_add_quad(test_level *level, trp_vec3 a, trp_vec3 b, trp_vec3 c, trp_vec3 d) {
    if (level->triangle_count / 2 == level->quad_capacity) {
        level->quad_capacity = level->quad_capacity * 2 + 16;
        level->vertices = resized(level->vertices, level->quad_capacity * sizeof(trp_vec3[4]));
        level->indices = resized(level->indices, level->quad_capacity * sizeof(uint32_t[6]));
    }
    uint32_t first = level->vertex_count;
    memcpy(level->vertices + first, (trp_vec3[]){a, b, c, d}, sizeof(trp_vec3[4]));
    memcpy(level->indices + 3 * level->triangle_count,
           (uint32_t[]){first, first + 1, first + 2, first, first + 2, first + 3}, sizeof(uint32_t[6]));
    level->vertex_count += 4;
    level->triangle_count += 2;
}

void level_add_floor(test_level *level, float min_x, float min_z, float max_x, float max_z, float y) {
    level_add_quad(level, (trp_vec3){min_x, y, min_z}, (trp_vec3){min_x, y, max_z}, (trp_vec3){max_x, y, max_z},
                   (trp_vec3){max_x, y, min_z});
}

void level_add_box(test_level *level, test_box box) {
    // Bits 0, 1 and 2 of a corner's number say which end of X, Y and Z it is at.
    static const int FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    trp_pose pose = {box.center, trp_quat_from_axis(TRP_UP, box.yaw), box.size};
    trp_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = trp_pose_apply(&pose, (trp_vec3){(i & 1) - 0.5f, (i >> 1 & 1) - 0.5f, (i >> 2) - 0.5f});
    }
    for (int i = 0; i < 6; i++) {
        level_add_quad(level, corners[FACES[i][0]], corners[FACES[i][1]], corners[FACES[i][2]], corners[FACES[i][3]]);
    }
}

test_box level_random_box(trp_random *random, float side) {
    test_box box = {.center.y = 1.5f, .size.y = 3};
    box.center.x = trp_random_range(random, 0, side);
    box.center.z = trp_random_range(random, 0, side);
    box.size.x = trp_random_range(random, 1, 6);
    box.size.z = trp_random_range(random, 1, 6);
    box.yaw = trp_random_range(random, 0, TRP_PI);
    return box;
}

test_level level_boxes(float side, uint32_t box_count, uint64_t seed) {
    test_level level = {0};
    trp_random random = trp_random_seeded(seed);
    level_add_floor(&level, 0, 0, side, side, 0);
    for (uint32_t i = 0; i < box_count; i++) {
        level_add_box(&level, level_random_box(&random, side));
    }
    return level;
}

test_level level_boxes512(void) {
    return level_boxes(512, 3000, 1);
}
