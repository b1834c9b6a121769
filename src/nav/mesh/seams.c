// Joins freshly cut pieces to each other and to the polygons round them.
//
// First each edge borrows the vertices that the pieces across its track have within it, so that both sides have the
// same. Then edges with the same ends become twins. Rounding keeps the order of points along a line, so this needs no
// tolerance.
#include "nav/mesh/mesh.h"

#include <string.h>

typedef struct seam {
    const trpi_navchange *change;
    trpi_navlive *live;
    trpi_navworkshop *workshop;
    bool own_only; // Edges count as they were cut, without borrowed vertices.
} seam;

static uint32_t track_of(const trpi_navlive *live, uint32_t edge) {
    return live->tracks.items[edge] & ~TRPI_BORROWED;
}

static bool borrowed(const trpi_navlive *live, uint32_t edge) {
    return live->tracks.items[edge] & TRPI_BORROWED;
}

static trpi_xz stretch_end(const seam *sewing, trpi_spoke spoke) {
    do {
        spoke = trpi_spoke_next(&sewing->live->surface, spoke);
    } while (sewing->own_only && borrowed(sewing->live, spoke.edge));
    return trpi_spoke_start(&sewing->live->surface, spoke);
}

static bool add_stitch(const seam *sewing, trpi_spoke spoke, uint32_t track) {
    trpi_navworkshop *workshop = sewing->workshop;
    if (sewing->own_only && borrowed(sewing->live, spoke.edge)) {
        return true;
    }
    trpi_navstitch stitch = {trpi_spoke_start(&sewing->live->surface, spoke), stretch_end(sewing, spoke), spoke,
                             workshop->first_stitches.items[track]};
    workshop->first_stitches.items[track] = workshop->stitches.count;
    return TRPI_PUSH(sewing->change->allocator, &workshop->stitches, stitch);
}

// Files the edges of `other` that face `whole`, under the tracks of `whole` that they face. They may be the same.
static bool gather_from(const seam *sewing, uint32_t whole, uint32_t other) {
    const trpi_navbase *base = &sewing->change->navmesh->base;
    const trpi_navpolygon *uncut = &base->polygons.items[other];
    TRPI_EACH_PIECE (piece, &sewing->live->surface, other) {
        const trpi_navpolygon *polygon = &sewing->live->polygons.items[piece];
        for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
            uint32_t track = track_of(sewing->live, edge);
            uint32_t faced = TRPI_NAV_NONE;
            if (track >= uncut->edge_count) {
                faced = other == whole ? trpi_track_opposite(track, uncut->edge_count) : TRPI_NAV_NONE;
            } else if (base->edges.items[uncut->first_edge + track].neighbor == whole) {
                faced = base->edges.items[uncut->first_edge + track].twin - base->polygons.items[whole].first_edge;
            }
            if (faced != TRPI_NAV_NONE && !add_stitch(sewing, (trpi_spoke){piece, edge}, faced)) {
                return false;
            }
        }
    }
    return true;
}

static bool gather(const seam *sewing, uint32_t whole) {
    const trpi_navbase *base = &sewing->change->navmesh->base;
    trpi_navworkshop *workshop = sewing->workshop;
    uint32_t track_count = sewing->live->wholes.items[whole].track_count;
    workshop->stitches.count = 0;
    if (!TRPI_SET_COUNT(sewing->change->allocator, &workshop->first_stitches, track_count)) {
        return false;
    }
    memset(workshop->first_stitches.items, 0xFF, track_count * sizeof(uint32_t));
    const trpi_navpolygon *uncut = &base->polygons.items[whole];
    for (uint32_t i = 0; i < uncut->edge_count; i++) {
        // A neighbour along two edges has filed both the first time.
        uint32_t neighbor = base->edges.items[uncut->first_edge + i].neighbor;
        if (neighbor != TRPI_NAV_NONE && workshop->first_stitches.items[i] == TRPI_NAV_NONE &&
            !gather_from(sewing, whole, neighbor)) {
            return false;
        }
    }
    return track_count == uncut->edge_count || gather_from(sewing, whole, whole);
}

