// Turns what the cutter leaves of a polygon into polygons of the live surface, and keeps the pool of their edges.
#include "nav/mesh/mesh.h"

#include <string.h>

// A free block of edges keeps its size in its first edge's `twin`, and the next block in its `neighbor`.
static uint32_t *free_blocks(trpi_navlive *live, uint32_t size) {
    return &live->tally.free_blocks[size < TRPI_EDGE_BLOCK_SIZES ? size : TRPI_EDGE_BLOCK_SIZES - 1];
}

void trpi_navlive_drop_edges(trpi_navlive *live, uint32_t polygon) {
    trpi_navpolygon *dropped = &live->polygons.items[polygon];
    if (dropped->edge_count > 0) {
        uint32_t *first = free_blocks(live, dropped->edge_count);
        live->edges.items[dropped->first_edge].neighbor = *first;
        live->edges.items[dropped->first_edge].twin = dropped->edge_count;
        *first = dropped->first_edge;
        live->tally.edges_in_use -= dropped->edge_count;
        dropped->edge_count = 0;
    }
}

static uint32_t take_block(const trpi_navchange *change, uint32_t size) {
    trpi_navlive *live = &change->navmesh->live;
    for (uint32_t *link = free_blocks(live, size); *link != TRPI_NAV_NONE; link = &live->edges.items[*link].neighbor) {
        uint32_t first = *link;
        if (live->edges.items[first].twin == size) {
            *link = live->edges.items[first].neighbor;
            return first;
        }
    }
    uint64_t total = (uint64_t)live->edges.count + size;
    if (!TRPI_SET_COUNT(change->allocator, &live->tracks, total) ||
        !TRPI_SET_COUNT(change->allocator, &live->edges, total)) {
        return TRPI_NAV_NONE;
    }
    live->surface.edges = live->edges.items;
    return (uint32_t)total - size;
}

bool trpi_navlive_write_edges(const trpi_navchange *change, uint32_t polygon) {
    trpi_navlive *live = &change->navmesh->live;
    uint32_t count = live->workshop.edges.count;
    trpi_navlive_drop_edges(live, polygon);
    if (count == 0) {
        return true;
    }
    uint32_t first = count <= UINT16_MAX ? take_block(change, count) : TRPI_NAV_NONE;
    if (first == TRPI_NAV_NONE) {
        return false;
    }
    memcpy(live->edges.items + first, live->workshop.edges.items, count * sizeof(trpi_navedge));
    memcpy(live->tracks.items + first, live->workshop.tracks.items, count * sizeof(uint32_t));
    live->polygons.items[polygon].first_edge = first;
    live->polygons.items[polygon].edge_count = (uint16_t)count;
    live->tally.edges_in_use += count;
    return true;
}

static bool note_change(const trpi_navchange *change, uint32_t polygon) {
    return change->numbering == TRPI_NUMBER_AS_RECORDED ||
           TRPI_PUSH(change->allocator, &change->navmesh->live.workshop.changes, polygon);
}

static const trpi_navpolygon UNUSED = {.part = TRPI_NAV_NONE, .whole = TRPI_NAV_NONE, .next_piece = TRPI_NAV_NONE};

// Takes the pieces of a polygon away, and frees their numbers.
static bool drop_pieces(const trpi_navchange *change, uint32_t whole) {
    trpi_navlive *live = &change->navmesh->live;
    for (uint32_t piece = whole, next; piece != TRPI_NAV_NONE; piece = next) {
        next = live->polygons.items[piece].next_piece;
        trpi_navlive_drop_edges(live, piece);
        live->polygons.items[piece] = UNUSED;
        if (!note_change(change, piece)) {
            return false;
        }
        if (piece != whole && change->numbering == TRPI_NUMBER_ANEW) {
            uint32_t row = piece - change->navmesh->base.polygons.count;
            ((uint32_t *)change->navmesh->tables[TRPI_NAV_PIECES].rows)[row] = TRPI_NAV_NONE;
            live->tally.lowest_free_piece = row < live->tally.lowest_free_piece ? row : live->tally.lowest_free_piece;
        }
    }
    live->polygons.items[whole].whole = whole;
    return true;
}

