// A crowd with no world: two teams change ends on a floor, and pass each other on the way.
#include "troupe/crowd.h"
#include "troupe/bake.h"

#include <stdio.h>

enum { TEAM_SIZE = 6, AGENTS = 2 * TEAM_SIZE, TICK_RATE = 60, MOST_TICKS = 30 * TICK_RATE };

static bool send_teams(trp_crowd *crowd, trp_error *error) {
    for (uint32_t number = 0; number < AGENTS; number++) {
        float end = number < TEAM_SIZE ? -12 : 12;
        float lane = 1.5f * (float)(number % TEAM_SIZE) - 4;
        trp_crowd_agent agent;
        if (!trp_crowd_add(crowd, (trp_vec3){end, 0, lane}, NULL, number, &agent, error)) {
            return false;
        }
        trp_crowd_go_to(crowd, agent, (trp_vec3){-end, 0, lane});
    }
    return true;
}

// Returns whether all have arrived.
static bool run(trp_crowd *crowd) {
    int arrived = 0;
    for (int tick = 1; arrived < AGENTS && tick <= MOST_TICKS; tick++) {
        trp_crowd_tick(crowd, 1.0f / TICK_RATE);
        trp_crowd_news news;
        for (uint32_t i = 0; trp_crowd_news_at(crowd, i, &news); i++) {
            if (news.kind == TRP_NEWS_ARRIVED) {
                printf("agent %d arrived after %.1f s\n", (int)news.tag, (double)tick / TICK_RATE);
                arrived++;
            }
        }
    }
    return arrived == AGENTS;
}

int main(void) {
    const trp_vec3 corners[] = {{-15, 0, -6}, {-15, 0, 6}, {15, 0, 6}, {15, 0, -6}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    trp_error error;
    trp_navmesh *navmesh = trp_navmesh_bake((trp_triangles){corners, indices, 4, 2}, NULL, &error);
    trp_crowd *crowd = navmesh ? trp_crowd_create(navmesh, NULL, NULL, &error) : NULL;
    bool ready = crowd && send_teams(crowd, &error);
    bool arrived = ready && run(crowd);
    if (!ready) {
        fprintf(stderr, "%s\n", error.message);
    }
    trp_crowd_destroy(crowd);
    trp_navmesh_destroy(navmesh);
    return arrived ? 0 : 1;
}
