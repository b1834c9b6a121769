#include "files/replay/format.h"
#include "troupe/loading.h"
#include "troupe/save.h"
#include "troupe/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// A small world is hashed on every tick, so that a replay names the very tick that goes wrong. A large one is hashed
// less often, so that recording it costs little.
enum { OBJECTS_HASHED_PER_TICK = 2000, MOST_TICKS_BETWEEN_HASHES = 60 };

struct trp_recorder {
    const trp_world *world;
    FILE *file;
    char path[TRP_MAX_PATH_BYTES];
    uint32_t ticks_until_hash;
    uint32_t player_count;
    trp_input inputs[TRP_MAX_PLAYERS];
};

static bool fail_to_write(const char *path, trp_error *error) {
    return trp_fail(error, TRP_ERROR_SYSTEM, "cannot write the recording %s: %s", path, strerror(errno));
}

// Errors in writing stick to the stream, so only this checks for them.
static bool flush(const trp_recorder *recorder, trp_error *error) {
    return (fflush(recorder->file) == 0 && !ferror(recorder->file)) || fail_to_write(recorder->path, error);
}

static void write_record(const trp_recorder *recorder, trpi_record_tag tag, const void *bytes, size_t size) {
    fputc((int)tag, recorder->file);
    if (size > 0) {
        fwrite(bytes, 1, size, recorder->file);
    }
}

static void write_hash(trp_recorder *recorder) {
    uint32_t hash = (uint32_t)trp_world_hash(recorder->world);
    write_record(recorder, TRPI_RECORD_HASH, &hash, sizeof hash);
    uint32_t interval = 1 + trp_world_counters(recorder->world).objects / OBJECTS_HASHED_PER_TICK;
    recorder->ticks_until_hash = interval < MOST_TICKS_BETWEEN_HASHES ? interval : MOST_TICKS_BETWEEN_HASHES;
}

trp_recorder *trp_recorder_create(const trp_world *world, const char *path, const trp_recording_head *head,
                                  trp_error *error) {
    trp_recorder *recorder = trp_allocate(trp_world_allocator(world), 1, sizeof *recorder);
    if (!recorder) {
        trp_fail(error, TRP_ERROR_MEMORY, "out of memory for a recorder");
        return NULL;
    }
    recorder->world = world;
    recorder->file = fopen(path, "wb");
    if (!recorder->file) {
        fail_to_write(path, error);
        trp_free(trp_world_allocator(world), recorder, 1, sizeof *recorder);
        return NULL;
    }
    snprintf(recorder->path, sizeof recorder->path, "%s", path);
    const char *game = head->game ? head->game : "";
    trpi_replay_head written = {TRPI_REPLAY_MAGIC, TRP_REPLAY_FORMAT, (uint32_t)strlen(game) + 1, head->seed,
                                head->notes_size};
    fwrite(&written, sizeof written, 1, recorder->file);
    fwrite(game, 1, written.name_size, recorder->file);
    if (head->notes_size > 0) {
        fwrite(head->notes, 1, head->notes_size, recorder->file);
    }
    return recorder;
}

static bool word_differs(const trp_input *a, const trp_input *b, size_t word) {
    size_t offset = word * TRPI_INPUT_WORD_BYTES;
    return word < TRPI_INPUT_WORDS &&
           memcmp((const char *)a + offset, (const char *)b + offset, TRPI_INPUT_WORD_BYTES) != 0;
}

static void write_changes(trp_recorder *recorder, uint8_t player, const trp_input *input) {
    for (size_t first = 0; first < TRPI_INPUT_WORDS; first++) {
        uint8_t count = 0;
        while (word_differs(input, &recorder->inputs[player], first + count)) {
            count++;
        }
        if (count > 0) {
            write_record(recorder, TRPI_RECORD_CHANGE, (const uint8_t[]){player, (uint8_t)first, count}, 3);
            fwrite((const char *)input + first * TRPI_INPUT_WORD_BYTES, TRPI_INPUT_WORD_BYTES, count, recorder->file);
            first += count;
        }
    }
    recorder->inputs[player] = *input;
}

bool trp_recorder_add_tick(trp_recorder *recorder, const trp_input *inputs, uint32_t player_count, trp_error *error) {
    if (recorder->ticks_until_hash == 0) {
        write_hash(recorder);
    }
    recorder->ticks_until_hash--;
    uint8_t players = !inputs ? 0 : (uint8_t)(player_count < TRP_MAX_PLAYERS ? player_count : TRP_MAX_PLAYERS);
    if (players != recorder->player_count) {
        write_record(recorder, TRPI_RECORD_PLAYERS, &players, sizeof players);
        recorder->player_count = players;
    }
    for (uint8_t player = 0; player < players; player++) {
        write_changes(recorder, player, &inputs[player]);
    }
    write_record(recorder, TRPI_RECORD_TICK, NULL, 0);
    return flush(recorder, error);
}

bool trp_recorder_add_jump(trp_recorder *recorder, trp_error *error) {
    trp_save save = {.allocator = *trp_world_allocator(recorder->world)};
    bool taken = trp_save_take(recorder->world, &(trp_save_options){.game = TRPI_JUMP_GAME}, &save, error) &&
                 (save.size <= UINT32_MAX || trp_fail(error, TRP_ERROR_LIMIT, "a save of 4 GiB cannot be recorded"));
    if (taken) {
        write_record(recorder, TRPI_RECORD_JUMP, &(uint32_t){(uint32_t)save.size}, sizeof(uint32_t));
        fwrite(save.bytes, 1, save.size, recorder->file);
        recorder->ticks_until_hash = 0;
    }
    trp_save_free(&save);
    return taken && flush(recorder, error);
}

bool trp_recorder_close(trp_recorder *recorder, trp_error *error) {
    if (!recorder) {
        return true;
    }
    write_hash(recorder);
    write_record(recorder, TRPI_RECORD_END, NULL, 0);
    bool written = flush(recorder, error);
    written = (fclose(recorder->file) == 0 || fail_to_write(recorder->path, error)) && written;
    trp_free(trp_world_allocator(recorder->world), recorder, 1, sizeof *recorder);
    return written;
}
