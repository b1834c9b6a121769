// The level that navmeshes and agents are timed on: open ground with boxes, and a strip of mud across it.
#ifndef BENCH_GROWTH_NAVMESH_H
#define BENCH_GROWTH_NAVMESH_H

#include "growth/growth.h"
#include "support/levels.h"
#include "troupe/troupe.h"

typedef struct town {
    trp_navmesh *navmesh;
    trp_navquery *query;
    trp_navpoint home; // In the largest part.
    trp_random random;
} town;

// Its area grows with its boxes.
float town_side(uint32_t boxes);
test_level town_level(uint32_t boxes);
town town_open(uint32_t boxes);
void town_close(town *place);

trp_navpoint town_point(town *place);
trp_navpoint town_point_near(town *place, trp_navpoint from);

trp_navshape crate_at(trp_vec3 foot);

#endif
