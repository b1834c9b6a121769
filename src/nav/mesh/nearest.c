// The nearest point of the mesh, and what can be reached from where.
#include "nav/mesh/mesh.h"

// A point this far from its polygon is taken to be from before a change.
static const float STALE_METRES = 0.01f;

bool trpi_navmesh_nearest_among(const trp_navmesh *navmesh, trp_vec3 position, float reach, uint32_t from,
                                uint32_t excluded, trp_navpoint *nearest) {
    if (!trp_vec3_finite(position) || !(reach >= 0)) {
        return false;
    }
    const trpi_navsurface *surface = &navmesh->live.surface;
    float least = reach * reach;
    bool found = false;
    trpi_navtree_walk walk;
    trpi_navtree_start(&walk, &navmesh->base.tree, (trp_bounds){position, position});
    for (uint32_t whole; (whole = trpi_navtree_next(&walk, least)) != TRPI_NAV_NONE;) {
        trpi_piece_walk pieces;
        trpi_piece_walk_start(&pieces, &navmesh->live, whole, trpi_xz_of(position));
        for (uint32_t piece; (piece = trpi_piece_walk_next(&pieces, least)) != TRPI_NAV_NONE;) {
            const trpi_navpolygon *polygon = &surface->polygons[piece];
            if (((excluded >> polygon->area) & 1) ||
                (from != TRPI_NAV_NONE && !trpi_navlive_leads(&navmesh->live, from, polygon->part))) {
                continue;
            }
            trpi_xz place = trpi_polygon_nearest(surface, piece, trpi_xz_of(position));
            trpi_xz aside = trpi_xz_sub(place, trpi_xz_of(position));
            if (aside.x * aside.x + aside.z * aside.z > least) {
                continue;
            }
            trp_vec3 point = trpi_navmesh_point(navmesh, piece, place).position;
            trp_vec3 gap = trp_vec3_sub(point, position);
            float square = trp_vec3_dot(gap, gap);
            if (square < least || (square == least && !found)) {
                *nearest = (trp_navpoint){point, piece};
                least = square;
                found = true;
            }
            if (square == 0) {
                return true;
            }
        }
    }
    return found;
}

bool trp_navmesh_nearest(const trp_navmesh *navmesh, trp_vec3 position, float reach, trp_navpoint *nearest) {
    return trpi_navmesh_nearest_among(navmesh, position, reach, TRPI_NAV_NONE, 0, nearest);
}

// Whether a point's polygon is in use, and its position a number.
static bool is_valid(const trp_navmesh *navmesh, trp_navpoint point) {
    const trpi_navsurface *surface = &navmesh->live.surface;
    return point.polygon < surface->polygon_count && surface->polygons[point.polygon].edge_count > 0 &&
           trpi_within_limits(point.position);
}

bool trpi_navpoint_refresh(const trp_navmesh *navmesh, trp_navpoint *point) {
    if (is_valid(navmesh, *point)) {
        trpi_xz place = trpi_xz_of(point->position);
        if (trpi_xz_distance(place, trpi_polygon_nearest(&navmesh->live.surface, point->polygon, place)) <=
            STALE_METRES) {
            return true;
        }
    }
    return trp_navmesh_nearest(navmesh, point->position, TRPI_FAR, point);
}

trp_navpoint trp_navmesh_nearest_reachable(const trp_navmesh *navmesh, trp_navpoint from, trp_vec3 position) {
    if (trpi_navpoint_refresh(navmesh, &from)) {
        trpi_navmesh_nearest_among(navmesh, position, TRPI_FAR, navmesh->live.polygons.items[from.polygon].part, 0,
                                   &from);
    }
    return from;
}

bool trp_navmesh_reachable(const trp_navmesh *navmesh, trp_navpoint from, trp_navpoint to) {
    const trpi_navpolygon *polygons = navmesh->live.polygons.items;
    return trpi_navpoint_refresh(navmesh, &from) && trpi_navpoint_refresh(navmesh, &to) &&
           trpi_navlive_leads(&navmesh->live, polygons[from.polygon].part, polygons[to.polygon].part);
}
