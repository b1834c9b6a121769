// Scenes, prefabs and every other kind of YAML file, in a world. The first line, such as "#scene", gives the kind.
#include "support.h"

#include <stdio.h>
#include <string.h>

static const char *const KINDS[] = {"scene",    "prefab", "layers",    "factory", "input", "chart",
                                    "animator", "model",  "particles", "sound",   "sprite"};

static const char *kind_of(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < TRP_COUNT(KINDS); i++) {
        if (size > strlen(KINDS[i]) && memcmp(data + 1, KINDS[i], strlen(KINDS[i])) == 0) {
            return KINDS[i];
        }
    }
    return KINDS[0];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "input.%s.yaml", kind_of(data, size));
    write_file(path, data, size);

    trp_error error = {TRP_OK};
    trp_world *world = trp_world_create(&(trp_world_options){.reporter = QUIET}, &error);
    require(world && trp_files_attach(world, ".", &error), "a world can be made");
    trp_asset asset = trp_load(world, path, &error);
    require_cause(asset.id, &error);
    if (asset.id && trp_file_kind(world, path) == &trp_scene_kind) {
        trp_scene_load(world, asset);
    } else if (asset.id && trp_file_kind(world, path) == &trp_prefab_kind) {
        trp_spawn(world, asset, NULL);
    }
    for (int i = 0; i < 3; i++) {
        trp_world_tick(world, NULL, 0);
    }
    trp_world_destroy(world);
    return 0;
}
