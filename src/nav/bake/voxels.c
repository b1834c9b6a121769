// Turns triangles into spans without clipping them. By the separating axis theorem, a triangle touches a box if its
// plane does, and its outline does as seen along each axis (Schwarz and Seidel 2010). So the heights that it takes up
// in a cell are those that its plane, its row and its column have in common.
#include "nav/bake/voxels.h"

#include <float.h>

typedef struct cell_range {
    int32_t first, end;
} cell_range;

// A triangle on its way into the columns.
typedef struct brush {
    trpi_facet facet;
    cell_range columns, rows;
    uint32_t ground; // What goes with each top to make a span's ground. 0 if it cannot be walked on.
    bool walkable;
    double slope_x, slope_z;
    trpi_range plane; // Over the cell whose least corner is the facet's first. Endless for an upright triangle.
} brush;

// The cells that a range enters, not those that it only touches. A wall between two cells goes into the one behind it.
static cell_range cells_of(trpi_range range, double normal) {
    cell_range cells = {trpi_round_down(range.low), -trpi_round_down(-range.high)};
    if (cells.first == cells.end) {
        cells.first -= normal > 0;
        cells.end = cells.first + 1;
    }
    return cells;
}

static cell_range overlap(cell_range a, cell_range b) {
    return (cell_range){trpi_int_max(a.first, b.first), trpi_int_min(a.end, b.end)};
}

static uint32_t take_span(trpi_voxels *voxels) {
    uint32_t taken = voxels->unused;
    if (!taken) {
        return voxels->spans.count++;
    }
    voxels->unused = voxels->spans.items[taken].above;
    return taken;
}

static void absorb(trpi_span *span, const trpi_span *other) {
    span->bottom = trpi_int_min(span->bottom, other->bottom);
    span->top = trpi_int_max(span->top, other->top);
    span->ground = span->ground > other->ground ? span->ground : other->ground;
}

// There must be room for one more span. The order in which spans are added plays no part in the result.
static inline void add_span(trpi_voxels *voxels, uint32_t column, trpi_span added, int32_t height) {
    trpi_span *spans = voxels->spans.items;
    trpi_span *span = &spans[column];
    if (span->top == TRPI_SKY) {
        *span = added;
        return;
    }
    while (added.bottom - span->top >= height) {
        if (!span->above) {
            span->above = take_span(voxels);
            spans[span->above] = added;
            return;
        }
        span = &spans[span->above];
    }
    if (span->bottom - added.top >= height) {
        added.above = take_span(voxels);
        spans[added.above] = *span;
        *span = added;
        return;
    }
    absorb(span, &added);
    while (spans[span->above].bottom - span->top < height) {
        uint32_t merged = span->above;
        absorb(span, &spans[merged]);
        span->above = spans[merged].above;
        spans[merged] = (trpi_span){.above = voxels->unused};
        voxels->unused = merged;
    }
}

static trpi_span span_between(const brush *paint, double low, double high) {
    int32_t top = (int32_t)(high + 0.5);
    uint32_t ground = paint->walkable ? ((uint32_t)top << TRPI_GROUND_HEIGHT_SHIFT) + paint->ground : 0;
    return (trpi_span){trpi_int_min((int32_t)(low + 0.5), top), top, ground, 0};
}

static void paint_level_row(trpi_voxels *voxels, const brush *paint, int32_t z, cell_range cells) {
    trpi_span span = span_between(paint, paint->facet.y[0], paint->facet.y[0]);
    int32_t height = voxels->plan->height;
    uint32_t column = trpi_column_at(voxels, cells.first, z);
    for (int32_t x = cells.first; x < cells.end; x++) {
        add_span(voxels, column++, span, height);
    }
}

