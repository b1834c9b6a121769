// DetourCrowd at its quickest: a short query range, its lowest quality of avoidance, and no path optimisation.
#include "crowd/side.h"
#include "recast/recast.h"

#include <DetourCrowd.h>

#include <memory>

namespace {

constexpr float QUERY_RANGE_METRES = 2.4f;
constexpr int TILE_CELLS = 256;

struct Peer {
    std::unique_ptr<dtNavMesh, decltype(&recast_free)> navmesh{nullptr, recast_free};
    dtCrowd crowd;
};

dtCrowd &crowd_of(void *side) {
    return static_cast<Peer *>(side)->crowd;
}

void choose_lowest_quality(dtCrowd &crowd) {
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
}

void *create(const crowd_setup *setup) {
    auto peer = std::make_unique<Peer>();
    recast_settings settings = recast_defaults();
    settings.tile_cells = TILE_CELLS;
    peer->navmesh.reset(recast_bake(setup->level, &settings));
    if (!peer->navmesh || !peer->crowd.init(static_cast<int>(setup->count), AGENT_RADIUS, peer->navmesh.get())) {
        return nullptr;
    }
    choose_lowest_quality(peer->crowd);
    dtCrowdAgentParams agent{};
    agent.radius = AGENT_RADIUS;
    agent.height = settings.height;
    agent.maxAcceleration = AGENT_ACCELERATION;
    agent.maxSpeed = AGENT_SPEED;
    agent.collisionQueryRange = QUERY_RANGE_METRES;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
    for (uint32_t i = 0; i < setup->count; i++) {
        peer->crowd.addAgent(&setup->starts[i].x, &agent);
    }
    return peer.release();
}

void destroy(void *side) {
    delete static_cast<Peer *>(side);
}

void send(void *side, uint32_t first, uint32_t stride, trp_vec3 destination) {
    dtCrowd &crowd = crowd_of(side);
    dtPolyRef polygon = 0;
    float point[3];
    crowd.getNavMeshQuery()->findNearestPoly(&destination.x, crowd.getQueryExtents(), crowd.getFilter(0), &polygon,
                                             point);
    for (int i = static_cast<int>(first); polygon && i < crowd.getAgentCount(); i += static_cast<int>(stride)) {
        crowd.requestMoveTarget(i, polygon, point);
    }
}

void tick(void *side, float seconds) {
    crowd_of(side).update(seconds, nullptr);
}

trp_vec3 position(void *side, uint32_t agent) {
    const float *at = crowd_of(side).getAgent(static_cast<int>(agent))->npos;
    return {at[0], at[1], at[2]};
}

bool has_whole_route(void *side, uint32_t agent) {
    const dtCrowdAgent *found = crowd_of(side).getAgent(static_cast<int>(agent));
    return found->targetState == DT_CROWDAGENT_TARGET_VALID && found->corridor.getLastPoly() == found->targetRef;
}

} // namespace

const crowd_side detour_side = {create, destroy, send, tick, position, has_whole_route};