// Makes the surface as long as the base and the table of pieces.
static bool fit_to_table(const trpi_navchange *change) {
    trpi_navlive *live = &change->navmesh->live;
    uint32_t old_count = live->polygons.count;
    uint32_t count = change->navmesh->base.polygons.count + change->navmesh->tables[TRPI_NAV_PIECES].count;
    if (!TRPI_SET_COUNT(change->allocator, &live->polygons, count)) {
        return false;
    }
    for (uint32_t i = old_count; i < count; i++) {
        live->polygons.items[i] = UNUSED;
    }
    live->surface.polygons = live->polygons.items;
    live->surface.polygon_count = count;
    return true;
}

// Chains the recorded numbers to the polygons that are being cut, lowest first.
static void chain_recorded(trp_navmesh *navmesh) {
    trpi_navlive *live = &navmesh->live;
    const uint32_t *owners = navmesh->tables[TRPI_NAV_PIECES].rows;
    for (uint32_t row = navmesh->tables[TRPI_NAV_PIECES].count; row-- > 0;) {
        if (owners[row] != TRPI_NAV_NONE && live->wholes.items[owners[row]].recut) {
            uint32_t piece = navmesh->base.polygons.count + row;
            live->polygons.items[piece].next_piece = live->polygons.items[owners[row]].next_piece;
            live->polygons.items[owners[row]].next_piece = piece;
        }
    }
    live->tally.lowest_free_piece = 0;
}

// The number for the piece after `last`: the recorded one, or else the lowest that is free. None on failure.
static uint32_t next_number(const trpi_navchange *change, uint32_t last) {
    trpi_navlive *live = &change->navmesh->live;
    if (change->numbering == TRPI_NUMBER_AS_RECORDED) {
        return live->polygons.items[last].next_piece;
    }
    trp_table *pieces = &change->navmesh->tables[TRPI_NAV_PIECES];
    uint32_t row = live->tally.lowest_free_piece;
    while (row < pieces->count && ((const uint32_t *)pieces->rows)[row] != TRPI_NAV_NONE) {
        row++;
    }
    uint32_t piece = change->navmesh->base.polygons.count + row;
    if ((row == pieces->count && !(trp_table_push(pieces, change->allocator) && fit_to_table(change))) ||
        !note_change(change, piece)) {
        return TRPI_NAV_NONE;
    }
    ((uint32_t *)pieces->rows)[row] = live->polygons.items[last].whole;
    live->tally.lowest_free_piece = row + 1;
    live->polygons.items[last].next_piece = piece;
    return piece;
}

// Puts a piece's edges in the workshop, rounded to the lattice, without those that then have no length.
static bool round_piece(const trpi_navchange *change, trpi_cut_piece piece) {
    const trp_navmesh *navmesh = change->navmesh;
    trpi_navworkshop *workshop = &change->navmesh->live.workshop;
    if (!TRPI_RESERVE(change->allocator, &workshop->edges, piece.count) ||
        !TRPI_RESERVE(change->allocator, &workshop->tracks, piece.count)) {
        return false;
    }
    const trpi_navpolygon *whole = &navmesh->base.polygons.items[workshop->cutter.whole];
    const trpi_navedge *whole_edges = navmesh->base.edges.items + whole->first_edge;
    float quantum = navmesh->base.surface.quantum;
    workshop->edges.count = 0;
    for (uint32_t i = 0; i < piece.count; i++) {
        const trpi_cut_vertex *from = &workshop->cutter.vertices.items[piece.first + i];
        const trpi_cut_vertex *to = i + 1 < piece.count ? from + 1 : from - i;
        trpi_xz point = {trpi_snap(from->x, quantum), trpi_snap(from->z, quantum)};
        if (!trpi_xz_same(point, (trpi_xz){trpi_snap(to->x, quantum), trpi_snap(to->z, quantum)})) {
            bool uncut =
                from->track < whole->edge_count && trpi_xz_same(point, trpi_edge_start(&whole_edges[from->track]));
            float y = uncut ? whole_edges[from->track].y : trpi_navmesh_height(navmesh, whole, point.x, point.z);
            workshop->tracks.items[workshop->edges.count] = from->track;
            workshop->edges.items[workshop->edges.count++] = trpi_navedge_at(point, y);
        }
    }
    return true;
}

