#include "nav/mesh/cutter.h"

#include "nav/mesh/mesh.h"

static const double HALF_ROOT_TWO = 0.70710678118654752;

// A vertex this many quanta from a side counts as on it, so that obstacles that touch leave no crack.
static const double ON_SIDE_QUANTA = 2;

// The mesh may lie above the true ground by a cell and a half, or by this.
static const float LEAST_HEIGHT_MARGIN_METRES = 0.05f;

trpi_footprint trpi_footprint_of(trp_navshape shape, const trpi_navsettings *settings) {
    // The long sides come first, so that the bevels only split off small triangles.
    static const trpi_xz NORMALS[TRPI_FOOTPRINT_SIDES] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                                          {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    double sine = trp_sin(shape.yaw);
    double cosine = trp_cos(shape.yaw);
    double radius = (double)shape.radius + settings->radius;
    trpi_footprint footprint;
    for (int i = 0; i < TRPI_FOOTPRINT_SIDES; i++) {
        double scale = NORMALS[i].x != 0 && NORMALS[i].z != 0 ? HALF_ROOT_TWO : 1;
        double x = (NORMALS[i].x * cosine + NORMALS[i].z * sine) * scale;
        double z = (NORMALS[i].z * cosine - NORMALS[i].x * sine) * scale;
        double reach =
            ((double)trp_abs(NORMALS[i].x) * shape.size.x + trp_abs(NORMALS[i].z) * shape.size.z) * scale / 2;
        footprint.sides[i] =
            (struct trpi_footprint_side){x, z, x * shape.center.x + z * shape.center.z + reach + radius};
    }
    float across = (float)__builtin_fabs(sine);
    float along = (float)__builtin_fabs(cosine);
    float rim = (float)radius * (across + along);
    float half_x = (along * shape.size.x + across * shape.size.z) / 2 + rim;
    float half_z = (across * shape.size.x + along * shape.size.z) / 2 + rim;

    // It takes the ground that it stands on however low it is, but not a floor that is level with its top.
    float margin = trp_max(1.5f * settings->cell_height, LEAST_HEIGHT_MARGIN_METRES);
    float bottom = shape.center.y - shape.size.y / 2;
    float highest = trp_max(bottom + shape.size.y - margin, bottom + margin);
    footprint.box =
        (trp_bounds){{shape.center.x - half_x, bottom - trp_max(settings->height, margin), shape.center.z - half_z},
                     {shape.center.x + half_x, highest, shape.center.z + half_z}};
    return footprint;
}

static double beyond(const struct trpi_footprint_side *side, double x, double z) {
    return side->x * x + side->z * z - side->offset;
}

bool trpi_footprint_may_cut(const trpi_footprint *footprint, const trpi_navsurface *surface, uint32_t polygon) {
    const trpi_navedge *edges = surface->edges + surface->polygons[polygon].first_edge;
    uint32_t count = surface->polygons[polygon].edge_count;
    for (int s = 0; s < TRPI_FOOTPRINT_SIDES; s++) {
        bool any_within = false;
        for (uint32_t i = 0; i < count; i++) {
            any_within |= beyond(&footprint->sides[s], edges[i].x, edges[i].z) < 0;
        }
        if (!any_within) {
            return false;
        }
    }
    trp_vec3 center = trp_vec3_lerp(footprint->box.min, footprint->box.max, 0.5f);
    trpi_xz gap = trpi_xz_sub(trpi_polygon_nearest(surface, polygon, trpi_xz_of(center)), trpi_xz_of(center));
    return trpi_xz_length(gap) <= trpi_xz_distance(trpi_xz_of(footprint->box.max), trpi_xz_of(center));
}

// The vertices from `first` on, as a piece.
static trpi_cut_piece piece_from(const trpi_cutter *cutter, uint32_t first) {
    trpi_cut_piece piece = {first, cutter->vertices.count - first, TRPI_FAR, TRPI_FAR, -TRPI_FAR, -TRPI_FAR};
    for (const trpi_cut_vertex *v = cutter->vertices.items + first; v < cutter->vertices.items + first + piece.count;
         v++) {
        piece.min_x = trp_min(piece.min_x, (float)v->x);
        piece.min_z = trp_min(piece.min_z, (float)v->z);
        piece.max_x = trp_max(piece.max_x, (float)v->x);
        piece.max_z = trp_max(piece.max_z, (float)v->z);
    }
    return piece;
}

bool trpi_cutter_start(trpi_cutter *cutter, const trp_navmesh *navmesh, const trp_allocator *allocator,
                       uint32_t whole) {
    const trpi_navpolygon *polygon = &navmesh->base.polygons.items[whole];
    if (!TRPI_SET_COUNT(allocator, &cutter->vertices, polygon->edge_count)) {
        return false;
    }
    for (uint32_t i = 0; i < polygon->edge_count; i++) {
        const trpi_navedge *edge = &navmesh->base.edges.items[polygon->first_edge + i];
        cutter->vertices.items[i] = (trpi_cut_vertex){edge->x, edge->z, i};
    }
    cutter->whole = whole;
    cutter->track_count = polygon->edge_count;
    cutter->pieces.count = 0;
    return TRPI_PUSH(allocator, &cutter->pieces, piece_from(cutter, 0));
}

typedef struct split {
    const struct trpi_footprint_side *side;
    double tolerance;
} split;

// 1 outside the side, -1 inside, and 0 on it.
static int sign_of(split by, const trpi_cut_vertex *vertex) {
    double distance = beyond(by.side, vertex->x, vertex->z);
    return (distance > by.tolerance) - (distance < -by.tolerance);
}

// Appends the share of a piece that has the sign `keep`. There must be room.
static trpi_cut_piece append_half(trpi_cutter *cutter, trpi_cut_piece piece, split by, int keep, uint32_t track) {
    const trpi_cut_vertex *vertices = cutter->vertices.items + piece.first;
    uint32_t first = cutter->vertices.count;
    trpi_cut_vertex *out = cutter->vertices.items + first;
    int from_sign = sign_of(by, vertices) * keep;
    for (uint32_t i = 0; i < piece.count; i++) {
        const trpi_cut_vertex *from = &vertices[i];
        const trpi_cut_vertex *to = &vertices[i + 1 < piece.count ? i + 1 : 0];
        int to_sign = sign_of(by, to) * keep;
        // An edge that lies along the side, where the piece is thinner than the tolerance, goes with the outer half.
        bool edge_kept = from_sign > 0 || to_sign > 0 || (from_sign == 0 && to_sign == 0 && keep > 0);
        if (from_sign >= 0) {
            *out++ = (trpi_cut_vertex){from->x, from->z, edge_kept ? from->track : track};
        }
        if (from_sign * to_sign < 0) {
            double near = beyond(by.side, from->x, from->z);
            double share = near / (near - beyond(by.side, to->x, to->z));
            *out++ = (trpi_cut_vertex){from->x + (to->x - from->x) * share, from->z + (to->z - from->z) * share,
                                       from_sign > 0 ? track : from->track};
        }
        from_sign = to_sign;
    }
    cutter->vertices.count = (uint32_t)(out - cutter->vertices.items);
    return piece_from(cutter, first);
}

static bool stands_in(const trp_navmesh *navmesh, const trpi_cutter *cutter, trpi_cut_piece piece, trp_bounds box) {
    const trpi_navpolygon *polygon = &navmesh->base.polygons.items[cutter->whole];
    float lowest = TRPI_FAR;
    float highest = -TRPI_FAR;
    for (uint32_t i = piece.first; i < piece.first + piece.count; i++) {
        const trpi_cut_vertex *vertex = &cutter->vertices.items[i];
        float height = trpi_navmesh_height(navmesh, polygon, (float)vertex->x, (float)vertex->z);
        lowest = trp_min(lowest, height);
        highest = trp_max(highest, height);
    }
    return lowest <= box.max.y && highest > box.min.y;
}

// Splits off what lies outside each side in turn, and leaves the rest in `inner`, with no vertices if there is none.
static bool peel(trpi_cutter *cutter, const trp_allocator *allocator, const trpi_footprint *footprint, double tolerance,
                 trpi_cut_piece *inner) {
    for (int s = 0; s < TRPI_FOOTPRINT_SIDES; s++) {
        split by = {&footprint->sides[s], tolerance};
        bool outside = false;
        bool inside = false;
        for (uint32_t i = inner->first; i < inner->first + inner->count; i++) {
            int sign = sign_of(by, &cutter->vertices.items[i]);
            outside |= sign > 0;
            inside |= sign < 0;
        }
        if (!outside) {
            continue;
        }
        if (!inside) {
            inner->count = 0;
            return true;
        }
        if (!TRPI_RESERVE(allocator, &cutter->vertices, cutter->vertices.count + (uint64_t)inner->count * 4) ||
            !TRPI_PUSH(allocator, &cutter->pieces, append_half(cutter, *inner, by, 1, cutter->track_count))) {
            return false;
        }
        *inner = append_half(cutter, *inner, by, -1, cutter->track_count + 1);
        cutter->track_count += 2;
    }
    return true;
}

bool trpi_cutter_cut(trpi_cutter *cutter, const trp_navmesh *navmesh, const trp_allocator *allocator,
                     const trpi_footprint *footprint) {
    trp_bounds box = footprint->box;
    for (uint32_t p = 0, count = cutter->pieces.count; p < count; p++) {
        trpi_cut_piece inner = cutter->pieces.items[p];
        if ((inner.min_x > box.max.x) | (inner.max_x < box.min.x) | (inner.min_z > box.max.z) |
            (inner.max_z < box.min.z) | (inner.count == 0)) {
            continue;
        }
        trpi_cutter before = *cutter;
        if (!peel(cutter, allocator, footprint, ON_SIDE_QUANTA * navmesh->base.surface.quantum, &inner)) {
            return false;
        }
        if (inner.count > 0 && stands_in(navmesh, cutter, inner, box)) {
            cutter->pieces.items[p].count = 0;
        } else {
            cutter->vertices.count = before.vertices.count;
            cutter->pieces.count = before.pieces.count;
            cutter->track_count = before.track_count;
        }
    }
    return true;
}
