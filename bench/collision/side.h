// What each side of the collision benchmarks does, so that one driver gives both the same work.
#ifndef BENCH_COLLISION_SIDE_H
#define BENCH_COLLISION_SIDE_H

#include "support/levels.h"
#include "troupe/collision.h"

TRP_PUBLIC_BEGIN

#define CAPSULE_RADIUS 0.4f
#define CAPSULE_HEIGHT 1.8f
#define TRIGGER_SIZE 3.0f // The width of a box, or of a sphere.
#define OVERLAP_RADIUS 3.0f

typedef struct placement {
    trp_vec3 position;
    trp_quat rotation;
} placement;

// The things that move are capsules and then triggers, which are boxes and spheres by turns. Triggers touch only
// capsules.
typedef struct layout {
    trp_triangles level;
    const test_box *boxes; // More scenery, as shapes of their own.
    uint32_t box_count;
    const placement *movers;
    uint32_t capsule_count;
    uint32_t trigger_count;
} layout;

typedef struct tally {
    uint64_t hits; // Rays that hit, or objects that spheres touch.
    double distance;
    uint64_t enters, stays, exits;
} tally;

typedef struct side {
    void *(*create)(const layout *start);
    void (*destroy)(void *self);
    void (*move)(void *self, const placement *movers);
    void (*raycast)(void *self, const trp_ray *rays, uint32_t count, tally *result);
    void (*overlap)(void *self, const trp_ray *rays, uint32_t count, tally *result); // At the rays' origins.
    void (*touch)(void *self, tally *result);
} side;

extern const side troupe_side, bullet_side;

TRP_PUBLIC_END

#endif
