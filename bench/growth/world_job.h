// What the jobs that run in a world share.
#ifndef BENCH_GROWTH_WORLD_JOB_H
#define BENCH_GROWTH_WORLD_JOB_H

#include "growth/growth.h"
#include "troupe/troupe.h"

typedef struct world_job {
    bench *run;
    trp_world *world;
    trp_object *objects; // Has room for `size`.
    uint32_t size;
    trp_random random;
    double began;
} world_job;

// A component that does nothing.
typedef struct Token {
    uint32_t value;
    trp_object link;
} Token;
TRP_DECLARE_COMPONENT(Token);

world_job job_open(bench *run, uint32_t size);

// Fills `objects` with children of `parent`, which may be none. Each gets a component, unless `type` is NULL.
void job_populate(world_job *job, trp_object parent, const trp_type *type);

// Scatters `objects` over a square of ground that has ten square metres for each.
void job_scatter(world_job *job);
trp_vec3 job_random_place(world_job *job);

void job_tick(world_job *job, uint32_t ticks);

// The timed part lies between these two. The second returns its seconds, and fails the row unless `holds` and the
// world has reported nothing.
void job_begin(world_job *job);
#define job_end(job, holds) job_finish((job), (holds), __func__)
double job_finish(world_job *job, bool holds, const char *name);

uint32_t job_objects_alive(const world_job *job);

// "name7", good until the next call.
const char *numbered(const char *name, uint32_t number);

// One of TRP_MAX_TYPES types that are like Token, but for their names.
const trp_type *numbered_type(uint32_t number);

#endif