static bool put_vertex(const seam *sewing, trpi_xz point, float y, uint32_t track) {
    return TRPI_PUSH(sewing->change->allocator, &sewing->workshop->edges, trpi_navedge_at(point, y)) &&
           TRPI_PUSH(sewing->change->allocator, &sewing->workshop->tracks, track);
}

// Finds the end of a stitch that comes next after `*point` on the way to `to`. False if there is none before it.
static bool next_across(const trpi_navworkshop *workshop, uint32_t track, trpi_xz along, trpi_xz to, trpi_xz *point) {
    trpi_xz from = *point;
    double least = trpi_xz_dot(trpi_xz_sub(to, from), along);
    bool found = false;
    for (uint32_t s = workshop->first_stitches.items[track]; s != TRPI_NAV_NONE; s = workshop->stitches.items[s].next) {
        trpi_xz ends[2] = {workshop->stitches.items[s].from, workshop->stitches.items[s].to};
        for (int i = 0; i < 2; i++) {
            double ahead = trpi_xz_dot(trpi_xz_sub(ends[i], from), along);
            if (ahead > 0 && ahead < least) {
                least = ahead;
                *point = ends[i];
                found = true;
            }
        }
    }
    return found;
}

static bool borrow_vertices(const seam *sewing, uint32_t piece) {
    const trpi_navlive *live = sewing->live;
    const trpi_navpolygon *polygon = &live->polygons.items[piece];
    sewing->workshop->edges.count = 0;
    sewing->workshop->tracks.count = 0;
    for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
        if (borrowed(live, edge)) {
            continue;
        }
        uint32_t track = track_of(live, edge);
        trpi_xz point = trpi_edge_start(&live->edges.items[edge]);
        trpi_xz to = stretch_end(sewing, (trpi_spoke){piece, edge});
        trpi_xz along = trpi_xz_sub(to, point);
        bool put = put_vertex(sewing, point, live->edges.items[edge].y, track);
        while (put && next_across(sewing->workshop, track, along, to, &point)) {
            float y = trpi_navmesh_height(sewing->change->navmesh, polygon, point.x, point.z);
            put = put_vertex(sewing, point, y, track | TRPI_BORROWED);
        }
        if (!put) {
            return false;
        }
    }
    return trpi_navlive_write_edges(sewing->change, piece);
}

static bool pair_edges(const seam *sewing, uint32_t piece) {
    const trpi_navlive *live = sewing->live;
    const trpi_navpolygon *polygon = &live->polygons.items[piece];
    const trpi_navstitch *stitches = sewing->workshop->stitches.items;
    for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
        trpi_spoke spoke = {piece, edge};
        uint32_t s = sewing->workshop->first_stitches.items[track_of(live, edge)];
        for (; s != TRPI_NAV_NONE && live->edges.items[edge].neighbor == TRPI_NAV_NONE; s = stitches[s].next) {
            if (trpi_xz_same(stitches[s].to, trpi_spoke_start(&live->surface, spoke)) &&
                trpi_xz_same(stitches[s].from, trpi_spoke_end(&live->surface, spoke)) &&
                live->edges.items[stitches[s].spoke.edge].neighbor == TRPI_NAV_NONE) {
                trpi_navedges_pair(live->edges.items, spoke, stitches[s].spoke);
            }
        }
    }
    return true;
}

static bool each_piece(const seam *sewing, bool (*visit)(const seam *, uint32_t piece)) {
    for (uint32_t i = 0; i < sewing->workshop->wholes.count; i++) {
        uint32_t whole = sewing->workshop->wholes.items[i];
        if (!gather(sewing, whole)) {
            return false;
        }
        TRPI_EACH_PIECE (piece, &sewing->live->surface, whole) {
            if (!visit(sewing, piece)) {
                return false;
            }
        }
    }
    return true;
}

bool trpi_navlive_sew(const trpi_navchange *change) {
    trpi_navlive *live = &change->navmesh->live;
    return each_piece(&(seam){change, live, &live->workshop, .own_only = true}, borrow_vertices) &&
           each_piece(&(seam){change, live, &live->workshop, .own_only = false}, pair_edges);
}
