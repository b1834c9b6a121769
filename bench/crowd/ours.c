#include "crowd/side.h"
#include "troupe/crowd.h"

#include <stdlib.h>

typedef struct ours {
    trp_crowd *crowd;
    uint32_t count;
    trp_crowd_agent agents[];
} ours;

static void destroy(void *side) {
    trp_crowd_destroy(((ours *)side)->crowd);
    free(side);
}

static void *create(const crowd_setup *setup) {
    ours *self = malloc(sizeof *self + setup->count * sizeof(trp_crowd_agent));
    if (!self) {
        return NULL;
    }
    *self = (ours){trp_crowd_create(setup->navmesh, NULL, NULL, NULL), setup->count};
    trp_agent_options options = trp_agent_defaults();
    options.radius = AGENT_RADIUS;
    options.speed = AGENT_SPEED;
    options.acceleration = AGENT_ACCELERATION;
    bool made = self->crowd != NULL;
    for (uint32_t i = 0; made && i < setup->count; i++) {
        made = trp_crowd_add(self->crowd, setup->starts[i], &options, 0, &self->agents[i], NULL);
    }
    if (!made) {
        destroy(self);
        return NULL;
    }
    return self;
}

static void send(void *side, uint32_t first, uint32_t stride, trp_vec3 destination) {
    ours *self = side;
    for (uint32_t i = first; i < self->count; i += stride) {
        trp_crowd_go_to(self->crowd, self->agents[i], destination);
    }
}

static void tick(void *side, float seconds) {
    trp_crowd_tick(((ours *)side)->crowd, seconds);
}

static trp_vec3 position(void *side, uint32_t agent) {
    ours *self = side;
    return trp_crowd_motion(self->crowd, self->agents[agent]).position;
}

static bool has_whole_route(void *side, uint32_t agent) {
    ours *self = side;
    return !trp_crowd_planning(self->crowd, self->agents[agent]) &&
           trp_crowd_path_status(self->crowd, self->agents[agent]) == TRP_PATH_COMPLETE;
}

const crowd_side our_side = {create, destroy, send, tick, position, has_whole_route};
