// Saves, given a right checksum so that what lies behind it is reached.
#include "support.h"
#include "world/save/format.h"

#include <stdlib.h>
#include <string.h>

static const trp_save_options OPTIONS = {"fuzz"};
static trp_world *world;
static trp_save sound;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!world) {
        world = lively_world();
        play(world, 60);
        require(trp_save_take(world, &OPTIONS, &sound, NULL), "the scene can be saved");
    }
    uint8_t *bytes = edited_copy(sound.bytes, sound.size, data, size);
    uint64_t checksum = trpi_save_checksum(bytes, sound.size);
    memcpy(bytes + offsetof(trpi_save_header, checksum), &checksum, sizeof checksum);
    trp_error error = {TRP_OK};
    require_cause(trp_save_restore(world, &OPTIONS, bytes, sound.size, &error), &error);
    play(world, 2);
    free(bytes);
    if (trp_world_counters(world).bytes > WORLD_BUDGET_BYTES / 2) {
        trp_world_destroy(world); // It keeps what it has grown to, and would have no room for the next input.
        world = NULL;
    }
    return 0;
}
