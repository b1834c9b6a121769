// A baked level with a crowd on it, for one test. Every tick checks that no agent leaves the mesh or goes through a
// wall, and closing checks that nothing leaks.
#ifndef TESTS_CROWD_YARD_H
#define TESTS_CROWD_YARD_H

#include "support/levels.h"
#include "support/test.h"
#include "troupe/bake.h"
#include "troupe/crowd.h"

enum { YARD_TICK_RATE = 60, YARD_MOST_AGENTS = 2400 };

typedef struct yard {
    test_level level; // Fill it in before yard_open.
    trp_bake_options bake;
    trp_tasks tasks;
    bool unchecked; // For crowds that are too large to check, or that stand on more than one mesh.

    test_heap heap;
    trp_navmesh *navmesh;
    trp_crowd *crowd;
    trp_agent_options options; // Of the agents that are added next.
    uint32_t count;
    trp_crowd_agent agents[YARD_MOST_AGENTS];
    uint32_t arrivals[YARD_MOST_AGENTS];
    uint32_t links_entered;
} yard;

// With a floor from the origin to these, if they are not 0, and the bake's options for agents of radius 0.5.
yard *yard_create(float size_x, float size_z);
void yard_open(yard *self);
void yard_close(yard *self);

// A wall on the floor, 3 m tall, between two corners.
void yard_wall(yard *self, float min_x, float min_z, float max_x, float max_z);

// Each returns the agent's number.
uint32_t yard_add(yard *self, trp_vec3 position);
uint32_t yard_send(yard *self, trp_vec3 from, trp_vec3 to);

trp_agent_motion yard_motion(const yard *self, uint32_t agent);
trp_vec3 yard_position(const yard *self, uint32_t agent);
trp_vec3 yard_random_point(const yard *self, trp_random *random);

void yard_tick(yard *self);
void yard_run(yard *self, float seconds);

// Runs until the agents from `first` on have all arrived, and returns the seconds. Fails after `most_seconds`.
float yard_finish(yard *self, uint32_t first, float most_seconds);

// The deepest overlap of two agents of the present options, in metres.
float yard_overlap(const yard *self);

#endif
