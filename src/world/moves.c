// Tells caches of poses which objects have moved. They get them in the order of their rows, whatever order they moved
// in, which is the order that memory likes too.
#include "world/pools.h"

enum { BATCH_OBJECTS = 1024 };

void trpi_mark_tree_moved(trp_world *world, uint32_t root) {
    for (uint32_t index = root; index;) {
        bool marked = trpi_has_moved(world, index);
        trpi_set_moved(world, index);
        index = trpi_walk(world, root, index, !marked);
    }
}

static void deliver(trp_world *world, const trp_object *objects, uint32_t count) {
    for (const trpi_pool *pool = world->first_pool; pool && count > 0; pool = pool->next) {
        // A type that inherits the callback is covered by its base's call.
        if (pool->type->moved) {
            pool->type->moved(world, objects, count);
        }
    }
}

static uint32_t take_lowest_bit(uint64_t *bits) {
    uint32_t lowest = (uint32_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return lowest;
}

static void flush(trp_world *world) {
    trp_object batch[BATCH_OBJECTS];
    uint32_t count = 0;
    uint64_t *summary = world->moved_summary.rows;
    uint64_t *words = world->moved.rows;
    for (uint32_t group = 0; group < world->moved_summary.count; group++) {
        while (summary[group]) {
            uint32_t word = group * 64 + take_lowest_bit(&summary[group]);
            uint64_t bits = words[word];
            words[word] = 0;
            while (bits) {
                batch[count] = trpi_handle_of(world, word * 64 + take_lowest_bit(&bits));
                count += batch[count].generation % 2;
            }
            if (count > BATCH_OBJECTS - 64) {
                deliver(world, batch, count);
                count = 0;
            }
        }
    }
    deliver(world, batch, count);
}

void trp_world_flush_moves(const trp_world *world) {
    if (world->hints.moves_pending) {
        // Only what is derived changes, so to its caller the world stays the same.
        trp_world *caches = (trp_world *)world;
        caches->hints.moves_pending = false;
        flush(caches);
    }
}
