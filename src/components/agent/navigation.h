// A world's navmeshes, and the one crowd that all its agents are in.
//
// The components are the truth about settings and poses. Each tick, before the crowd moves, whatever game code has
// changed is passed on to it, and afterwards the crowd's poses are written back.
#ifndef TRPI_COMPONENTS_AGENT_NAVIGATION_H
#define TRPI_COMPONENTS_AGENT_NAVIGATION_H

#include "base/array.h"
#include "troupe/agent.h"
#include "troupe/system.h"

enum { TRPI_TROOP_SIZE = 256 };

// Agents that lie side by side, and that one thread looks at.
typedef struct trpi_troop {
    trp_batch batch;
    uint32_t first;
    uint32_t count;
    uint8_t picked[TRPI_TROOP_SIZE]; // Those that need the calling thread.
    uint32_t picked_count;
} trpi_troop;

typedef struct trpi_navigation {
    trp_world *world;
    trp_crowd *crowd; // NULL until there is a navmesh.
    trp_navmesh *navmeshes[TRP_MAX_CROWD_NAVMESHES];
    uint32_t navmesh_count;
    TRPI_ARRAY(trpi_troop) troops;
} trpi_navigation;

extern const trp_system trpi_navigation_system;

static inline trpi_navigation *trpi_navigation_of(const trp_world *world) {
    return trp_system_data(world, &trpi_navigation_system);
}

// Reports a failure, unless the component has done so already and has not succeeded since. Returns `succeeded`.
bool trpi_report_once(const trp_self *self, bool *reported, bool succeeded, const trp_error *error);

// An object as the tag of its agent, and back.
static inline uint64_t trpi_tag_of(trp_object object) {
    return (uint64_t)object.generation << 32 | object.index;
}

static inline trp_object trpi_tagged_object(uint64_t tag) {
    return (trp_object){(uint32_t)tag, (uint32_t)(tag >> 32)};
}

// agent_sync.c

// Passes on to the crowd what game code has changed. Returns whether the agent is on the mesh.
bool trpi_agent_sync(const trpi_navigation *navigation, const trp_self *self);

// Sends an agent that is on the mesh after its target, as that stands now.
trp_path_status trpi_agent_pursue(const trpi_navigation *navigation, const trp_self *self);

// Puts the object where the crowd has its agent.
void trpi_agent_show(const trpi_navigation *navigation, const trp_self *self);

void trpi_agents_tick(trpi_navigation *navigation);

// obstacle.c and link.c

// Each brings the navmeshes up to date with every enabled component.
void trpi_obstacles_sync(const trpi_navigation *navigation);
void trpi_links_sync(const trpi_navigation *navigation);

// Each forgets what the components had in a navmesh that is gone.
void trpi_obstacles_forget(const trpi_navigation *navigation, uint32_t navmesh);
void trpi_links_forget(const trpi_navigation *navigation, uint32_t navmesh);

// Gives an agent that has come to a link that link's way of crossing, and tells its object.
void trpi_link_entered(const trpi_navigation *navigation, trp_crowd_agent agent, trp_object object);

#endif
