#include "growth/world_job.h"

#include <stdio.h>
#include <stdlib.h>

enum { NAME_BYTES = 32 };

static const float SQUARE_METRES_EACH = 10;

TRP_COMPONENT(Token, .fields = TRP_FIELDS(TRP_FIELD(Token, value), TRP_FIELD(Token, link)));

world_job job_open(bench *run, uint32_t size) {
    world_job job = {run, trp_world_create(NULL, NULL), calloc(size, sizeof(trp_object)), size};
    if (!job.world || !job.objects) {
        abort();
    }
    return job;
}

void job_populate(world_job *job, trp_object parent, const trp_type *type) {
    for (uint32_t i = 0; i < job->size; i++) {
        job->objects[i] = trp_create(job->world, NULL, parent);
        if (type) {
            trp_component_add(job->world, job->objects[i], type, NULL);
        }
    }
}

trp_vec3 job_random_place(world_job *job) {
    float half_side = trp_sqrt(SQUARE_METRES_EACH * (float)job->size) / 2;
    trp_vec3 place = {0};
    place.x = trp_random_range(&job->random, -half_side, half_side);
    place.z = trp_random_range(&job->random, -half_side, half_side);
    return place;
}

void job_scatter(world_job *job) {
    for (uint32_t i = 0; i < job->size; i++) {
        trp_set_position(job->world, job->objects[i], job_random_place(job));
    }
}

void job_tick(world_job *job, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        trp_world_tick(job->world, NULL, 0);
    }
}

void job_begin(world_job *job) {
    job->began = trp_wall_seconds();
}

double job_finish(world_job *job, bool holds, const char *name) {
    double seconds = trp_wall_seconds() - job->began;
    bench_check(job->run, holds && trp_world_counters(job->world).reports == 0, "%s of %u", name, job->size);
    trp_world_destroy(job->world);
    free(job->objects);
    return seconds;
}

uint32_t job_objects_alive(const world_job *job) {
    return trp_world_counters(job->world).objects;
}

const char *numbered(const char *name, uint32_t number) {
    static char text[NAME_BYTES];
    snprintf(text, sizeof text, "%s%u", name, number);
    return text;
}

const trp_type *numbered_type(uint32_t number) {
    static trp_type types[TRP_MAX_TYPES];
    static char names[TRP_MAX_TYPES][NAME_BYTES];
    if (!types[number].name) {
        snprintf(names[number], NAME_BYTES, "Type%u", number);
        types[number] = Token_type;
        types[number].name = names[number];
    }
    return &types[number];
}
