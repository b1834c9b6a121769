#include "support/stage.h"

#include <stdio.h>
#include <string.h>

enum { JOURNAL_BYTES = 8192 };

trp_world *world;
test_heap world_heap;

static char journal[JOURNAL_BYTES];
static uint32_t reports;
static trp_error first_report;

static void count_report(void *user, const trp_error *error) {
    (void)user;
    if (reports++ == 0) {
        first_report = *error;
    }
}

int stage_open(void **state) {
    (void)state;
    journal[0] = '\0';
    reports = 0;
    world_heap = (test_heap){0};
    trp_world_options options = {.seed = 1, .allocator = test_heap_allocator(&world_heap), .reporter = {count_report}};
    world = trp_world_create(&options, NULL);
    return world ? 0 : 1;
}

int stage_close(void **state) {
    (void)state;
    trp_world_destroy(world);
    world = NULL;
    if (reports > 0) {
        print_error("the world reported: %s\n", first_report.message);
    }
    if (world_heap.blocks != 0 || world_heap.bytes != 0) {
        print_error("the world leaked %d blocks of %d bytes\n", (int)world_heap.blocks, (int)world_heap.bytes);
    }
    return reports > 0 || world_heap.blocks != 0 || world_heap.bytes != 0;
}

void note(const char *format, ...) {
    size_t used = strlen(journal);
    if (used > 0 && used + 1 < sizeof journal) {
        journal[used++] = ' ';
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(journal + used, sizeof journal - used, format, arguments);
    va_end(arguments);
}

const char *journal_take(void) {
    static char taken[JOURNAL_BYTES];
    memcpy(taken, journal, sizeof taken);
    journal[0] = '\0';
    return taken;
}

uint32_t reports_take(void) {
    uint32_t count = reports;
    reports = 0;
    return count;
}

void run_ticks(uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        trp_world_tick(world, NULL, 0);
    }
}

const char *name_of(const trp_self *self) {
    return trp_object_name(self->world, self->object);
}
