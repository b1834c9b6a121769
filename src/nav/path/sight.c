#include "nav/path/sight.h"

#include <string.h>

static bool make_room(trpi_sight *sight, const trp_allocator *allocator, uint32_t more) {
    return TRPI_RESERVE(allocator, &sight->cones, sight->cones.count + more) &&
           TRPI_RESERVE(allocator, &sight->seen, sight->seen.count + more);
}

static trpi_xz offset_of(const trpi_eye *eye, uint32_t edge) {
    return trpi_xz_sub(trpi_edge_start(&eye->surface->edges[edge]), eye->point);
}

static void note_vertex(trpi_sight *sight, const trpi_eye *eye, trpi_spoke spoke) {
    sight->seen.items[sight->seen.count] = spoke;
    sight->seen.count += (eye->surface->edges[spoke.edge].corner != TRPI_NAV_NONE) | (eye->excluded != 0);
}

static bool add_seed(trpi_sight *sight, const trpi_eye *eye, uint32_t polygon) {
    return trpi_target_in(&(trpi_target){.polygons = sight->seeds.items, .polygon_count = sight->seeds.count},
                          polygon) ||
           TRPI_PUSH(eye->allocator, &sight->seeds, polygon);
}

bool trpi_sight_open_point(trpi_sight *sight, const trpi_eye *eye, uint32_t polygon) {
    sight->seeds.count = 0;
    bool fits = add_seed(sight, eye, polygon);
    for (uint32_t s = 0; fits && s < sight->seeds.count; s++) {
        const trpi_navpolygon *seed = &eye->surface->polygons[sight->seeds.items[s]];
        fits = make_room(sight, eye->allocator, seed->edge_count);
        for (uint32_t e = seed->first_edge; fits && e < seed->first_edge + seed->edge_count; e++) {
            const trpi_navedge *edge = &eye->surface->edges[e];
            note_vertex(sight, eye, (trpi_spoke){sight->seeds.items[s], e});
            if (!trpi_edge_open(eye->surface, edge, eye->excluded)) {
                continue;
            }
            trpi_wedge wedge = {offset_of(eye, e), offset_of(eye, trpi_navedge_next(seed, e))};
            double width = trpi_xz_cross(wedge.right, wedge.left);
            if (width > 0) {
                sight->cones.items[sight->cones.count++] = (trpi_cone){{edge->neighbor, edge->twin}, wedge};
            } else if (trpi_xz_dot(wedge.right, wedge.left) <= 0) {
                fits = add_seed(sight, eye, edge->neighbor);
            }
        }
    }
    return fits;
}

// Keeps the share of a wedge that is to the left of a line. False if none is.
static bool clip(trpi_wedge *wedge, trpi_xz line) {
    double right = trpi_xz_cross(line, wedge->right);
    double left = trpi_xz_cross(line, wedge->left);
    *wedge = (trpi_wedge){right < 0 ? line : wedge->right, left < 0 ? trpi_xz_reverse(line) : wedge->left};
    return right > 0 || left > 0;
}

// Looks across the edges of one polygon of a corner's fan that do not touch the corner.
static void open_far_edges(trpi_sight *sight, const trpi_eye *eye, trpi_spoke spoke, trpi_wedge wedge) {
    const trpi_navpolygon *polygon = &eye->surface->polygons[spoke.polygon];
    uint32_t last = trpi_navedge_previous(polygon, spoke.edge);
    for (uint32_t e = trpi_navedge_next(polygon, spoke.edge); e != spoke.edge; e = trpi_navedge_next(polygon, e)) {
        const trpi_navedge *edge = &eye->surface->edges[e];
        bool open = trpi_edge_open(eye->surface, edge, eye->excluded);
        trpi_wedge across = {offset_of(eye, e), offset_of(eye, trpi_navedge_next(polygon, e))};
        // The next polygon of the fan has the last vertex too.
        if (trpi_wedge_holds(wedge, across.right) && !(e == last && open)) {
            note_vertex(sight, eye, (trpi_spoke){spoke.polygon, e});
        }
        if (open && trpi_xz_cross(across.right, across.left) > 0 && clip(&across, wedge.right) &&
            clip(&across, trpi_xz_reverse(wedge.left))) {
            sight->cones.items[sight->cones.count++] = (trpi_cone){{edge->neighbor, edge->twin}, across};
        }
    }
}

