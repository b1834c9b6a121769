// Baking and importing. Every nine bytes of the input are a triangle, in a room of 16 m.
#include "support.h"

enum { MOST_TRIANGLES = 64, CORNER_BYTES = 3 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trp_vec3 vertices[MOST_TRIANGLES * 3];
    uint32_t indices[MOST_TRIANGLES * 3];
    uint32_t count = 0;
    for (; size >= CORNER_BYTES && count < TRP_COUNT(vertices); data += CORNER_BYTES, size -= CORNER_BYTES, count++) {
        vertices[count] = (trp_vec3){data[0] / 16.0f, data[1] / 32.0f, data[2] / 16.0f};
        indices[count] = count;
    }
    trp_bake_options options = trp_bake_defaults();
    options.tile_cells = 32;
    trp_error bake_error = {TRP_OK};
    trp_navmesh *baked = trp_navmesh_bake((trp_triangles){vertices, indices, count, count / 3}, &options, &bake_error);
    require_cause(baked, &bake_error);
    if (baked) {
        exercise_navmesh(baked);
    }

    trp_navpolygons polygons = {vertices, indices, .vertex_count = count, .polygon_count = count / 3, .height = 2};
    trp_error import_error = {TRP_OK};
    trp_navmesh *imported = trp_navmesh_import(&polygons, NULL, &import_error);
    require_cause(imported, &import_error);
    if (imported) {
        exercise_navmesh(imported);
    }
    return 0;
}