static void paint_row(trpi_voxels *voxels, const brush *paint, int32_t z, cell_range cells, trpi_range row) {
    const trpi_range *columns = voxels->column_heights.items;
    int32_t height = voxels->plan->height;
    double row_rise = (z - paint->facet.z[0]) * paint->slope_z;
    uint32_t column = trpi_column_at(voxels, cells.first, z);
    for (int32_t x = cells.first; x < cells.end; x++) {
        trpi_range strip = columns[x - paint->columns.first];
        double rise = row_rise + (x - paint->facet.x[0]) * paint->slope_x;
        double high = trpi_least(trpi_least(row.high, strip.high), trpi_most(paint->plane.high + rise, row.low));
        double low = trpi_most(trpi_most(row.low, strip.low), trpi_least(paint->plane.low + rise, high));
        add_span(voxels, column++, span_between(paint, low, high), height);
    }
}

// Returns false if the triangle leaves no mark here.
static bool load_brush(brush *paint, const trpi_voxels *voxels, uint32_t triangle) {
    const trpi_bake_plan *plan = voxels->plan;
    trpi_facing facing = trpi_facing_of(plan, triangle);
    paint->facet = trpi_facet_of(plan, triangle);
    const double *x = paint->facet.x, *y = paint->facet.y, *z = paint->facet.z;
    double normal_x = (y[1] - y[0]) * (z[2] - z[0]) - (z[1] - z[0]) * (y[2] - y[0]);
    double normal_y = (z[1] - z[0]) * (x[2] - x[0]) - (x[1] - x[0]) * (z[2] - z[0]);
    double normal_z = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);

    trpi_window window = voxels->window;
    paint->columns = overlap(cells_of(trpi_range_of(x), normal_x), (cell_range){window.x + 1, window.end_x - 1});
    paint->rows = overlap(cells_of(trpi_range_of(z), normal_z), (cell_range){window.z + 1, window.end_z - 1});

    paint->slope_x = paint->slope_z = 0;
    paint->plane = (trpi_range){-DBL_MAX, DBL_MAX};
    if (normal_y != 0) {
        paint->slope_x = -normal_x / normal_y;
        paint->slope_z = -normal_z / normal_y;
        paint->plane = (trpi_range){y[0] + trpi_least(paint->slope_x, 0) + trpi_least(paint->slope_z, 0),
                                    y[0] + trpi_most(paint->slope_x, 0) + trpi_most(paint->slope_z, 0)};
    }

    uint32_t area = plan->options->areas ? plan->options->areas[triangle] : 0;
    bool sloped = trpi_most(__builtin_fabs(paint->slope_x), __builtin_fabs(paint->slope_z)) >= plan->step - 1;
    paint->walkable = facing == TRPI_FACES_UP;
    paint->ground = (area * TRPI_AREA_LIFT << TRPI_GROUND_HEIGHT_SHIFT) | area << TRPI_GROUND_AREA_SHIFT |
                    (sloped && (y[0] != y[1] || y[0] != y[2]) ? TRPI_GROUND_SLOPED : 0);
    return facing != TRPI_NO_AREA && paint->columns.first < paint->columns.end && paint->rows.first < paint->rows.end;
}

static bool paint_triangle(trpi_voxels *voxels, const brush *paint) {
    const trpi_facet *facet = &paint->facet;
    bool level = facet->y[0] == facet->y[1] && facet->y[0] == facet->y[2];
    trpi_profile heights = {0};
    if (!level) {
        heights = trpi_profile_of(facet->x, facet->y);
        for (int32_t x = paint->columns.first; x < paint->columns.end; x++) {
            voxels->column_heights.items[x - paint->columns.first] = trpi_profile_between(&heights, x, x + 1);
        }
        heights = trpi_profile_of(facet->z, facet->y);
    }
    trpi_profile outline = trpi_profile_of(facet->z, facet->x);
    bool one_column = outline.b[0] == outline.b[1] && outline.b[0] == outline.b[2];
    for (int32_t z = paint->rows.first; z < paint->rows.end; z++) {
        if (!TRPI_RESERVE(voxels->plan->allocator, &voxels->spans, (uint64_t)voxels->spans.count + voxels->width)) {
            return false;
        }
        cell_range cells = paint->columns;
        if (!one_column) {
            cells = overlap(cells, cells_of(trpi_profile_between(&outline, z, z + 1), 0));
        }
        if (level) {
            paint_level_row(voxels, paint, z, cells);
        } else {
            paint_row(voxels, paint, z, cells, trpi_profile_between(&heights, z, z + 1));
        }
    }
    return true;
}

