#include "oracle.h"

#include <math.h>

enum { SEARCH_STEPS = 24 };

static const double NEAR = 0.01; // Metres.

// A convex piece: the hull of some corners, swollen by a radius. Two make a segment, three a triangle and eight a box.
typedef struct hull {
    double corners[8][3];
    int count;
    double radius;
} hull;

static double inner(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

#define BETWEEN(from, to) ((double[]){(to)[0] - (from)[0], (to)[1] - (from)[1], (to)[2] - (from)[2]})
#define ON(from, edge, t)                                                                                              \
    ((double[]){(from)[0] + (edge)[0] * (t), (from)[1] + (edge)[1] * (t), (from)[2] + (edge)[2] * (t)})

static double apart(const double *a, const double *b) {
    const double *offset = BETWEEN(a, b);
    return sqrt(inner(offset, offset));
}

static double share_along(const double *point, const double *from, const double *edge) {
    double share = inner(edge, edge) > 0 ? inner(BETWEEN(from, point), edge) / inner(edge, edge) : 0;
    return share < 0 ? 0 : share > 1 ? 1 : share;
}

static double from_segment(const double *point, const double *from, const double *to) {
    const double *edge = BETWEEN(from, to);
    double share = share_along(point, from, edge);
    return apart(point, ON(from, edge, share));
}

static double from_triangle(const double *point, const double *a, const double *b, const double *c) {
    const double *u = BETWEEN(a, b), *v = BETWEEN(a, c), *p = BETWEEN(a, point);
    double uu = inner(u, u), uv = inner(u, v), vv = inner(v, v), pu = inner(p, u), pv = inner(p, v);
    double s = (pu * vv - pv * uv) / (uu * vv - uv * uv);
    double t = (pv * uu - pu * uv) / (uu * vv - uv * uv);
    if (s >= 0 && t >= 0 && s + t <= 1) {
        const double *partway = ON(a, u, s);
        return apart(point, ON(partway, v, t));
    }
    return fmin(from_segment(point, a, b), fmin(from_segment(point, b, c), from_segment(point, c, a)));
}

static double from_core(const double *point, const hull *shape) {
    const double *first = shape->corners[0];
    if (shape->count < 8) {
        return shape->count == 2 ? from_segment(point, first, shape->corners[1])
                                 : from_triangle(point, first, shape->corners[1], shape->corners[2]);
    }
    double nearest[3] = {first[0], first[1], first[2]};
    for (int corner = 1; corner < 8; corner *= 2) {
        const double *edge = BETWEEN(first, shape->corners[corner]);
        double share = share_along(point, first, edge);
        for (int i = 0; i < 3; i++) {
            nearest[i] += edge[i] * share;
        }
    }
    return apart(point, nearest);
}

// The least of a convex function on [0, 1], by golden sections.
static double least(double (*function)(const void *context, double at), const void *context) {
    const double golden = 0.3819660112501051;
    double low = 0, high = 1, at = golden, value = function(context, at);
    for (int step = 0; step < SEARCH_STEPS && value > 0; step++) {
        double other = low + high - at;
        double other_value = function(context, other);
        double worse = other_value < value ? at : other;
        at = other_value < value ? other : at;
        value = fmin(value, other_value);
        *(worse < at ? &low : &high) = worse;
    }
    return value;
}

typedef struct edge_search {
    const double *from, *edge;
    const hull *other;
} edge_search;

static double edge_distance(const void *context, double at) {
    const edge_search *search = context;
    return from_core(ON(search->from, search->edge, at), search->other);
}

static double from_edges(const hull *shape, const hull *other) {
    double nearest = from_core(shape->corners[0], other);
    for (int i = 0; i < shape->count; i++) {
        for (int j = 0; j < i; j++) {
            double length = apart(shape->corners[i], shape->corners[j]);
            bool is_edge = length > 0 && (shape->count < 8 || __builtin_popcount(i ^ j) == 1);
            if (is_edge && from_core(shape->corners[i], other) - length < nearest) {
                edge_search search = {shape->corners[i], BETWEEN(shape->corners[i], shape->corners[j]), other};
                nearest = fmin(nearest, least(edge_distance, &search));
            }
        }
    }
    return nearest;
}

static double hull_gap(const hull *a, const hull *b) {
    double nearest = a->count > 2 && b->count == 2 ? INFINITY : from_edges(a, b);
    return (a->count == 2 ? nearest : fmin(nearest, from_edges(b, a))) - a->radius - b->radius;
}

static void add_corner(hull *shape, const trp_pose *pose, trp_vec3 scaled) {
    trp_vec3 turned = trp_quat_rotate(pose->rotation, scaled);
    double *corner = shape->corners[shape->count++];
    corner[0] = (double)pose->position.x + turned.x;
    corner[1] = (double)pose->position.y + turned.y;
    corner[2] = (double)pose->position.z + turned.z;
}

static uint32_t hull_count(const oracle_shape *of) {
    return of->shape.kind == TRP_MESH ? of->triangles.triangle_count : 1;
}

static hull hull_of(const oracle_shape *of, uint32_t triangle) {
    const trp_shape *shape = &of->shape;
    trp_vec3 scale = of->pose.scale;
    trp_vec3 center = trp_vec3_mul(shape->center, scale);
    hull made = {0};
    if (shape->kind == TRP_SPHERE || shape->kind == TRP_CAPSULE) {
        float widest = fmaxf(fabsf(scale.x), fabsf(scale.z));
        made.radius = shape->radius * (shape->kind == TRP_SPHERE ? fmaxf(widest, fabsf(scale.y)) : widest);
        float half = shape->kind == TRP_SPHERE ? 0 : fmaxf(shape->height * fabsf(scale.y) / 2 - (float)made.radius, 0);
        add_corner(&made, &of->pose, trp_vec3_along(center, TRP_UP, half));
        add_corner(&made, &of->pose, trp_vec3_along(center, TRP_UP, -half));
        return made;
    }
    for (int i = 0; i < (shape->kind == TRP_BOX ? 8 : 3); i++) {
        trp_vec3 corner = {(i & 1) - 0.5f, (i >> 1 & 1) - 0.5f, (i >> 2) - 0.5f};
        corner = shape->kind == TRP_BOX ? trp_vec3_mul(corner, shape->size)
                                        : of->triangles.vertices[of->triangles.indices[triangle * 3 + i]];
        add_corner(&made, &of->pose, trp_vec3_add(center, trp_vec3_mul(corner, scale)));
    }
    return made;
}

// The radius of a ball round the object's origin that holds the shape.
static double reach_of(const oracle_shape *of) {
    const trp_shape *shape = &of->shape;
    float reach = shape->kind == TRP_BOX ? trp_vec3_length(shape->size) / 2 : fmaxf(shape->radius, shape->height / 2);
    for (uint32_t i = 0; shape->kind == TRP_MESH && i < of->triangles.vertex_count; i++) {
        reach = fmaxf(reach, trp_vec3_length(of->triangles.vertices[i]));
    }
    trp_vec3 scale = of->pose.scale;
    return (reach + trp_vec3_length(shape->center)) * fmaxf(fabsf(scale.x), fmaxf(fabsf(scale.y), fabsf(scale.z)));
}

typedef struct sweep_search {
    hull moving, still;
    double motion[3];
} sweep_search;

static double gap_on_the_way(const void *context, double at) {
    const sweep_search *search = context;
    hull moved = search->moving;
    for (int i = 0; i < moved.count * 3; i++) {
        moved.corners[i / 3][i % 3] += search->motion[i % 3] * at;
    }
    return hull_gap(&moved, &search->still);
}

double oracle_least_gap(const oracle_shape *a, trp_vec3 direction, double length, const oracle_shape *b) {
    sweep_search search = {.motion = {direction.x * length, direction.y * length, direction.z * length}};
    const double from[] = {a->pose.position.x, a->pose.position.y, a->pose.position.z};
    const double other[] = {b->pose.position.x, b->pose.position.y, b->pose.position.z};
    if (from_segment(other, from, ON(from, search.motion, 1)) - reach_of(a) - reach_of(b) > NEAR) {
        return NEAR;
    }
    double gap = INFINITY;
    for (uint32_t i = 0; i < hull_count(a) * hull_count(b); i++) {
        search.moving = hull_of(a, i % hull_count(a));
        search.still = hull_of(b, i / hull_count(a));
        gap = fmin(gap, length > 0 ? least(gap_on_the_way, &search) : gap_on_the_way(&search, 0));
    }
    return gap;
}

double oracle_gap(const oracle_shape *a, const oracle_shape *b) {
    return oracle_least_gap(a, TRP_UP, 0, b);
}

oracle_shape oracle_moved(oracle_shape shape, trp_vec3 direction, double distance) {
    shape.pose.position = trp_vec3_along(shape.pose.position, direction, (float)distance);
    return shape;
}

double oracle_distance_from(trp_vec3 point, const oracle_shape *shape) {
    return oracle_gap(&(oracle_shape){{TRP_SPHERE}, {point, TRP_NO_ROTATION, {1, 1, 1}}}, shape);
}
