#include "nav/mesh/mesh.h"

#include <string.h>

#define LIVE(member) TRPI_ARRAY_MEMBER(trpi_navlive, member)
const trpi_array_member TRPI_NAVLIVE_ARRAYS[] = {
    LIVE(polygons),  LIVE(edges),    LIVE(corners),      LIVE(tracks), LIVE(wholes),        LIVE(covers), LIVE(holds),
    LIVE(crossings), LIVE(arrivals), LIVE(linked_parts), LIVE(reach),  LIVE(region_epochs), {0},
};

#define WORKSHOP(member) TRPI_ARRAY_MEMBER(trpi_navworkshop, member)
const trpi_array_member TRPI_NAVWORKSHOP_ARRAYS[] = {
    WORKSHOP(wholes),          WORKSHOP(changes),
    WORKSHOP(cutter.vertices), WORKSHOP(cutter.pieces),
    WORKSHOP(first_stitches),  WORKSHOP(stitches),
    WORKSHOP(edges),           WORKSHOP(tracks),
    WORKSHOP(flooded),         WORKSHOP(front_of),
    WORKSHOP(fronts),          WORKSHOP(keys),
    WORKSHOP(leaders),         {0},
};

static bool copy_base(const trpi_navchange *change) {
    const trpi_navbase *base = &change->navmesh->base;
    trpi_navlive *live = &change->navmesh->live;
    if (!TRPI_SET_COUNT(change->allocator, &live->polygons, base->polygons.count) ||
        !TRPI_SET_COUNT(change->allocator, &live->edges, base->edges.count) ||
        !TRPI_SET_COUNT(change->allocator, &live->corners, base->corners.count)) {
        return false;
    }
    memcpy(live->polygons.items, base->polygons.items, base->polygons.count * sizeof(trpi_navpolygon));
    memcpy(live->edges.items, base->edges.items, base->edges.count * sizeof(trpi_navedge));
    for (uint32_t i = 0; i < base->corners.count; i++) {
        live->corners.items[i] = base->corners.items[i];
    }
    live->surface = base->surface;
    live->surface.polygons = live->polygons.items;
    live->surface.edges = live->edges.items;
    live->wholes.count = 0;
    live->covers.count = 0;
    live->holds.count = 0;
    live->workshop.front_of.count = 0;
    live->tally = (struct trpi_navtally){.free_corner = TRPI_NAV_NONE,
                                         .free_cover = TRPI_NAV_NONE,
                                         .edges_in_use = base->edges.count,
                                         .next_part = base->part_count};
    memset(live->tally.free_blocks, 0xFF, sizeof live->tally.free_blocks);
    live->serial++;
    return true;
}

// Adds what only carving needs.
static bool prepare_to_carve(const trpi_navchange *change) {
    const trpi_navbase *base = &change->navmesh->base;
    trpi_navlive *live = &change->navmesh->live;
    if (live->wholes.count > 0) {
        return true;
    }
    if (!TRPI_SET_COUNT(change->allocator, &live->tracks, base->edges.count) ||
        !TRPI_SET_COUNT(change->allocator, &live->region_epochs, TRPI_REGIONS * TRPI_REGIONS) ||
        !TRPI_SET_COUNT(change->allocator, &live->wholes, base->polygons.count)) {
        return false;
    }
    memset(live->region_epochs.items, 0, live->region_epochs.count * sizeof(uint32_t));
    for (uint32_t p = 0; p < base->polygons.count; p++) {
        const trpi_navpolygon *polygon = &base->polygons.items[p];
        live->wholes.items[p] = (trpi_navwhole){.first_cover = TRPI_NAV_NONE, .track_count = polygon->edge_count};
        for (uint32_t i = 0; i < polygon->edge_count; i++) {
            live->tracks.items[polygon->first_edge + i] = i;
        }
    }
    return true;
}

// The workshop's list has room for every polygon.
static void mark_recut(trpi_navlive *live, uint32_t whole) {
    if (!live->wholes.items[whole].recut) {
        live->wholes.items[whole].recut = true;
        live->workshop.wholes.items[live->workshop.wholes.count++] = whole;
    }
}