static trpi_window grown(trpi_window window, int32_t cells) {
    return (trpi_window){window.x - cells, window.z - cells, window.end_x + cells, window.end_z + cells};
}

// Never inside out, though it may be empty.
static trpi_window within(trpi_window window, trpi_window limit) {
    window.x = trpi_int_min(trpi_int_max(window.x, limit.x), limit.end_x);
    window.z = trpi_int_min(trpi_int_max(window.z, limit.z), limit.end_z);
    window.end_x = trpi_int_max(trpi_int_min(window.end_x, limit.end_x), window.x);
    window.end_z = trpi_int_max(trpi_int_min(window.end_z, limit.end_z), window.z);
    return window;
}

static trpi_window cells_under(const trpi_bake_plan *plan, trpi_bin bin) {
    trp_vec3 low = trpi_level_corner(plan->level, bin.triangles[0], 0);
    trp_vec3 high = low;
    for (uint32_t i = 0; i < bin.count; i++) {
        trp_bounds box = trpi_level_bounds(plan->level, bin.triangles[i]);
        low = trp_vec3_min(low, box.min);
        high = trp_vec3_max(high, box.max);
    }
    return (trpi_window){trpi_round_down(trpi_cells_x(plan, low.x)) - 1, trpi_round_down(trpi_cells_z(plan, low.z)) - 1,
                         trpi_round_down(trpi_cells_x(plan, high.x)) + 2,
                         trpi_round_down(trpi_cells_z(plan, high.z)) + 2};
}

static bool clear_columns(trpi_voxels *voxels, int32_t tile_x, int32_t tile_z, trpi_bin bin) {
    const trpi_bake_plan *plan = voxels->plan;
    int32_t side = (int32_t)plan->settings.tile_cells;
    trpi_window tile = {tile_x * side, tile_z * side, (tile_x + 1) * side, (tile_z + 1) * side};
    trpi_window seen = within(cells_under(plan, bin), grown(tile, plan->margin));
    voxels->core = within(tile, seen);
    voxels->window = grown(seen, 1);
    voxels->width = voxels->window.end_x - voxels->window.x;

    uint32_t count = trpi_window_count(voxels->window);
    if (!TRPI_RESERVE(plan->allocator, &voxels->spans, count + count / 4) ||
        !TRPI_RESERVE(plan->allocator, &voxels->column_heights, voxels->width)) {
        return false;
    }
    for (uint32_t column = 0; column < count; column++) {
        voxels->spans.items[column] = (trpi_span){TRPI_SKY, TRPI_SKY, 0, 0};
    }
    voxels->spans.count = count;
    voxels->unused = 0;
    return true;
}

bool trpi_voxels_fill(trpi_voxels *voxels, int32_t tile_x, int32_t tile_z, trpi_bin bin) {
    bool filled = clear_columns(voxels, tile_x, tile_z, bin);
    for (uint32_t i = 0; filled && i < bin.count; i++) {
        brush paint;
        filled = !load_brush(&paint, voxels, bin.triangles[i]) || paint_triangle(voxels, &paint);
    }
    return filled;
}

void trpi_voxels_free(trpi_voxels *voxels) {
    const trp_allocator *allocator = voxels->plan->allocator;
    TRPI_FREE(allocator, &voxels->spans);
    TRPI_FREE(allocator, &voxels->column_heights);
    TRPI_FREE(allocator, &voxels->steps);
    TRPI_FREE(allocator, &voxels->areas);
    TRPI_FREE(allocator, &voxels->clearances);
    TRPI_FREE(allocator, &voxels->brinks);
}
