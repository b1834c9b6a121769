#include "nav/bake/walker.h"

bool trpi_walker_step_to(trpi_walker *walker, int32_t x, int32_t z) {
    int32_t across = x - walker->x;
    int32_t along = z - walker->z;
    int32_t sign_x = across < 0 ? -1 : 1;
    int32_t sign_z = along < 0 ? -1 : 1;
    while (walker->x != x || walker->z != z) {
        uint32_t by_x =
            walker->x != x ? trpi_step(walker->voxels, walker->span, across < 0 ? TRPI_BACK_X : TRPI_ON_X) : 0;
        uint32_t by_z =
            walker->z != z ? trpi_step(walker->voxels, walker->span, along < 0 ? TRPI_BACK_Z : TRPI_ON_Z) : 0;
        bool x_lags = (x - walker->x) * sign_x * along * sign_z >= (z - walker->z) * sign_z * across * sign_x;
        if (by_x && (x_lags || !by_z)) {
            walker->span = by_x;
            walker->x += sign_x;
        } else if (by_z) {
            walker->span = by_z;
            walker->z += sign_z;
        } else {
            return false;
        }
    }
    return true;
}
