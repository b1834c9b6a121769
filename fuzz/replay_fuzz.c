// Recordings: a sound head, and then the input as its records.
#include "support.h"

#include <stdio.h>

enum { MOST_TICKS = 32 };

static void write_recording(const trp_world *world, const uint8_t *records, size_t size) {
    trp_recorder *recorder = trp_recorder_create(world, "input.replay", &(trp_recording_head){"fuzz"}, NULL);
    FILE *file = fopen("input.replay", "r+b");
    // The end is found before closing, which adds records for the input to write over.
    require(recorder && file && fseek(file, 0, SEEK_END) == 0, "a recording can be started");
    require(trp_recorder_close(recorder, NULL), "a recording can be closed");
    require(fwrite(records, 1, size, file) == size && fclose(file) == 0, "the records can be written");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trp_world *world = trp_world_create(&(trp_world_options){.reporter = QUIET}, NULL);
    require(world, "a world can be made");
    write_recording(world, data, size);
    trp_error error = {TRP_OK};
    trp_replay *replay = trp_replay_open("input.replay", NULL, &error);
    require_cause(replay, &error);
    trp_input inputs[TRP_MAX_PLAYERS];
    uint32_t players;
    for (int i = 0; replay && i < MOST_TICKS; i++) {
        trp_replay_step step = trp_replay_next(replay, world, inputs, &players, &error);
        require_cause(step != TRP_REPLAY_FAILED, &error);
        if (step != TRP_REPLAY_TICK) {
            break;
        }
        trp_world_tick(world, inputs, players);
    }
    trp_replay_close(replay);
    trp_world_destroy(world);
    return 0;
}
