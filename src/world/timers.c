// When routines wake: a hierarchical timing wheel (Varghese and Lauck 1987).
//
// Write a tick in base 64. A run waits at the level of the highest digit in which its tick differs from the present,
// in the bucket for that digit. When the present reaches that digit the bucket is dealt out to the levels below. So a
// run is touched at most once a level however long it sleeps, and runs that are due together keep their order.
#include "world/routines.h"

enum { DIGITS = 1 << TRPI_WHEEL_BITS, READY = TRPI_WHEEL_BUCKETS };

static uint32_t bucket_at(uint32_t level, uint64_t tick) {
    return level * DIGITS + (uint32_t)(tick >> (level * TRPI_WHEEL_BITS)) % DIGITS;
}

void trpi_timer_set(trp_world *world, uint32_t row, uint64_t tick) {
    uint32_t bucket = READY;
    if (tick > world->wheel.tick) {
        uint32_t level = (uint32_t)(63 - __builtin_clzll(tick ^ world->wheel.tick)) / TRPI_WHEEL_BITS;
        if (level >= TRPI_WHEEL_LEVELS) {
            return; // More than a century away, at any tick rate.
        }
        bucket = bucket_at(level, tick);
    }
    trpi_run_at(world, row)->due = tick;
    trpi_run_at(world, row)->bucket = (uint16_t)(bucket + 1);
    trpi_chain_append(trpi_queue_chain(world), &world->wheel.buckets[bucket], row);
}

void trpi_timer_cancel(trp_world *world, uint32_t row) {
    trpi_run *run = trpi_run_at(world, row);
    if (run->bucket) {
        trpi_chain_remove(trpi_queue_chain(world), &world->wheel.buckets[run->bucket - 1], row);
        run->bucket = 0;
    }
}

static void deal_out(trp_world *world, uint32_t bucket) {
    uint32_t row = world->wheel.buckets[bucket];
    world->wheel.buckets[bucket] = 0;
    while (row) {
        const trpi_run *run = trpi_run_at(world, row);
        uint32_t next = run->in_queue.next;
        trpi_timer_set(world, row, run->due);
        row = next;
    }
}

void trpi_timers_advance(trp_world *world) {
    uint64_t tick = world->wheel.tick = world->globals.tick;
    uint32_t highest = (uint32_t)__builtin_ctzll(tick) / TRPI_WHEEL_BITS;
    for (uint32_t level = highest < TRPI_WHEEL_LEVELS ? highest + 1 : TRPI_WHEEL_LEVELS; level-- > 0;) {
        deal_out(world, bucket_at(level, tick));
    }
}
