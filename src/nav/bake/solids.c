#include "nav/bake/solids.h"

#include "nav/bake/facet.h"

#include <float.h>
#include <string.h>

// Where a face and its reverse coincide, the one that faces down is met first by this many metres.
static const double SHEET_THICKNESS = 0.001;

// Edge 3t + i runs from corner i of triangle t to the next.
typedef struct shells {
    trp_triangles level;
    uint32_t *parents; // A forest of triangles, with a tree for each shell.
    uint32_t *slots;   // A hash set of edges, without regard to direction. Each is one more than its edge, or 0.
    uint32_t slot_count;
} shells;

// In a slot: the edge has been met in both directions.
static const uint32_t PAIRED = UINT32_C(1) << 31;

static trp_vec3 edge_start(trp_triangles level, uint32_t edge) {
    return level.vertices[level.indices[edge]];
}

static trp_vec3 edge_end(trp_triangles level, uint32_t edge) {
    return edge_start(level, edge % 3 == 2 ? edge - 2 : edge + 1);
}

static bool same_place(trp_vec3 a, trp_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static uint32_t hash_place(trp_vec3 place) {
    uint32_t bits[3];
    place = trp_vec3_add(place, (trp_vec3){0, 0, 0}); // Turns -0 into 0.
    memcpy(bits, &place, sizeof bits);
    uint64_t mixed = (bits[0] | (uint64_t)bits[2] << 32) ^ bits[1] * UINT64_C(0xC2B2AE3D27D4EB4F);
    return (uint32_t)((mixed ^ mixed >> 29) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static uint32_t shell_of(const shells *all, uint32_t triangle) {
    while (all->parents[triangle] != triangle) {
        all->parents[triangle] = all->parents[all->parents[triangle]];
        triangle = all->parents[triangle];
    }
    return triangle;
}

static void add_edge(const shells *all, uint32_t edge) {
    trp_vec3 start = edge_start(all->level, edge);
    trp_vec3 end = edge_end(all->level, edge);
    uint32_t at = (uint32_t)((uint64_t)(hash_place(start) + hash_place(end)) * all->slot_count >> 32);
    for (; all->slots[at]; at = at + 1 < all->slot_count ? at + 1 : 0) {
        uint32_t other = (all->slots[at] & ~PAIRED) - 1;
        trp_vec3 other_start = edge_start(all->level, other);
        trp_vec3 other_end = edge_end(all->level, other);
        bool opposite = same_place(start, other_end) && same_place(end, other_start);
        if (opposite || (same_place(start, other_start) && same_place(end, other_end))) {
            all->slots[at] |= opposite ? PAIRED : 0;
            all->parents[shell_of(all, edge / 3)] = shell_of(all, other / 3);
            return;
        }
    }
    all->slots[at] = edge + 1;
}

static void find_rims(const shells *all, float *rims) {
    uint32_t count = all->level.triangle_count;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        all->parents[triangle] = triangle;
        rims[triangle] = -FLT_MAX;
    }
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        trp_vec3 a = trpi_level_corner(all->level, triangle, 0);
        trp_vec3 b = trpi_level_corner(all->level, triangle, 1);
        trp_vec3 c = trpi_level_corner(all->level, triangle, 2);
        for (uint32_t i = 0; i < 3 && !same_place(a, b) && !same_place(b, c) && !same_place(c, a); i++) {
            add_edge(all, 3 * triangle + i);
        }
    }
    for (uint32_t at = 0; at < all->slot_count; at++) {
        if (all->slots[at] && !(all->slots[at] & PAIRED)) {
            uint32_t edge = all->slots[at] - 1;
            float *rim = &rims[shell_of(all, edge / 3)];
            *rim = trp_max(*rim, trp_max(edge_start(all->level, edge).y, edge_end(all->level, edge).y));
        }
    }
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        rims[triangle] = rims[shell_of(all, triangle)];
    }
}

bool trpi_solids_find(trpi_solids *solids, const trpi_bake_plan *plan) {
    uint32_t count = plan->level.triangle_count + 1;
    *solids = (trpi_solids){trp_allocate(plan->allocator, count, sizeof *solids->rims), count};
    shells all = {.level = plan->level, .slot_count = 5 * count};
    all.parents = trp_allocate(plan->allocator, count, sizeof *all.parents);
    all.slots = trp_allocate(plan->allocator, all.slot_count, sizeof *all.slots);
    bool allocated = solids->rims && all.parents && all.slots;
    if (allocated) {
        find_rims(&all, solids->rims);
    }
    trp_free(plan->allocator, all.slots, all.slot_count, sizeof *all.slots);
    trp_free(plan->allocator, all.parents, count, sizeof *all.parents);
    return allocated;
}

void trpi_solids_free(trpi_solids *solids, const trp_allocator *allocator) {
    trp_free(allocator, solids->rims, solids->count, sizeof *solids->rims);
    *solids = (trpi_solids){0};
}

// Exactly the negative when the edge is reversed, so no ray slips between two triangles.
static double side_of(trp_vec3 from, trp_vec3 to, trp_vec3 point) {
    return ((double)from.z - point.z) * ((double)to.x - point.x) -
           ((double)from.x - point.x) * ((double)to.z - point.z);
}

bool trpi_solids_contain(const trpi_solids *solids, trp_triangles level, trpi_bin nearby, trp_vec3 point) {
    double nearest = DBL_MAX;
    bool sees_back = false;
    for (const uint32_t *triangle = nearby.triangles; triangle < nearby.triangles + nearby.count; triangle++) {
        if (solids->rims[*triangle] >= point.y) {
            continue;
        }
        trp_vec3 a = trpi_level_corner(level, *triangle, 0);
        trp_vec3 b = trpi_level_corner(level, *triangle, 1);
        trp_vec3 c = trpi_level_corner(level, *triangle, 2);
        double weights[3] = {side_of(b, c, point), side_of(c, a, point), side_of(a, b, point)};
        trpi_range range = trpi_range_of(weights);
        bool faces_up = range.high > 0;
        if (faces_up == (range.low < 0)) {
            continue;
        }
        double y = (weights[0] * a.y + weights[1] * b.y + weights[2] * c.y) / (weights[0] + weights[1] + weights[2]);
        y += faces_up ? SHEET_THICKNESS : 0;
        if (y > point.y && y < nearest) {
            nearest = y;
            sees_back = faces_up;
        }
    }
    return sees_back;
}
