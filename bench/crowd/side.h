// The two crowds that are compared, behind one set of calls.
#ifndef BENCH_CROWD_SIDE_H
#define BENCH_CROWD_SIDE_H

#include "troupe/navmesh.h"

TRP_PUBLIC_BEGIN

#define AGENT_RADIUS 0.6f
#define AGENT_SPEED 3.5f
#define AGENT_ACCELERATION 8.0f

typedef struct crowd_setup {
    trp_triangles level;
    trp_navmesh *navmesh; // Ours, of that level.
    const trp_vec3 *starts;
    uint32_t count;
} crowd_setup;

typedef struct crowd_side {
    void *(*create)(const crowd_setup *setup); // NULL on failure.
    void (*destroy)(void *crowd);

    // Sends agents `first`, `first + stride` and so on to one point.
    void (*send)(void *crowd, uint32_t first, uint32_t stride, trp_vec3 destination);
    void (*tick)(void *crowd, float seconds);
    trp_vec3 (*position)(void *crowd, uint32_t agent);
    bool (*has_whole_route)(void *crowd, uint32_t agent);
} crowd_side;

extern const crowd_side our_side, detour_side;

TRP_PUBLIC_END

#endif
