// Loads ahead what guiding will read, so that the waits for memory overlap.
#include "nav/crowd/crowd.h"

static void prefetch_signpost(const trp_crowd *crowd, const trpi_journey *journey, uint32_t polygon) {
    if (journey->field && polygon < crowd->signposts[journey->field - 1].count) {
        const trpi_signpost *signpost = (const trpi_signpost *)crowd->signposts[journey->field - 1].rows + polygon;
        __builtin_prefetch(signpost);
        __builtin_prefetch(&signpost->search);
    }
}

// Each round reads what the one before has loaded.
void trpi_guide_prefetch(const trp_crowd *crowd, const uint32_t *agents, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        trpi_journey_prefetch(trpi_journey_at(crowd, agents[i]));
        __builtin_prefetch(trpi_walker_polygon(crowd, trpi_walker_at(crowd, agents[i])));
    }
    for (uint32_t i = 0; i < count; i++) {
        const trpi_journey *journey = trpi_journey_at(crowd, agents[i]);
        trpi_edges_prefetch(crowd, trpi_walker_at(crowd, agents[i]));
        prefetch_signpost(crowd, journey, trpi_walker_at(crowd, agents[i])->polygon);
        if (journey->waypoint) {
            __builtin_prefetch(trpi_waypoint_at(crowd, journey->waypoint));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const trpi_walker *walker = trpi_walker_at(crowd, agents[i]);
        const trpi_journey *journey = trpi_journey_at(crowd, agents[i]);
        const trpi_navpolygon *polygon = trpi_walker_polygon(crowd, walker);
        const trpi_navedge *edges = trpi_walker_ground(crowd, walker)->surface->edges + polygon->first_edge;
        for (uint32_t edge = 0; journey->field && edge < polygon->edge_count; edge++) {
            prefetch_signpost(crowd, journey, edges[edge].neighbor);
        }
    }
}