static bool set_cover(const trpi_navchange *change, uint32_t whole, uint32_t obstacle, bool covered) {
    trpi_navlive *live = &change->navmesh->live;
    if (covered && live->tally.free_cover == TRPI_NAV_NONE) {
        if (!TRPI_PUSH(change->allocator, &live->covers, (trpi_navcover){.next = TRPI_NAV_NONE})) {
            return false;
        }
        live->tally.free_cover = live->covers.count - 1;
    }
    trpi_navcover *covers = live->covers.items;
    uint32_t *link = &live->wholes.items[whole].first_cover;
    while (*link != TRPI_NAV_NONE && covers[*link].obstacle < obstacle) {
        link = &covers[*link].next;
    }
    // Moves an entry between the polygon's list and the free one.
    uint32_t *from = covered ? &live->tally.free_cover : link;
    uint32_t *to = covered ? link : &live->tally.free_cover;
    uint32_t entry = *from;
    *from = covers[entry].next;
    covers[entry] = (trpi_navcover){obstacle, *to};
    *to = entry;
    mark_recut(live, whole);
    return true;
}

static bool set_covers(const trpi_navchange *change, uint32_t obstacle, trp_navshape shape, bool covered) {
    const trp_navmesh *navmesh = change->navmesh;
    trpi_footprint footprint = trpi_footprint_of(shape, &navmesh->settings);
    trpi_navtree_walk walk;
    trpi_navtree_start(&walk, &navmesh->base.tree, footprint.box);
    for (uint32_t whole; (whole = trpi_navtree_next(&walk, 0)) != TRPI_NAV_NONE;) {
        if (trpi_footprint_may_cut(&footprint, &navmesh->base.surface, whole) &&
            !set_cover(change, whole, obstacle, covered)) {
            return false;
        }
    }
    return true;
}

static const trpi_navobstacle_row *obstacle_in(const trp_table *table, uint32_t index) {
    const trpi_navobstacle_row *row = index < table->count ? trp_table_row(table, index) : NULL;
    return row && row->generation % 2 == 1 ? row : NULL;
}

// Covers or uncovers the polygons under each obstacle of `table` that is not the same in `other`.
static bool set_differing_covers(const trpi_navchange *change, const trp_table *table, const trp_table *other,
                                 uint32_t first, uint32_t end, bool covered) {
    for (uint32_t i = first; i < end; i++) {
        const trpi_navobstacle_row *row = obstacle_in(table, i);
        const trpi_navobstacle_row *other_row = obstacle_in(other, i);
        if (row && (!other_row || memcmp(&row->shape, &other_row->shape, sizeof row->shape) != 0) &&
            !set_covers(change, i, row->shape, covered)) {
            return false;
        }
    }
    return true;
}

// The same obstacles can have come with other numbers for their pieces.
static bool mark_renumbered(const trpi_navchange *change) {
    trpi_navlive *live = &change->navmesh->live;
    const trp_table *pieces = &change->navmesh->tables[TRPI_NAV_PIECES];
    uint32_t base_count = change->navmesh->base.polygons.count;
    for (uint32_t i = 0; i < pieces->count || base_count + i < live->polygons.count; i++) {
        uint32_t owners[2] = {i < pieces->count ? ((const uint32_t *)pieces->rows)[i] : TRPI_NAV_NONE,
                              base_count + i < live->polygons.count ? live->polygons.items[base_count + i].whole
                                                                    : TRPI_NAV_NONE};
        for (int side = 0; side < 2 && owners[0] != owners[1]; side++) {
            if (owners[side] < base_count) {
                mark_recut(live, owners[side]);
            } else if (owners[side] != TRPI_NAV_NONE) {
                return false;
            }
        }
    }
    return true;
}

