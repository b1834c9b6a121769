// What the fuzz targets share. Each runs in a scratch folder of its own.
#ifndef FUZZ_SUPPORT_H
#define FUZZ_SUPPORT_H

#include "troupe/troupe.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

extern const trp_reporter QUIET;

// Stops the run, as a finding.
void require(bool holds, const char *claim);

// A call that failed must have said why.
void require_cause(bool succeeded, const trp_error *error);

void write_file(const char *path, const void *bytes, size_t size);

// Reads the input as edits to a sound file, which random bytes would never add up to: each is three bytes of offset and
// the byte to put there. Returns the edited copy, to be freed.
uint8_t *edited_copy(const void *sound, size_t sound_size, const uint8_t *edits, size_t size);

// An edit can ask for millions of objects, which is allowed, but would take minutes. So memory runs out first.
enum { WORLD_BUDGET_BYTES = 24 << 20 };

// A world with the scene of ./dev matrix, which uses every part of the core.
trp_world *lively_world(void);
void play(trp_world *world, int ticks);

// Checks, draws and runs a chart, and frees it.
void exercise_chart(trp_chart *chart);

// Asks a mesh for paths, with and without obstacles, and frees it.
void exercise_navmesh(trp_navmesh *navmesh);

#endif
