#include "support/levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

trp_triangles level_triangles(const test_level *level) {
    return (trp_triangles){level->vertices, level->indices, level->vertex_count, level->triangle_count};
}

bool level_write_obj(const test_level *level, const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) {
        return false;
    }
    for (uint32_t i = 0; i < level->vertex_count; i++) {
        fprintf(file, "v %.3f %.3f %.3f\n", level->vertices[i].x, level->vertices[i].y, level->vertices[i].z);
    }
    for (const uint32_t *at = level->indices; at < level->indices + 3 * level->triangle_count; at += 3) {
        fprintf(file, "f %u %u %u\n", at[0] + 1, at[1] + 1, at[2] + 1);
    }
    return fclose(file) == 0;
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

test_level level_hills(uint32_t side, float spacing) {
    test_level level = {0};
    for (uint32_t i = 0; i < side * side; i++) {
        trp_vec3 corners[4];
        for (uint32_t corner = 0; corner < 4; corner++) {
            uint32_t column = i % side + corner / 2;
            uint32_t row = i / side + (corner == 1 || corner == 2);
            float x = (float)column * spacing;
            float z = (float)row * spacing;
            corners[corner] = (trp_vec3){x, 4 * trp_sin(x / 11) * trp_cos(z / 17) + trp_sin((x + 2 * z) / 7), z};
        }
        level_add_quad(&level, corners[0], corners[1], corners[2], corners[3]);
    }
    return level;
}

test_level level_maze(uint32_t rooms, uint64_t seed) {
    const float room = 4;
    test_level level = {0};
    trp_random random = trp_random_seeded(seed);
    level_add_floor(&level, 0, 0, room * (float)rooms, room * (float)rooms, 0);
    // Each room is open to the one before it on one axis and walled off on the other, which makes a tree.
    for (uint32_t z = 1; z < rooms; z++) {
        for (uint32_t x = 1; x < rooms; x++) {
            bool across = trp_random_range(&random, 0, 1) < 0.5f;
            trp_vec3 center = {room * ((float)x + (across ? 0.5f : 0)), 1.5f, room * ((float)z + (across ? 0 : 0.5f))};
            level_add_box(&level, (test_box){center, {across ? room : 0.4f, 3, across ? 0.4f : room}});
        }
    }
    return level;
}

test_level level_storeys(float side, uint32_t storeys, uint32_t boxes_each, uint64_t seed) {
    enum { STEPS = 20 };
    const float rise = 5;
    test_level level = {0};
    trp_random random = trp_random_seeded(seed);
    for (uint32_t storey = 0; storey < storeys; storey++) {
        float y = rise * (float)storey;
        level_add_box(&level, (test_box){{side / 2, y - 0.15f, side / 2}, {side, 0.3f, side}});
        level_add_box(&level, (test_box){{-4, y - 0.15f, 2}, {8, 0.3f, 4}});
        level_add_box(&level, (test_box){{-2, y - 0.15f, 16}, {4, 0.3f, 4}});
        for (int step = 0; step < STEPS && storey + 1 < storeys; step++) {
            float top = y + rise * (float)(step + 1) / STEPS;
            level_add_box(&level, (test_box){{-6, top - 0.15f, 4.25f + 0.5f * (float)step}, {3, 0.3f, 0.5f}});
        }
        level_add_box(&level, (test_box){{-6, y - 0.15f, 16}, {4, 0.3f, 4}});
        for (uint32_t i = 0; i < boxes_each; i++) {
            test_box box = level_random_box(&random, side - 12);
            box.center = trp_vec3_add(box.center, (trp_vec3){8, y, 6});
            level_add_box(&level, box);
        }
    }
    return level;
}
