// The Agent, Obstacle and Link components, and the navmeshes of a world.
#ifndef TROUPE_AGENT_H
#define TROUPE_AGENT_H

#include "troupe/bake.h"
#include "troupe/crowd.h"
#include "troupe/event.h"

TRP_PUBLIC_BEGIN

/// Walks its object over the navmesh, round other agents. It never leaves the mesh.
typedef struct trp_agent {
    float speed;         ///< Metres per second.
    float acceleration;  ///< Metres per second squared.
    float turning_speed; ///< Radians per second.
    float radius;
    float stopping_distance;
} trp_agent;
TRP_DECLARE_COMPONENT(trp_agent);

/// Raised on an agent's object once for each destination. Its name is "arrived".
extern const trp_event_type trp_arrived;

/// Bakes the world's scenery colliders into a navmesh for its agents. The allocator and tasks are the world's.
bool trp_navigation_bake(trp_world *world, const trp_bake_options *options, trp_error *error);

/// The world's first navmesh, or NULL.
const trp_navmesh *trp_world_navmesh(const trp_world *world);

/// Heads for a point, or for the nearest that can be reached, and returns which of the two it is.
trp_path_status trp_agent_go_to(trp_world *world, trp_object agent, trp_vec3 destination);

/// Heads for an object, and keeps after it as it moves. With no living target, the agent comes to a stop.
trp_path_status trp_agent_follow(trp_world *world, trp_object agent, trp_object target);

/// Drops the destination.
void trp_agent_cancel(trp_world *world, trp_object agent);

bool trp_agent_has_destination(const trp_world *world, trp_object agent);
trp_vec3 trp_agent_velocity(const trp_world *world, trp_object agent);

/// Metres along the route that are still to go.
float trp_agent_remaining(const trp_world *world, trp_object agent);

TRP_PUBLIC_END

#endif
