// Gives floors the areas of the zones that they lie in.
#include "nav/bake/voxels.h"

// A floor that was meant to be level with a zone's bottom or top counts as inside it.
static const float SLACK_METRES = 0.01f;

static bool covers(const trp_navshape *shape, trp_vec2 heading, trp_vec3 point) {
    trp_vec3 offset = trp_vec3_sub(point, shape->center);
    trp_vec2 outside = {trp_max(trp_abs(offset.x * heading.x - offset.z * heading.y) - shape->size.x / 2, 0),
                        trp_max(trp_abs(offset.x * heading.y + offset.z * heading.x) - shape->size.z / 2, 0)};
    return trp_abs(offset.y) <= shape->size.y / 2 + SLACK_METRES && trp_vec2_length(outside) <= shape->radius;
}

static void mark_zone(trpi_voxels *voxels, const trp_bake_zone *zone) {
    const trpi_bake_plan *plan = voxels->plan;
    const trp_navshape *shape = &zone->shape;
    float reach = trp_min((shape->size.x + shape->size.z) / 2 + shape->radius, 4 * TRP_MAX_NAVMESH_METRES);
    trpi_window cells = voxels->window;
    cells.x = trpi_int_max(cells.x, trpi_round_down(trpi_cells_x(plan, shape->center.x - reach)));
    cells.z = trpi_int_max(cells.z, trpi_round_down(trpi_cells_z(plan, shape->center.z - reach)));
    cells.end_x = trpi_int_min(cells.end_x, trpi_round_down(trpi_cells_x(plan, shape->center.x + reach)) + 1);
    cells.end_z = trpi_int_min(cells.end_z, trpi_round_down(trpi_cells_z(plan, shape->center.z + reach)) + 1);

    trp_vec2 heading = {trp_cos(shape->yaw), trp_sin(shape->yaw)};
    const trpi_span *spans = voxels->spans.items;
    for (int32_t z = cells.z; z < cells.end_z; z++) {
        for (int32_t x = cells.x; x < cells.end_x; x++) {
            for (uint32_t span = trpi_column_at(voxels, x, z); span; span = spans[span].above) {
                if (trpi_span_has_footing(plan, &spans[span]) &&
                    covers(shape, heading, trpi_in_metres(plan, x + 0.5, spans[span].top, z + 0.5))) {
                    voxels->areas.items[span] = zone->area;
                }
            }
        }
    }
}

void trpi_voxels_mark_zones(trpi_voxels *voxels) {
    for (uint32_t i = 0; i < voxels->plan->options->zone_count; i++) {
        mark_zone(voxels, &voxels->plan->options->zones[i]);
    }
}
