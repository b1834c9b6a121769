// Keeps each uncarved polygon's list of the obstacles over it, and finds the polygons that a change touches.
#include "nav/mesh/mesh.h"

#include <string.h>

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

bool trpi_navlive_mark(const trpi_navchange *change, const trp_table *applied, uint32_t first, uint32_t end) {
    trp_navmesh *navmesh = change->navmesh;
    const trp_table *obstacles = &navmesh->tables[TRPI_NAV_OBSTACLES];
    navmesh->live.workshop.wholes.count = 0;
    if (!TRPI_RESERVE(change->allocator, &navmesh->live.workshop.wholes, navmesh->base.polygons.count) ||
        !set_differing_covers(change, applied, obstacles, first, end, false) ||
        !set_differing_covers(change, obstacles, applied, first, end, true) ||
        (change->numbering == TRPI_NUMBER_AS_RECORDED && !mark_renumbered(change))) {
        return false;
    }
    mark_neighbors(navmesh);
    return true;
}
