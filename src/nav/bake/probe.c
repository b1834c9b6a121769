#include "nav/bake/probe.h"

bool trpi_probe_step_to(trpi_probe *probe, int32_t x, int32_t z) {
    int32_t across = x - probe->x;
    int32_t along = z - probe->z;
    int32_t sign_x = across < 0 ? -1 : 1;
    int32_t sign_z = along < 0 ? -1 : 1;
    while (probe->x != x || probe->z != z) {
        uint32_t by_x =
            probe->x != x ? trpi_span_beside(probe->voxels, probe->span, across < 0 ? TRPI_BACK_X : TRPI_ON_X) : 0;
        uint32_t by_z =
            probe->z != z ? trpi_span_beside(probe->voxels, probe->span, along < 0 ? TRPI_BACK_Z : TRPI_ON_Z) : 0;
        bool x_lags = (x - probe->x) * sign_x * along * sign_z >= (z - probe->z) * sign_z * across * sign_x;
        if (by_x && (x_lags || !by_z)) {
            probe->span = by_x;
            probe->x += sign_x;
        } else if (by_z) {
            probe->span = by_z;
            probe->z += sign_z;
        } else {
            return false;
        }
    }
    return true;
}