static bool cut_covers(const trpi_navchange *change, uint32_t whole) {
    const trp_navmesh *navmesh = change->navmesh;
    trpi_navlive *live = &change->navmesh->live;
    const trpi_navobstacle_row *obstacles = navmesh->tables[TRPI_NAV_OBSTACLES].rows;
    if (!trpi_cutter_start(&live->workshop.cutter, navmesh, change->allocator, whole)) {
        return false;
    }
    for (uint32_t c = live->wholes.items[whole].first_cover; c != TRPI_NAV_NONE; c = live->covers.items[c].next) {
        trpi_footprint footprint =
            trpi_footprint_of(obstacles[live->covers.items[c].obstacle].shape, &navmesh->settings);
        if (!trpi_cutter_cut(&live->workshop.cutter, navmesh, change->allocator, &footprint)) {
            return false;
        }
    }
    live->wholes.items[whole].track_count = live->workshop.cutter.track_count;
    return true;
}

static bool add_pieces(const trpi_navchange *change, uint32_t whole) {
    trpi_navlive *live = &change->navmesh->live;
    uint32_t last = TRPI_NAV_NONE;
    for (uint32_t i = 0; i < live->workshop.cutter.pieces.count; i++) {
        if (!round_piece(change, live->workshop.cutter.pieces.items[i])) {
            return false;
        }
        if (live->workshop.edges.count == 0) {
            continue;
        }
        last = last == TRPI_NAV_NONE ? whole : next_number(change, last);
        if (last == TRPI_NAV_NONE) {
            return false;
        }
        trpi_navpolygon piece = change->navmesh->base.polygons.items[whole];
        piece.edge_count = 0;
        piece.part = TRPI_NAV_NONE;
        piece.next_piece = live->polygons.items[last].next_piece;
        live->polygons.items[last] = piece;
        if (!trpi_navlive_write_edges(change, last)) {
            return false;
        }
    }
    return live->polygons.items[last == TRPI_NAV_NONE ? whole : last].next_piece == TRPI_NAV_NONE;
}

static bool note_pieces(const trpi_navchange *change, uint32_t whole) {
    TRPI_EACH_PIECE (piece, &change->navmesh->live.surface, whole) {
        if (!note_change(change, piece)) {
            return false;
        }
    }
    return true;
}

bool trpi_navlive_recut(const trpi_navchange *change) {
    const trpi_navlive *live = &change->navmesh->live;
    for (uint32_t i = 0; i < live->workshop.wholes.count; i++) {
        uint32_t whole = live->workshop.wholes.items[i];
        if (!(live->wholes.items[whole].recut ? drop_pieces(change, whole) : note_pieces(change, whole))) {
            return false;
        }
    }
    if (!fit_to_table(change)) {
        return false;
    }
    if (change->numbering == TRPI_NUMBER_AS_RECORDED) {
        chain_recorded(change->navmesh);
    }
    for (uint32_t i = 0; i < live->workshop.wholes.count; i++) {
        uint32_t whole = live->workshop.wholes.items[i];
        if (live->wholes.items[whole].recut && !(cut_covers(change, whole) && add_pieces(change, whole))) {
            return false;
        }
    }
    return true;
}
