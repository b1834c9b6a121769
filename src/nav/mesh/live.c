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
    if (first == end) {
        return true;
    }
    if (!prepare_to_carve(change) || !trpi_navlive_mark(change, applied, first, end) || !trpi_navlive_detach(change) ||
        !trpi_navlive_recut(change) || !trpi_navlive_sew(change) || !trpi_navlive_find_corners(change) ||
        !trpi_navlive_find_parts(change)) {
        return false;
    }
    if (change->navmesh->live.workshop.wholes.count > 0) {
        close_change(change->navmesh);
    }
    return reserve_for_reset(change);
}

bool trpi_navlive_update(const trpi_navchange *change, uint32_t first, uint32_t end) {
    trpi_navlive *live = &change->navmesh->live;
    uint32_t next_part = live->tally.next_part;
    bool links_kept = first < end && change->numbering == TRPI_NUMBER_ANEW; // The change is of an obstacle.
    live->workshop.changed = trpi_no_bounds();
    return carve(change, &change->navmesh->applied[TRPI_NAV_OBSTACLES], first, end) &&
           trpi_navlive_link(change, !links_kept || live->tally.next_part != next_part);
}

bool trpi_navlive_reset(const trpi_navchange *change) {
    return copy_base(change) && carve(change, &(trp_table){0}, 0, change->navmesh->tables[TRPI_NAV_OBSTACLES].count) &&
           trpi_navlive_link(change, true);
}
