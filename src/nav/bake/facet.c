#include "nav/bake/facet.h"

// Corners are moved to this fraction of a cell, so that a wall that was meant to stand between two cells does.
enum { STEPS_PER_CELL = 256 };

// A triangle with a corner whose sine is less is taken for a line.
static const double THINNEST = 1e-6;

trpi_facing trpi_facing_of(const trpi_bake_plan *plan, uint32_t triangle) {
    trp_vec3 a = trpi_level_corner(plan->level, triangle, 0);
    trp_vec3 b = trpi_level_corner(plan->level, triangle, 1);
    trp_vec3 c = trpi_level_corner(plan->level, triangle, 2);
    double u[3] = {(double)b.x - a.x, (double)b.y - a.y, (double)b.z - a.z};
    double v[3] = {(double)c.x - a.x, (double)c.y - a.y, (double)c.z - a.z};
    double normal[3] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
    double square = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
    double sides = (u[0] * u[0] + u[1] * u[1] + u[2] * u[2]) * (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    if (square <= THINNEST * THINNEST * sides) {
        return TRPI_NO_AREA;
    }
    if (normal[1] * normal[1] < plan->slope_cosine * plan->slope_cosine * square) {
        return TRPI_TOO_STEEP;
    }
    return normal[1] > 0 ? TRPI_FACES_UP : TRPI_FACES_DOWN;
}

static double snapped(double cells) {
    // Adding this pushes all finer bits out of a double.
    const double shift = 0x1.8p52 / STEPS_PER_CELL;
    return cells + shift - shift;
}

trpi_facet trpi_facet_of(const trpi_bake_plan *plan, uint32_t triangle) {
    trpi_facet facet;
    for (uint32_t i = 0; i < 3; i++) {
        trp_vec3 corner = trpi_level_corner(plan->level, triangle, i);
        facet.x[i] = snapped(trpi_cells_x(plan, corner.x));
        facet.z[i] = snapped(trpi_cells_z(plan, corner.z));
        facet.y[i] = (double)corner.y * TRPI_UNITS_PER_METRE + TRPI_ZERO_HEIGHT;
    }
    return facet;
}
