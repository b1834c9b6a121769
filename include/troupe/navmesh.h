// Navmeshes: where an agent of one size can walk, as convex polygons, and the shortest ways across them. They need no
// world. Queries only read the mesh, and are safe from several threads, each with a trp_navquery of its own.
#ifndef TROUPE_NAVMESH_H
#define TROUPE_NAVMESH_H

#include "troupe/state.h"

TRP_PUBLIC_BEGIN

typedef struct trp_navmesh trp_navmesh;

/// The working memory of searches on one mesh, for one thread.
typedef struct trp_navquery trp_navquery;

/// A point on a mesh.
typedef struct trp_navpoint {
    trp_vec3 position;
    uint32_t polygon;
} trp_navpoint;

typedef enum trp_path_status {
    TRP_PATH_NONE,    ///< The start is not near the mesh.
    TRP_PATH_PARTIAL, ///< The goal cannot be reached: the path leads to the nearest point that can.
    TRP_PATH_COMPLETE,
} trp_path_status;

typedef struct trp_path {
    trp_path_status status;
    float length;           ///< In metres.
    const trp_vec3 *points; ///< From the start to the end. They belong to the query, until its next search.
    uint32_t point_count;
} trp_path;

typedef struct trp_path_options {
    bool exact; ///< The true shortest path. The default is quicker, and at most 2% longer.
} trp_path_options;

void trp_navmesh_destroy(trp_navmesh *navmesh);

/// Finds the point of the mesh that is nearest to a position, within `reach` metres.
bool trp_navmesh_nearest(const trp_navmesh *navmesh, trp_vec3 position, float reach, trp_navpoint *nearest);

/// Whether there is a way from one point to the other. It needs no search.
bool trp_navmesh_reachable(const trp_navmesh *navmesh, trp_navpoint from, trp_navpoint to);

/// Draws a point, evenly by area, that can be reached from `from` and lies within `radius` metres of it. The radius
/// may be infinite.
bool trp_navmesh_random_point(const trp_navmesh *navmesh, trp_navpoint from, float radius, trp_random *random,
                              trp_navpoint *point);

/// A point in the largest connected part of the mesh.
trp_navpoint trp_navmesh_largest_part(const trp_navmesh *navmesh);

trp_navquery *trp_navquery_create(const trp_navmesh *navmesh, trp_error *error);
void trp_navquery_destroy(trp_navquery *query);

/// Finds a path between the points of the mesh that are nearest to two positions. `options` may be NULL. Returns false
/// when out of memory.
bool trp_navquery_path(trp_navquery *query, trp_vec3 from, trp_vec3 to, const trp_path_options *options,
                       trp_path *path);

void trp_navmesh_draw_lines(const trp_navmesh *navmesh, const trp_lines *lines);

/// What changes while a game runs, such as obstacles and links, for snapshots and hashes.
trp_state trp_navmesh_state(trp_navmesh *navmesh);

TRP_PUBLIC_END

#endif
