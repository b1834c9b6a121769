// Takes the corners of changed polygons away before a change, and finds them again after it.
#include "nav/mesh/mesh.h"

// Sets the number of a corner in the edges round it, and counts their polygons as changed for what queries remember.
static void tag_corner(trp_navmesh *navmesh, const trpi_navcorner *corner, uint32_t number) {
    trpi_navlive *live = &navmesh->live;
    trpi_corner_tag(&live->surface, corner, number);
    trpi_spoke spoke = corner->spoke;
    do {
        trp_bounds box = trpi_navtree_box(&navmesh->base.tree, live->polygons.items[spoke.polygon].whole);
        live->workshop.changed = trpi_bounds_join(live->workshop.changed, box);
    } while (trpi_fan_advance(&live->surface, &spoke, 0));
}

static bool drop_corner(const trpi_navchange *change, trpi_spoke spoke) {
    trpi_navlive *live = &change->navmesh->live;
    uint32_t number = live->edges.items[spoke.edge].corner;
    if (number == TRPI_NAV_NONE) {
        return true;
    }
    tag_corner(change->navmesh, &live->corners.items[number], TRPI_NAV_NONE);
    if (number >= change->navmesh->base.corners.count) {
        live->corners.items[number].spoke = (trpi_spoke){TRPI_NAV_NONE, live->tally.free_corner};
        live->tally.free_corner = number;
    }
    return true;
}

// Leaves no edge pointing at one that is about to be written anew.
static bool drop_twin(const trpi_navchange *change, trpi_spoke spoke) {
    trpi_navedge *edges = change->navmesh->live.edges.items;
    if (edges[spoke.edge].neighbor != TRPI_NAV_NONE) {
        edges[edges[spoke.edge].twin].neighbor = TRPI_NAV_NONE;
        edges[edges[spoke.edge].twin].twin = TRPI_NAV_NONE;
    }
    return true;
}

// The base's corner at the same place, if there is one.
static uint32_t base_corner(const trp_navmesh *navmesh, const trpi_navcorner *corner) {
    const trpi_navbase *base = &navmesh->base;
    const trpi_navpolygon *whole = &base->polygons.items[navmesh->live.polygons.items[corner->spoke.polygon].whole];
    for (uint32_t edge = whole->first_edge; edge < whole->first_edge + whole->edge_count; edge++) {
        if (trpi_xz_same(trpi_edge_start(&base->edges.items[edge]), corner->point)) {
            return base->edges.items[edge].corner;
        }
    }
    return TRPI_NAV_NONE;
}

static bool add_corner(const trpi_navchange *change, trpi_spoke spoke) {
    trpi_navlive *live = &change->navmesh->live;
    trpi_navcorner corner;
    if (live->edges.items[spoke.edge].corner != TRPI_NAV_NONE || !trpi_corner_find(&live->surface, spoke, 0, &corner)) {
        return true;
    }
    uint32_t number = base_corner(change->navmesh, &corner);
    if (number == TRPI_NAV_NONE && live->tally.free_corner != TRPI_NAV_NONE) {
        number = live->tally.free_corner;
        live->tally.free_corner = live->corners.items[number].spoke.edge;
    } else if (number == TRPI_NAV_NONE) {
        number = live->corners.count;
        if (!TRPI_PUSH(change->allocator, &live->corners, corner)) {
            return false;
        }
    }
    live->corners.items[number] = corner;
    tag_corner(change->navmesh, &corner, number);
    return true;
}

static bool each_vertex(const trpi_navchange *change, bool (*visit)(const trpi_navchange *, trpi_spoke)) {
    const trpi_navlive *live = &change->navmesh->live;
    for (uint32_t i = 0; i < live->workshop.wholes.count; i++) {
        TRPI_EACH_PIECE (piece, &live->surface, live->workshop.wholes.items[i]) {
            const trpi_navpolygon *polygon = &live->polygons.items[piece];
            for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
                if (!visit(change, (trpi_spoke){piece, edge})) {
                    return false;
                }
            }
        }
    }
    return true;
}

bool trpi_navlive_detach(const trpi_navchange *change) {
    return each_vertex(change, drop_corner) && each_vertex(change, drop_twin);
}

bool trpi_navlive_find_corners(const trpi_navchange *change) {
    return each_vertex(change, add_corner);
}
