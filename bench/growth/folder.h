// An asset folder that is filled with files made from patterns.
//
// In a pattern, @ stands for the number of the line or the file, from 0, and + for the next number.
#ifndef BENCH_GROWTH_FOLDER_H
#define BENCH_GROWTH_FOLDER_H

#include "growth/growth.h"
#include "troupe/troupe.h"

enum { NAME_BYTES = 64 };

// Begins an empty folder, which the calls below then mean.
void folder_begin(void);

// The path of a file in it, good until the next call.
const char *folder_path(const char *name);

// A world that loads from it.
trp_world *folder_world(void);

void write_text(const char *name, const char *text);
void write_lines(const char *name, const char *head, uint32_t count, const char *pattern);
void append_lines(const char *name, uint32_t first, uint32_t count, const char *pattern);
void write_files(const char *name_pattern, uint32_t count, const char *pattern);

// Returns a world that has loaded a scene of `count` lines, and has had its first tick.
trp_world *folder_scene(bench *run, const char *head, uint32_t count, const char *pattern);

#endif
