// Makes the triangles inside the polygons follow the ground, by adding the point that is furthest from them until none
// is far (Garland and Heckbert 1995). The ground under a point is found by stepping there from a vertex, which keeps to
// the right storey.
#include "nav/bake/sheet.h"

enum {
    FINEST_SPACING = 2,  // Between samples, in cells.
    COARSE_SAMPLES = 16, // A large triangle is first tried at about this many points.
};

// A point nearer than this many cells to an edge would make a sliver. The edge's own samples speak for it.
static const double EDGE_CLEARANCE = 0.7;

typedef struct walker {
    const trpi_voxels *voxels;
    uint32_t span;
    int32_t x, z;
} walker;

typedef struct sample {
    trpi_sheet_vertex vertex;
    double error; // In height units.
} sample;

static int32_t nearest_line(double cells) {
    return (int32_t)(cells + 0.5);
}

static walker walker_at(const trpi_sheet *sheet, const trpi_sheet_vertex *vertex) {
    return (walker){sheet->voxels, vertex->span, nearest_line(vertex->x), nearest_line(vertex->z)};
}

// Keeps near the straight line, and stops short if a wall is in the way.
static bool walk_to(walker *at, int32_t x, int32_t z) {
    int32_t across = x - at->x;
    int32_t along = z - at->z;
    int32_t sign_x = across < 0 ? -1 : 1;
    int32_t sign_z = along < 0 ? -1 : 1;
    while (at->x != x || at->z != z) {
        uint32_t by_x = at->x != x ? trpi_step(at->voxels, at->span, across < 0 ? TRPI_BACK_X : TRPI_ON_X) : 0;
        uint32_t by_z = at->z != z ? trpi_step(at->voxels, at->span, along < 0 ? TRPI_BACK_Z : TRPI_ON_Z) : 0;
        bool x_lags = (x - at->x) * sign_x * along * sign_z >= (z - at->z) * sign_z * across * sign_x;
        if (by_x && (x_lags || !by_z)) {
            at->span = by_x;
            at->x += sign_x;
        } else if (by_z) {
            at->span = by_z;
            at->z += sign_z;
        } else {
            return false;
        }
    }
    return true;
}

static void try_point(sample *worst, walker *at, double x, double z, double expected) {
    if (walk_to(at, nearest_line(x), nearest_line(z))) {
        int32_t height = trpi_corner_height(at->voxels, at->span);
        double error = __builtin_fabs(height - expected);
        if (error > worst->error) {
            *worst = (sample){{.x = (float)x, .z = (float)z, .height = height, .span = at->span}, error};
        }
    }
}

// The ground is known only at the corners of cells, so each sample is where the edge crosses a line of them.
static sample worst_on_edge(const trpi_sheet *sheet, uint32_t edge) {
    const trpi_sheet_vertex *from = trpi_edge_from(sheet, edge);
    const trpi_sheet_vertex *to = trpi_edge_to(sheet, edge);
    if (from->x > to->x || (from->x == to->x && from->z > to->z)) {
        // The tile across a border must choose the same points.
        from = to;
        to = trpi_edge_from(sheet, edge);
    }
    double across = (double)to->x - from->x;
    double along = (double)to->z - from->z;
    int32_t cells = nearest_line(trpi_most(across, __builtin_fabs(along)));
    walker at = walker_at(sheet, from);
    sample worst = {0};
    for (int32_t i = FINEST_SPACING; i + FINEST_SPACING <= cells; i += FINEST_SPACING) {
        double share = (double)i / cells;
        try_point(&worst, &at, from->x + across * share, from->z + along * share,
                  from->height + (to->height - from->height) * share);
    }
    return worst;
}

// A triangle, as its plane and as three lines that a sample must be inside.
typedef struct patch {
    const trpi_sheet_vertex *first;
    trpi_range rows, columns;
    double slope_x, slope_z;
    double line_x[3], line_z[3], line[3];
    double cells;
} patch;

static patch patch_of(const trpi_sheet *sheet, uint32_t triangle) {
    patch shape = {.first = trpi_edge_from(sheet, 3 * triangle)};
    double x[3], z[3];
    shape.cells =
        trpi_turn(shape.first, trpi_edge_from(sheet, 3 * triangle + 1), trpi_edge_from(sheet, 3 * triangle + 2)) / 2;
    for (uint32_t i = 0; i < 3; i++) {
        const trpi_sheet_vertex *from = trpi_edge_from(sheet, 3 * triangle + i);
        const trpi_sheet_vertex *to = trpi_edge_to(sheet, 3 * triangle + i);
        const trpi_sheet_vertex *opposite = trpi_edge_from(sheet, trpi_previous_edge(3 * triangle + i));
        x[i] = from->x;
        z[i] = from->z;
        shape.line_x[i] = (double)to->z - from->z;
        shape.line_z[i] = (double)from->x - to->x;
        shape.line[i] = -shape.line_x[i] * from->x - shape.line_z[i] * from->z;
        if (trpi_is_border(sheet, 3 * triangle + i)) {
            shape.line[i] -= EDGE_CLEARANCE * __builtin_sqrt(trpi_square_distance(from, to));
        }
        double weight = shape.cells > 0 ? (opposite->height - shape.first->height) / (2 * shape.cells) : 0;
        shape.slope_x += weight * shape.line_x[i];
        shape.slope_z += weight * shape.line_z[i];
    }
    shape.columns = trpi_range_of(x);
    shape.rows = trpi_range_of(z);
    return shape;
}

