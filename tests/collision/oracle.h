// Distances between shapes by brute force, sharing no code with the library: the distance from a point is in closed
// form, and everything else is a search along edges.
#ifndef TESTS_COLLISION_ORACLE_H
#define TESTS_COLLISION_ORACLE_H

#include "troupe/collision.h"

typedef struct oracle_shape {
    trp_shape shape;
    trp_pose pose;
    trp_triangles triangles; // Of a mesh.
} oracle_shape;

// Negative or zero where they touch. A gap of more than a centimetre may be given as that.
double oracle_gap(const oracle_shape *a, const oracle_shape *b);

// The least gap while `a` moves along a unit direction.
double oracle_least_gap(const oracle_shape *a, trp_vec3 direction, double length, const oracle_shape *b);

oracle_shape oracle_moved(oracle_shape shape, trp_vec3 direction, double distance);
double oracle_distance_from(trp_vec3 point, const oracle_shape *shape);

#endif
