// A navmesh with a query, and what the navmesh tests check of every path.
#ifndef TESTS_NAVMESH_SITE_H
#define TESTS_NAVMESH_SITE_H

#include "support/levels.h"
#include "support/test.h"
#include "troupe/bake.h"

typedef struct site {
    trp_navmesh *navmesh;
    trp_navquery *query;
} site;

#define AT(x, z) ((trp_vec3){(x), 0, (z)})
#define EXACT (&(trp_path_options){.exact = true})

// Takes the mesh, which must not be NULL.
site site_of(trp_navmesh *navmesh, const trp_error *error);

// A square metre for each character of some rows, which end in '\n': '.' is area 0, a digit that area, and '#' a hole.
// Columns run along X, and rows along Z.
trp_navmesh *navmesh_drawn(const char *rows, const trp_allocator *allocator, trp_error *error);
site site_drawn(const char *rows);

// One square polygon from the origin to `side` on both axes, for an agent with no radius.
site site_open(float side);

// Frees the level. `options` may be NULL.
site site_baked(test_level *level, const trp_bake_options *options);

void site_free(site *place);

trp_navpoint site_point(const site *place, trp_vec3 position);
trp_navpoint site_random_point(const site *place, trp_random *random);
trp_navobstacle site_add_box(const site *place, float x, float z, float width, float depth);
trp_navshape random_shape(trp_random *random, float side);

// Finds a path, and asserts that all of it but its links lies on the mesh, seen from above.
trp_path site_path(const site *place, trp_vec3 from, trp_vec3 to, const trp_path_options *options);

// A hash of every polygon, and of some paths and the work that they took.
uint64_t site_fingerprint(const site *place);

// Copies the tables of one mesh into another, as loading a save does.
bool load_tables(const trp_state *to, const trp_state *from, trp_error *error);

// How many seeds a property is tried with. TROUPE_TEST_ROUNDS asks for a longer run.
uint64_t rounds(void);

// The shortest way over a level mesh, from a visibility graph that tries every pair of vertices against every wall.
// Infinite if there is none. Nothing in the mesh may touch at just a point.
double brute_force_length(const trp_navmesh *navmesh, trp_vec3 from, trp_vec3 to);

#endif
