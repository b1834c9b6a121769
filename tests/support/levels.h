// Generated levels, for the tests and the benchmarks. They abort when out of memory.
#ifndef TESTS_SUPPORT_LEVELS_H
#define TESTS_SUPPORT_LEVELS_H

#include "troupe/random.h"

TRP_PUBLIC_BEGIN

// Start with a zeroed one.
typedef struct test_level {
    trp_vec3 *vertices;
    uint32_t *indices;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t quad_capacity;
} test_level;

typedef struct test_box {
    trp_vec3 center;
    trp_vec3 size;
    float yaw; // Radians.
} test_box;

trp_triangles level_triangles(const test_level *level);
bool level_write_obj(const test_level *level, const char *path);
void level_free(test_level *level);

// The corners run counter-clockwise, seen from the front.
void level_add_quad(test_level *level, trp_vec3 a, trp_vec3 b, trp_vec3 c, trp_vec3 d);
void level_add_floor(test_level *level, float min_x, float min_z, float max_x, float max_z, float y);

// A closed box.
void level_add_box(test_level *level, test_box box);

// A turned box, 1 to 6 m wide and 3 m tall, that stands somewhere on ground from 0 to `side` on both axes.
test_box level_random_box(trp_random *random, float side);

// Square ground with random boxes on it.
test_level level_boxes(float side, uint32_t box_count, uint64_t seed);

// The benchmarks' level: level_boxes(512, 3000, 1).
test_level level_boxes512(void);

// Rolling ground of `side` by `side` quads, nowhere steeper than 35 degrees.
test_level level_hills(uint32_t side, float spacing);

// A square maze of rooms of 4 m, with one way between any two.
test_level level_maze(uint32_t rooms, uint64_t seed);

// Square floors 5 m apart, of 20 m or more, with boxes on them. Stairs at negative x join each to the next.
test_level level_storeys(float side, uint32_t storeys, uint32_t boxes_each, uint64_t seed);

TRP_PUBLIC_END

#endif