bool trpi_sight_open_corner(trpi_sight *sight, const trpi_eye *eye, trpi_spoke first_wall, trpi_wedge wedge) {
    sight->seeds.count = 0;
    trpi_spoke spoke = first_wall;
    do {
        if (!make_room(sight, eye->allocator, eye->surface->polygons[spoke.polygon].edge_count) ||
            !TRPI_PUSH(eye->allocator, &sight->seeds, spoke.polygon)) {
            return false;
        }
        open_far_edges(sight, eye, spoke, wedge);
    } while (trpi_fan_advance(eye->surface, &spoke, eye->excluded));
    return true;
}

// A choice that the compiler does not turn into a branch.
static trpi_xz choose(bool condition, trpi_xz chosen, trpi_xz otherwise) {
    uint64_t bits[2];
    memcpy(&bits[0], &chosen, sizeof chosen);
    memcpy(&bits[1], &otherwise, sizeof otherwise);
    bits[1] ^= (bits[0] ^ bits[1]) & (0 - (uint64_t)condition);
    memcpy(&chosen, &bits[1], sizeof chosen);
    return chosen;
}

// The edge by which a ray last leaves a polygon, were it turned a hair to the left. None if it misses.
static uint32_t last_exit(const trpi_eye *eye, const trpi_navpolygon *polygon, trpi_xz ray) {
    uint32_t last = TRPI_NAV_NONE;
    double farthest = 0;
    for (uint32_t e = polygon->first_edge; e < polygon->first_edge + polygon->edge_count; e++) {
        trpi_xz from = offset_of(eye, e);
        trpi_xz to = offset_of(eye, trpi_navedge_next(polygon, e));
        if (trpi_xz_cross(ray, from) <= 0 && trpi_xz_cross(ray, to) > 0) {
            double ahead = trpi_xz_cross(from, to) / (trpi_xz_cross(ray, to) - trpi_xz_cross(ray, from));
            last = ahead > farthest ? e : last;
            farthest = ahead > farthest ? ahead : farthest;
        }
    }
    return last;
}

// For a cone that grazes a dent, and so meets several edges in one direction. Each ray leaves by the farthest.
static void pass_dented(trpi_sight *sight, const trpi_eye *eye, trpi_cone cone) {
    const trpi_navpolygon *polygon = &eye->surface->polygons[cone.entry.polygon];
    uint32_t end = polygon->first_edge + polygon->edge_count;
    for (uint32_t e = polygon->first_edge; e < end; e++) {
        if (trpi_wedge_holds(cone.wedge, offset_of(eye, e))) {
            note_vertex(sight, eye, (trpi_spoke){cone.entry.polygon, e});
        }
    }
    trpi_wedge share = {cone.wedge.right, cone.wedge.right};
    while (trpi_xz_cross(share.left, cone.wedge.left) > 0) {
        share = (trpi_wedge){share.left, cone.wedge.left};
        for (uint32_t e = polygon->first_edge; e < end; e++) {
            trpi_xz vertex = offset_of(eye, e);
            bool inside = trpi_xz_cross(share.right, vertex) > 0 && trpi_xz_cross(vertex, share.left) > 0;
            share.left = inside ? vertex : share.left;
        }
        uint32_t exit = last_exit(eye, polygon, share.right);
        if (exit != TRPI_NAV_NONE && trpi_edge_open(eye->surface, &eye->surface->edges[exit], eye->excluded)) {
            const trpi_navedge *edge = &eye->surface->edges[exit];
            sight->cones.items[sight->cones.count++] = (trpi_cone){{edge->neighbor, edge->twin}, share};
        }
    }
}

