// What the bake's tests share.
#ifndef TESTS_BAKE_BAKING_H
#define TESTS_BAKE_BAKING_H

#include "support/levels.h"
#include "support/test.h"
#include "troupe/bake.h"

// Asserts that it succeeds. `options` may be NULL.
trp_navmesh *bake(const test_level *level, const trp_bake_options *options);

// The same, and frees the level.
trp_navmesh *bake_once(test_level level, const trp_bake_options *options);

test_level flat_ground(float side);

// Whether there is mesh within 15 cm of a point.
bool has_mesh_at(const trp_navmesh *navmesh, float x, float y, float z);

// Asserts that there is mesh within half a metre.
trp_navpoint point_at(const trp_navmesh *navmesh, float x, float y, float z);

bool joined(const trp_navmesh *navmesh, trp_vec3 from, trp_vec3 to);

// The exact length. Asserts that the path is complete.
float path_length(const trp_navmesh *navmesh, trp_vec3 from, trp_vec3 to);

// Byte for byte.
void assert_same_mesh(const trp_navmesh *a, const trp_navmesh *b);

#endif