static trpi_range row_within(const patch *shape, int32_t z) {
    trpi_range row = shape->columns;
    for (int i = 0; i < 3; i++) {
        double rest = shape->line_z[i] * z + shape->line[i];
        if (shape->line_x[i] > 0) {
            row.low = trpi_most(row.low, -rest / shape->line_x[i]);
        } else if (shape->line_x[i] < 0) {
            row.high = trpi_least(row.high, -rest / shape->line_x[i]);
        } else if (rest < 0) {
            row.high = -1;
        }
    }
    return row;
}

static int32_t next_multiple(double cells, int32_t spacing) {
    return -trpi_round_down(-cells / spacing) * spacing;
}

static sample worst_inside(const trpi_sheet *sheet, const patch *shape, int32_t spacing) {
    sample worst = {0};
    walker row_start = walker_at(sheet, shape->first);
    for (int32_t z = next_multiple(shape->rows.low, spacing); z <= shape->rows.high; z += spacing) {
        trpi_range row = row_within(shape, z);
        int32_t x = row.low <= row.high ? next_multiple(row.low, spacing) : INT32_MAX;
        if (x > row.high) {
            continue;
        }
        walk_to(&row_start, x, z);
        walker at = row_start;
        double row_height = shape->first->height + (z - (double)shape->first->z) * shape->slope_z;
        for (; x <= row.high; x += spacing) {
            try_point(&worst, &at, x, z, row_height + (x - (double)shape->first->x) * shape->slope_x);
        }
    }
    return worst;
}

static bool split_at(trpi_sheet *sheet, uint32_t triangle, trpi_sheet_vertex vertex) {
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (trpi_square_distance(trpi_edge_from(sheet, edge), &vertex) < EDGE_CLEARANCE * EDGE_CLEARANCE) {
            return true;
        }
    }
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (trpi_turn(trpi_edge_from(sheet, edge), trpi_edge_to(sheet, edge), &vertex) <= 0) {
            return trpi_sheet_split_edge(sheet, edge, vertex, &sheet->list);
        }
    }
    return trpi_sheet_split_triangle(sheet, triangle, vertex, &sheet->list);
}

static bool refine_inside(trpi_sheet *sheet, uint32_t triangle, double tolerance) {
    patch shape = patch_of(sheet, triangle);
    int32_t coarse =
        FINEST_SPACING * (int32_t)(__builtin_sqrt(trpi_most(shape.cells, 0) / COARSE_SAMPLES) / FINEST_SPACING);
    sample worst = coarse > FINEST_SPACING ? worst_inside(sheet, &shape, coarse) : (sample){0};
    if (worst.error <= tolerance) {
        worst = worst_inside(sheet, &shape, FINEST_SPACING);
    }
    return worst.error <= tolerance || split_at(sheet, triangle, worst.vertex);
}

// Splits one border edge of the triangle, if one needs it.
static bool refine_borders(trpi_sheet *sheet, uint32_t triangle, double tolerance) {
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (trpi_is_border(sheet, edge)) {
            sample worst = worst_on_edge(sheet, edge);
            if (worst.error > tolerance) {
                return trpi_sheet_split_edge(sheet, edge, worst.vertex, &sheet->list);
            }
        }
    }
    return true;
}

typedef bool refinement(trpi_sheet *sheet, uint32_t triangle, double tolerance);

// Goes over the triangles in rounds: all of them, and then those that the last round changed.
static bool refine_all(trpi_sheet *sheet, refinement *refine) {
    // Half is kept in hand for the ground between the samples.
    double tolerance = sheet->voxels->plan->settings.cell_height * TRPI_UNITS_PER_METRE / 2;
    bool first_round = true;
    sheet->list.count = 0;
    while (first_round || sheet->list.count > 0) {
        uint32_t count = sheet->labels.count;
        if (!trpi_sheet_clear_marks(sheet, count)) {
            return false;
        }
        for (; sheet->list.count > 0; sheet->list.count--) {
            sheet->marks.items[sheet->list.items[sheet->list.count - 1]] = true;
        }
        for (uint32_t triangle = 0; triangle < count; triangle++) {
            if ((first_round || sheet->marks.items[triangle]) && sheet->labels.items[triangle] != TRPI_UNUSED &&
                !refine(sheet, triangle, tolerance)) {
                return false;
            }
        }
        first_round = false;
    }
    return true;
}

bool trpi_sheet_add_relief(trpi_sheet *sheet) {
    return refine_all(sheet, refine_borders) && refine_all(sheet, refine_inside);
}