// The heart of every search. It writes each cone and vertex first and then decides whether to keep it, since no
// processor could guess.
__attribute__((always_inline)) static inline bool pass(trpi_sight *sight, const trpi_eye *eye, trpi_cone cone,
                                                       uint32_t excluded) {
    const trpi_navpolygon *polygon = &eye->surface->polygons[cone.entry.polygon];
    if (!make_room(sight, eye->allocator, polygon->edge_count + 1)) {
        return false;
    }
    const trpi_navedge *edges = eye->surface->edges;
    trpi_xz origin = eye->point;
    uint32_t first = polygon->first_edge;
    uint32_t end = first + polygon->edge_count;
    trpi_cone *cones = sight->cones.items + sight->cones.count;
    trpi_spoke *seen = sight->seen.items + sight->seen.count;

    // Going round a convex polygon, vertices lie to the right of the cone, then in it, then to the left.
    trpi_xz right = cone.wedge.right; // Of what is still to be shared out.
    bool begun = false;
    bool ended = false;
    bool dented = false;
    uint32_t from = cone.entry.edge + 1 < end ? cone.entry.edge + 1 : first;
    for (uint32_t to; (to = from + 1 < end ? from + 1 : first) != cone.entry.edge; from = to) {
        trpi_xz vertex = trpi_xz_sub(trpi_edge_start(&edges[to]), origin);
        double past_right = trpi_xz_cross(right, vertex);
        double before_left = trpi_xz_cross(vertex, cone.wedge.left);
        bool advances = !ended & (past_right > 0);
        *cones = (trpi_cone){{edges[from].neighbor, edges[from].twin},
                             {right, choose(before_left > 0, vertex, cone.wedge.left)}};
        cones += advances & trpi_edge_open(eye->surface, &edges[from], excluded);
        *seen = (trpi_spoke){cone.entry.polygon, to};
        seen +=
            (before_left >= 0) & (ended | (past_right >= 0)) & ((edges[to].corner != TRPI_NAV_NONE) | (excluded != 0));
        dented |= begun & (before_left > 0) & (ended | (past_right < 0));
        begun |= advances;
        ended |= advances & !(before_left > 0);
        right = choose(advances, vertex, right);
    }
    if (dented) {
        pass_dented(sight, eye, cone);
        return true;
    }
    *cones = (trpi_cone){{edges[from].neighbor, edges[from].twin}, {right, cone.wedge.left}};
    cones += !ended & trpi_edge_open(eye->surface, &edges[from], excluded);
    sight->cones.count = (uint32_t)(cones - sight->cones.items);
    sight->seen.count = (uint32_t)(seen - sight->seen.items);
    return true;
}

bool trpi_sight_pass(trpi_sight *sight, const trpi_eye *eye, trpi_cone cone) {
    return pass(sight, eye, cone, eye->excluded);
}

bool trpi_sight_seeds_hold(const trpi_sight *sight, const trpi_target *target) {
    for (uint32_t i = 0; target && i < sight->seeds.count; i++) {
        if (trpi_target_in(target, sight->seeds.items[i])) {
            return true;
        }
    }
    return false;
}

trpi_outcome trpi_sight_sweep(trpi_sight *sight, const trpi_eye *eye, uint32_t first, const trpi_target *target,
                              uint32_t most_cones) {
    for (uint32_t i = first; i < sight->cones.count; i++) {
        trpi_cone cone = sight->cones.items[i];
        if (target && trpi_target_in(target, cone.entry.polygon) &&
            trpi_wedge_holds(cone.wedge, trpi_xz_sub(target->point, eye->point))) {
            return TRPI_FOUND;
        }
        if (i >= most_cones) {
            return TRPI_TOO_FAR;
        }
        if (!pass(sight, eye, cone, 0)) {
            return TRPI_NO_MEMORY;
        }
    }
    return TRPI_NOT_FOUND;
}

trpi_outcome trpi_sight_look_round(trpi_sight *sight, const trpi_eye *eye, uint32_t polygon) {
    trpi_sight_clear(sight);
    return trpi_sight_open_point(sight, eye, polygon) ? trpi_sight_sweep(sight, eye, 0, NULL, TRPI_MOST_CONES)
                                                      : TRPI_NO_MEMORY;
}
