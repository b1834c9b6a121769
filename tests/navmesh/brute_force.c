#include "site.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_WALLS = 4096 };

// Each vertex stands this far out from its wall, so that no line need graze anything.
static const double STAND_OFF_METRES = 1e-7;

typedef struct point {
    double x, z;
} point;

typedef struct graph {
    point walls[MOST_WALLS][2];
    point nodes[MOST_WALLS + 2];
    double distances[MOST_WALLS + 2];
    bool done[MOST_WALLS + 2];
    uint32_t wall_count;
    uint32_t node_count;
} graph;

static double side(point a, point b, point c) {
    return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
}

static point direction(point from, point to) {
    double length = hypot(to.x - from.x, to.z - from.z);
    return (point){(to.x - from.x) / length, (to.z - from.z) / length};
}

static void list_walls(graph *all, const trp_navmesh *navmesh) {
    for (uint32_t p = 0; p < trp_navmesh_polygon_limit(navmesh); p++) {
        for (uint32_t i = 0; i < trp_navmesh_polygon(navmesh, p).corner_count; i++) {
            bool wall;
            trp_vec3 from = trp_navmesh_corner(navmesh, p, i, &wall);
            trp_vec3 to = trp_navmesh_corner(navmesh, p, i + 1, NULL);
            assert_true(all->wall_count < MOST_WALLS);
            all->walls[all->wall_count][0] = (point){from.x, from.z};
            all->walls[all->wall_count][1] = (point){to.x, to.z};
            all->wall_count += wall;
        }
    }
}

// Adds a node wherever one wall follows another with a turn away from the open ground.
static void list_corners(graph *all) {
    for (uint32_t a = 0; a < all->wall_count; a++) {
        for (uint32_t b = 0; b < all->wall_count; b++) {
            point at = all->walls[a][1];
            if (at.x == all->walls[b][0].x && at.z == all->walls[b][0].z &&
                side(all->walls[a][0], at, all->walls[b][1]) < 0) {
                point in = direction(all->walls[a][0], at);
                point out = direction(at, all->walls[b][1]);
                point away = direction((point){0, 0}, (point){in.z + out.z, -in.x - out.x});
                all->nodes[all->node_count++] =
                    (point){at.x + away.x * STAND_OFF_METRES, at.z + away.z * STAND_OFF_METRES};
            }
        }
    }
}

static bool is_clear(const graph *all, point a, point b) {
    for (uint32_t i = 0; i < all->wall_count; i++) {
        const point *wall = all->walls[i];
        if ((side(a, b, wall[0]) > 0) != (side(a, b, wall[1]) > 0) &&
            (side(wall[0], wall[1], a) > 0) != (side(wall[0], wall[1], b) > 0)) {
            return false;
        }
    }
    return true;
}

static void relax_from(graph *all, uint32_t node) {
    for (uint32_t i = 0; i < all->node_count; i++) {
        double distance =
            all->distances[node] + hypot(all->nodes[i].x - all->nodes[node].x, all->nodes[i].z - all->nodes[node].z);
        if (distance < all->distances[i] && is_clear(all, all->nodes[node], all->nodes[i])) {
            all->distances[i] = distance;
        }
    }
}

double brute_force_length(const trp_navmesh *navmesh, trp_vec3 from, trp_vec3 to) {
    graph *all = calloc(1, sizeof *all);
    if (!all) {
        abort();
    }
    all->nodes[all->node_count++] = (point){from.x, from.z};
    all->nodes[all->node_count++] = (point){to.x, to.z};
    list_walls(all, navmesh);
    list_corners(all);
    for (uint32_t i = 1; i < all->node_count; i++) {
        all->distances[i] = INFINITY;
    }
    for (uint32_t nearest = 0; nearest != 1;) {
        all->done[nearest] = true;
        relax_from(all, nearest);
        nearest = 1;
        for (uint32_t i = 2; i < all->node_count; i++) {
            nearest = !all->done[i] && all->distances[i] < all->distances[nearest] ? i : nearest;
        }
    }
    double length = all->distances[1];
    free(all);
    return length;
}
