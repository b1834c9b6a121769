#include "nav/bake/voxels.h"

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

static bool clear_columns(trpi_voxels *voxels, trpi_window tile, trpi_bin bin) {
    const trpi_bake_plan *plan = voxels->plan;
    trpi_window seen = within(cells_under(plan, bin), trpi_window_grown(tile, plan->margin));
    voxels->core = within(tile, seen);
    voxels->window = trpi_window_grown(seen, 1);
    voxels->width = voxels->window.end_x - voxels->window.x;

    uint32_t count = trpi_window_count(voxels->window);
    if (!TRPI_RESERVE(plan->allocator, &voxels->spans, count + count / 4)) {
        return false;
    }
    for (uint32_t column = 0; column < count; column++) {
        voxels->spans.items[column] = (trpi_span){TRPI_SKY, TRPI_SKY, 0, 0};
    }
    voxels->spans.count = count;
    voxels->unused = 0;
    return true;
}

bool trpi_voxels_fill(trpi_voxels *voxels, trpi_window tile, trpi_bin bin) {
    return clear_columns(voxels, tile, bin) && TRPI_KERNEL_PICK(trpi_voxels_paint)(voxels, bin);
}

void trpi_voxels_free(trpi_voxels *voxels) {
    const trp_allocator *allocator = voxels->plan->allocator;
    TRPI_FREE(allocator, &voxels->spans);

    TRPI_FREE(allocator, &voxels->steps);
    TRPI_FREE(allocator, &voxels->areas);
    TRPI_FREE(allocator, &voxels->clearances);
    TRPI_FREE(allocator, &voxels->brinks);
    TRPI_FREE(allocator, &voxels->tall_steps);
}
