#include "nav/mesh/base.h"

// An atlas may take this many cones for each corner, and some to start with.
enum { CONES_PER_CORNER = 400, SPARE_CONES = 1 << 18 };

typedef struct mapping {
    trpi_navbase *base;
    trpi_surveyor *surveyor;
    const trp_allocator *allocator;
} mapping;

static bool append_views(const mapping *map, trpi_xz from) {
    trpi_surveyor *surveyor = map->surveyor;
    if (!TRPI_RESERVE(map->allocator, &surveyor->views, (uint64_t)surveyor->views.count + surveyor->sight.seen.count)) {
        return false;
    }
    for (uint32_t i = 0; i < surveyor->sight.seen.count; i++) {
        const trpi_navedge *edge = &map->base->edges.items[surveyor->sight.seen.items[i].edge];
        surveyor->views.items[surveyor->views.count++] =
            (trpi_view){edge->corner, trpi_xz_distance(trpi_edge_start(edge), from)};
    }
    return true;
}

static trpi_outcome list_hops(const mapping *map) {
    trpi_navbase *base = map->base;
    trpi_surveyor *surveyor = map->surveyor;
    trpi_survey survey = {&base->surface, base->corners.items, base->bounds, map->allocator, &surveyor->sight};
    base->atlas.hops.count = 0;
    surveyor->views.count = 0;
    surveyor->view_ends.items[0] = 0;
    uint64_t cones = 0;
    for (uint32_t c = 0; c < base->corners.count; c++) {
        trpi_outcome outcome = trpi_hoplist_make(&survey, c, &base->atlas.hops, &base->atlas.lists.items[c]);
        if (outcome != TRPI_FOUND) {
            return outcome;
        }
        if (!append_views(map, base->corners.items[c].point)) {
            return TRPI_NO_MEMORY;
        }
        surveyor->view_ends.items[c + 1] = surveyor->views.count;
        // Gives up early where the corners so far are well over their share.
        cones += surveyor->sight.cones.count;
        if (cones > SPARE_CONES + (uint64_t)CONES_PER_CORNER * (c + (base->corners.count - c) / 8)) {
            return TRPI_TOO_FAR;
        }
    }
    return TRPI_FOUND;
}

static bool relax_views(const mapping *map, uint32_t first, uint32_t end, float distance) {
    trpi_surveyor *surveyor = map->surveyor;
    if (!TRPI_RESERVE(map->allocator, &surveyor->heap, (uint64_t)surveyor->heap.count + end - first)) {
        return false;
    }
    float *distances = surveyor->distances.items;
    for (uint32_t v = first; v < end; v++) {
        trpi_view view = surveyor->views.items[v];
        if (distance + view.distance < distances[view.corner]) {
            distances[view.corner] = distance + view.distance;
            trpi_heap_push(&surveyor->heap, distance + view.distance, view.corner);
        }
    }
    return true;
}

// Dijkstra's search. A path may set out from the landmark in any direction, so it looks all round first.
static bool measure_from(const mapping *map, uint32_t landmark) {
    trpi_surveyor *surveyor = map->surveyor;
    const trpi_navcorner *corner = &map->base->corners.items[landmark];
    trpi_eye eye = {&map->base->surface, map->allocator, corner->point, 0};
    uint32_t first = surveyor->views.count = surveyor->view_ends.items[map->base->corners.count];
    surveyor->heap.count = 0;
    if (trpi_sight_look_round(&surveyor->sight, &eye, corner->spoke.polygon) == TRPI_NO_MEMORY ||
        !append_views(map, corner->point) || !relax_views(map, first, surveyor->views.count, 0)) {
        return false;
    }
    const uint32_t *ends = surveyor->view_ends.items;
    while (surveyor->heap.count > 0) {
        trpi_heap_entry nearest = trpi_heap_pop(&surveyor->heap);
        if (nearest.key == surveyor->distances.items[nearest.value] &&
            !relax_views(map, ends[nearest.value], ends[nearest.value + 1], nearest.key)) {
            return false;
        }
    }
    return true;
}

static uint32_t outermost(const trpi_navbase *base, const uint64_t *members, uint32_t count) {
    const trpi_navcorner *corners = base->corners.items;
    uint32_t best = (uint32_t)members[0];
    for (uint32_t i = 1; i < count; i++) {
        trpi_xz point = corners[(uint32_t)members[i]].point;
        best = point.x + point.z < corners[best].point.x + corners[best].point.z ? (uint32_t)members[i] : best;
    }
    return best;
}

// Each landmark is the corner that is farthest from all the earlier ones.
static bool label_part(const mapping *map, const uint64_t *members, uint32_t count) {
    float *distances = map->surveyor->distances.items;
    float *remoteness = map->surveyor->remoteness.items;
    trpi_label *labels = trpi_labels_aligned(&map->base->atlas.labels);
    uint32_t landmark = outermost(map->base, members, count);
    for (int k = 0; k < TRPI_LANDMARKS; k++) {
        if (!measure_from(map, landmark)) {
            return false;
        }
        float farthest = -1;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t c = (uint32_t)members[i];
            float distance = labels[c].distances[k] = distances[c] < TRPI_FAR ? distances[c] : 0;
            distances[c] = TRPI_FAR;
            remoteness[c] = trp_min(remoteness[c], distance);
            if (remoteness[c] > farthest) {
                farthest = remoteness[c];
                landmark = c;
            }
        }
    }
    return true;
}

static bool label_corners(const mapping *map) {
    const trpi_navbase *base = map->base;
    trpi_surveyor *surveyor = map->surveyor;
    uint32_t count = base->corners.count;
    if (!TRPI_RESERVE(map->allocator, &surveyor->by_part, count) ||
        !TRPI_RESERVE(map->allocator, &surveyor->distances, count) ||
        !TRPI_RESERVE(map->allocator, &surveyor->remoteness, count) ||
        !TRPI_SET_COUNT(map->allocator, &map->base->atlas.labels, count + 1)) {
        return false;
    }
    uint64_t *by_part = surveyor->by_part.items;
    for (uint32_t c = 0; c < count; c++) {
        by_part[c] = (uint64_t)base->polygons.items[base->corners.items[c].spoke.polygon].part << 32 | c;
        surveyor->distances.items[c] = TRPI_FAR;
        surveyor->remoteness.items[c] = TRPI_FAR;
    }
    trpi_sort_keys(by_part, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && by_part[end] >> 32 == by_part[first] >> 32) {
            end++;
        }
        if (!label_part(map, by_part + first, end - first)) {
            return false;
        }
    }
    return true;
}

bool trpi_atlas_build(trpi_navbase *base, trpi_surveyor *surveyor, const trp_allocator *allocator) {
    mapping map = {base, surveyor, allocator};
    if (!TRPI_SET_COUNT(allocator, &base->atlas.lists, base->corners.count) ||
        !TRPI_RESERVE(allocator, &surveyor->view_ends, base->corners.count + 1)) {
        return false;
    }
    trpi_outcome outcome = list_hops(&map);
    base->atlas.usable = outcome == TRPI_FOUND;
    return base->atlas.usable ? label_corners(&map) : outcome == TRPI_TOO_FAR;
}
