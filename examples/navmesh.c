// A navmesh with no world: bake two yards, find a way, shut a gate across it, and add a ladder over the gate.
#include "troupe/bake.h"

#include <stdio.h>
#include <stdlib.h>

// Two yards of 10 by 10 m, and a passage of 4 m between them.
static const trp_vec3 VERTICES[] = {
    {0, 0, 0},  {0, 0, 10},  {10, 0, 10}, {10, 0, 0}, // West.
    {10, 0, 6}, {10, 0, 10}, {20, 0, 10}, {20, 0, 6}, // The passage.
    {20, 0, 0}, {20, 0, 10}, {30, 0, 10}, {30, 0, 0}, // East.
};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, 8, 9, 10, 8, 10, 11};

static const trp_vec3 WEST = {2, 0, 2};
static const trp_vec3 EAST = {28, 0, 2};

// Prints the way from west to east, and returns whether it gets there.
static bool show_path(trp_navquery *query, const char *title) {
    trp_path path;
    if (!trp_navquery_path(query, WEST, EAST, NULL, &path)) {
        return false;
    }
    printf("%s: %s, %.1f m\n", title, path.status == TRP_PATH_COMPLETE ? "complete" : "partial", path.length);
    for (uint32_t i = 0; i < path.point_count; i++) {
        printf("  %4.1f, %4.1f%s\n", path.points[i].x, path.points[i].z,
               path.links[i].generation ? ", then by link" : "");
    }
    return path.status == TRP_PATH_COMPLETE;
}

static bool explore(trp_navmesh *navmesh, trp_navquery *query, trp_error *error) {
    bool open = show_path(query, "Open");

    trp_navshape gate = {.center = {15, 1, 8}, .size = {0.2f, 2, 4}};
    if (!trp_navmesh_add_obstacle(navmesh, gate, NULL, error)) {
        return false;
    }
    bool shut = !show_path(query, "With the gate shut");

    trp_navlink_options ladder = {.from = {14, 0, 8}, .to = {16, 0, 8}};
    if (!trp_navmesh_add_link(navmesh, &ladder, NULL, error)) {
        return false;
    }
    bool climbed = show_path(query, "With a ladder");
    return (open && shut && climbed) || trp_fail(error, TRP_ERROR_USAGE, "the paths are not as expected");
}

int main(void) {
    trp_error error;
    trp_triangles level = {VERTICES, INDICES, TRP_COUNT(VERTICES), TRP_COUNT(INDICES) / 3};
    trp_navmesh *navmesh = trp_navmesh_bake(level, NULL, &error);
    trp_navquery *query = navmesh ? trp_navquery_create(navmesh, &error) : NULL;
    bool explored = query && explore(navmesh, query, &error);
    if (!explored) {
        fprintf(stderr, "%s\n", error.message);
    }
    trp_navquery_destroy(query);
    trp_navmesh_destroy(navmesh);
    return explored ? EXIT_SUCCESS : EXIT_FAILURE;
}