static void mark_neighbors(trp_navmesh *navmesh) {
    trpi_navlive *live = &navmesh->live;
    for (uint32_t i = 0, count = live->workshop.wholes.count; i < count; i++) {
        const trpi_navpolygon *polygon = &navmesh->base.polygons.items[live->workshop.wholes.items[i]];
        for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
            uint32_t neighbor = navmesh->base.edges.items[edge].neighbor;
            if (neighbor != TRPI_NAV_NONE && !live->wholes.items[neighbor].recut &&
                !live->wholes.items[neighbor].resewn) {
                live->wholes.items[neighbor].resewn = true;
                live->workshop.wholes.items[live->workshop.wholes.count++] = neighbor;
            }
        }
    }
}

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

static void close_change(trp_navmesh *navmesh) {
    trpi_navlive *live = &navmesh->live;
    for (uint32_t i = 0; i < live->workshop.wholes.count; i++) {
        uint32_t whole = live->workshop.wholes.items[i];
        live->wholes.items[whole].recut = false;
        live->wholes.items[whole].resewn = false;
        live->workshop.changed = trpi_bounds_join(live->workshop.changed, trpi_navtree_box(&navmesh->base.tree, whole));
    }
    trpi_regions regions = trpi_regions_under(navmesh->base.bounds, live->workshop.changed);
    live->tally.epoch++;
    for (uint32_t z = regions.first_z; z <= regions.last_z; z++) {
        for (uint32_t x = regions.first_x; x <= regions.last_x; x++) {
            live->region_epochs.items[z * TRPI_REGIONS + x] = live->tally.epoch;
        }
    }
}

// Makes sure that a reset to this state would find room. It writes each edge twice at most, after the base's.
static bool reserve_for_reset(const trpi_navchange *change) {
    trpi_navlive *live = &change->navmesh->live;
    uint64_t most = change->navmesh->base.edges.count + (uint64_t)live->tally.edges_in_use * 2;
    bool reserved =
        TRPI_RESERVE(change->allocator, &live->edges, most) && TRPI_RESERVE(change->allocator, &live->tracks, most);
    live->surface.edges = live->edges.items;
    return reserved;
}

static bool carve(const trpi_navchange *change, const trp_table *applied, uint32_t first, uint32_t end) {
    trp_navmesh *navmesh = change->navmesh;
    trpi_navworkshop *workshop = &navmesh->live.workshop;
    const trp_table *obstacles = &navmesh->tables[TRPI_NAV_OBSTACLES];
    workshop->wholes.count = 0;
    if (!prepare_to_carve(change) ||
        !TRPI_RESERVE(change->allocator, &workshop->wholes, navmesh->base.polygons.count) ||
        !set_differing_covers(change, applied, obstacles, first, end, false) ||
        !set_differing_covers(change, obstacles, applied, first, end, true) ||
        (change->numbering == TRPI_NUMBER_AS_RECORDED && !mark_renumbered(change))) {
        return false;
    }
    mark_neighbors(navmesh);
    if (!each_vertex(change, drop_corner) || !each_vertex(change, drop_twin) || !trpi_navlive_recut(change) ||
        !trpi_navlive_sew(change) || !each_vertex(change, add_corner) || !trpi_navlive_find_parts(change)) {
        return false;
    }
    if (workshop->wholes.count > 0) {
        close_change(navmesh);
    }
    return reserve_for_reset(change);
}

static bool update_from(const trpi_navchange *change, const trp_table *applied, uint32_t first, uint32_t end) {
    trp_navmesh *navmesh = change->navmesh;
    navmesh->live.workshop.changed = trpi_no_bounds();
    uint32_t next_part = navmesh->live.tally.next_part;
    bool only_carving =
        first < end && change->numbering == TRPI_NUMBER_ANEW && applied == &navmesh->applied[TRPI_NAV_OBSTACLES];
    return (first == end || carve(change, applied, first, end)) &&
           trpi_navlive_link(change, !only_carving || navmesh->live.tally.next_part != next_part);
}

bool trpi_navlive_update(const trpi_navchange *change, uint32_t first, uint32_t end) {
    return update_from(change, &change->navmesh->applied[TRPI_NAV_OBSTACLES], first, end);
}

bool trpi_navlive_reset(const trpi_navchange *change) {
    return copy_base(change) &&
           update_from(change, &(trp_table){0}, 0, change->navmesh->tables[TRPI_NAV_OBSTACLES].count);
}
