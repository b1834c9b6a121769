// One triangle of the level, in the baker's units, and how it crosses a row of strips.
#ifndef TRPI_NAV_BAKE_FACET_H
#define TRPI_NAV_BAKE_FACET_H

#include "nav/bake/plan.h"

typedef enum trpi_facing {
    TRPI_NO_AREA, // A point or a line, which the bake ignores.
    TRPI_FACES_UP,
    TRPI_FACES_DOWN,
    TRPI_TOO_STEEP,
} trpi_facing;

trpi_facing trpi_facing_of(const trpi_bake_plan *plan, uint32_t triangle);

typedef struct trpi_facet {
    double x[3], y[3], z[3];
} trpi_facet;

trpi_facet trpi_facet_of(const trpi_bake_plan *plan, uint32_t triangle);

typedef struct trpi_range {
    double low, high;
} trpi_range;

static inline double trpi_least(double a, double b) {
    return a < b ? a : b;
}

static inline double trpi_most(double a, double b) {
    return a > b ? a : b;
}

static inline trpi_range trpi_range_of(const double values[3]) {
    return (trpi_range){trpi_least(trpi_least(values[0], values[1]), values[2]),
                        trpi_most(trpi_most(values[0], values[1]), values[2])};
}

// A triangle seen along one axis, ready to be cut across `a` to find its range in `b`.
typedef struct trpi_profile {
    double a[3], b[3]; // In order of `a`.
    double slope_01, slope_12, slope_02;
} trpi_profile;

static inline trpi_profile trpi_profile_of(const double a[3], const double b[3]) {
    int rank_0 = (a[0] > a[1]) + (a[0] > a[2]);
    int rank_1 = (a[1] >= a[0]) + (a[1] > a[2]);
    int ranks[3] = {rank_0, rank_1, 3 - rank_0 - rank_1};
    trpi_profile p = {0};
    for (int i = 0; i < 3; i++) {
        p.a[ranks[i]] = a[i];
        p.b[ranks[i]] = b[i];
    }
    p.slope_01 = p.a[1] > p.a[0] ? (p.b[1] - p.b[0]) / (p.a[1] - p.a[0]) : 0;
    p.slope_12 = p.a[2] > p.a[1] ? (p.b[2] - p.b[1]) / (p.a[2] - p.a[1]) : 0;
    p.slope_02 = p.a[2] > p.a[0] ? (p.b[2] - p.b[0]) / (p.a[2] - p.a[0]) : 0;
    return p;
}

// The range in `b` where the triangle crosses a value of `a`.
static inline trpi_range trpi_profile_at(const trpi_profile *p, double a) {
    double straight = p->b[0] + (a - p->a[0]) * p->slope_02;
    double bent = p->b[1] + (a - p->a[1]) * (a < p->a[1] ? p->slope_01 : p->slope_12);
    return (trpi_range){trpi_least(straight, bent), trpi_most(straight, bent)};
}

// The range in `b` of the part of the triangle between two values of `a`.
static inline trpi_range trpi_profile_between(const trpi_profile *p, double from, double to) {
    if (from <= p->a[0] && to >= p->a[2]) {
        return trpi_range_of(p->b);
    }
    from = trpi_most(from, p->a[0]);
    to = trpi_least(to, p->a[2]);
    // Along the long edge the extremes are at the two cuts. Along the other two, the middle corner may be one as well.
    double long_from = p->b[0] + (from - p->a[0]) * p->slope_02;
    double long_to = p->b[0] + (to - p->a[0]) * p->slope_02;
    double middle = trpi_least(trpi_most(p->a[1], from), to);
    double bent[3] = {from - p->a[1], middle - p->a[1], to - p->a[1]};
    for (int i = 0; i < 3; i++) {
        bent[i] = p->b[1] + trpi_least(bent[i], 0) * p->slope_01 + trpi_most(bent[i], 0) * p->slope_12;
    }
    trpi_range range = trpi_range_of(bent);
    return (trpi_range){trpi_least(range.low, trpi_least(long_from, long_to)),
                        trpi_most(range.high, trpi_most(long_from, long_to))};
}

#endif
