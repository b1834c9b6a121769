// Bakes a navmesh from triangles, with no world, and finds the way from under a balcony up on to it.
#include "troupe/bake.h"

#include <stdio.h>

// clang-format off
static const trp_vec3 VERTICES[] = {
    {0, 0, 0}, {0, 0, 20}, {20, 0, 20}, {20, 0, 0}, // The ground.
    {0, 3, 0}, {0, 3, 6},  {8, 3, 6},   {8, 3, 0},  // The balcony.
    {16, 0, 6}, {16, 0, 0},                         // The foot of the ramp.
};

// Counter-clockwise, seen from above.
static const uint32_t INDICES[] = {
    0, 1, 2,  0, 2, 3,
    4, 5, 6,  4, 6, 7,
    7, 6, 8,  7, 8, 9,
};
// clang-format on

int main(void) {
    trp_triangles level = {VERTICES, INDICES, TRP_COUNT(VERTICES), TRP_COUNT(INDICES) / 3};
    trp_bake_options options = trp_bake_defaults();
    options.radius = 0.4f;
    options.step = 0.3f;

    trp_error error;
    trp_navmesh *navmesh = trp_navmesh_bake(level, &options, &error);
    trp_navquery *query = navmesh ? trp_navquery_create(navmesh, &error) : NULL;
    if (!query) {
        fprintf(stderr, "%s\n", error.message);
        trp_navmesh_destroy(navmesh);
        return 1;
    }

    trp_path path = {0};
    trp_navquery_path(query, (trp_vec3){3, 0, 3}, (trp_vec3){3, 3, 3}, NULL, &path);
    for (uint32_t i = 0; i < path.point_count; i++) {
        printf("%5.1f %5.1f %5.1f\n", path.points[i].x, path.points[i].y, path.points[i].z);
    }
    printf("%.1f m by the ramp\n", path.length);

    trp_navquery_destroy(query);
    trp_navmesh_destroy(navmesh);
    return path.status == TRP_PATH_COMPLETE && path.length > 20 ? 0 : 1;
}
