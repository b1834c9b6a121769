// Mesh files, given a right checksum so that what lies behind it is reached.
#include "base/hash.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

// A floor with a raised block and a ramp.
static const trp_vec3 VERTICES[] = {{0, 0, 0},    {0, 0, 12},   {12, 0, 12},  {12, 0, 0}, {4, 1.5f, 4},
                                    {4, 1.5f, 8}, {8, 1.5f, 8}, {8, 1.5f, 4}, {11, 0, 8}, {11, 0, 4}};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, 7, 6, 8, 7, 8, 9};

static uint8_t sound[1 << 14];
static size_t sound_size;

static void bake_once(void) {
    trp_bake_options options = trp_bake_defaults();
    options.tile_cells = 24;
    trp_triangles level = {VERTICES, INDICES, TRP_COUNT(VERTICES), TRP_COUNT(INDICES) / 3};
    trp_navmesh *navmesh = trp_navmesh_bake(level, &options, NULL);
    require(navmesh, "the level bakes");
    sound_size = trp_navmesh_encode(navmesh, sound, sizeof sound);
    require(sound_size <= sizeof sound, "the mesh fits");
    trp_navmesh_destroy(navmesh);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (sound_size == 0) {
        bake_once();
    }
    uint8_t *bytes = edited_copy(sound, sound_size, data, size);
    uint64_t checksum = XXH3_64bits(bytes, sound_size - sizeof checksum);
    memcpy(bytes + sound_size - sizeof checksum, &checksum, sizeof checksum);
    trp_error error = {TRP_OK};
    trp_navmesh *navmesh = trp_navmesh_decode(bytes, sound_size, NULL, &error);
    require_cause(navmesh, &error);
    if (navmesh) {
        exercise_navmesh(navmesh);
    }
    free(bytes);
    return 0;
}
