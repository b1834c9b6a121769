// Signatures: each set of types that some object has, made once. An object holds the number of its own.
#include "world/pools.h"

static bool has_pool(const trpi_signature *signature, const trpi_pool *pool) {
    for (uint32_t i = 0; i < signature->count; i++) {
        if (signature->pools[i] == pool) {
            return true;
        }
    }
    return false;
}

static void append(trpi_signature *signature, trpi_pool *pool) {
    signature->pools[signature->count++] = pool;
    signature->wants |= pool->wants;
}

// Adds the pool if the signature lacks it, and otherwise takes it out.
static uint32_t toggled(trp_world *world, const trpi_signature *from, trpi_pool *pool, bool adding) {
    uint64_t key = adding ? from->key + pool->name.id : from->key - pool->name.id;
    uint32_t number = trpi_map_get(&world->signatures_by_key, key);
    if (number != TRPI_ABSENT) {
        return number;
    }
    number = world->signatures.count;
    trpi_signature *made = trpi_arena_allocate(&world->arena, 1, sizeof *made + (from->count + 1) * sizeof(void *));
    if (!made || !TRPI_RESERVE(&world->allocator, &world->signatures, number + 1) ||
        !trpi_map_put(&world->signatures_by_key, &world->allocator, key, number)) {
        return TRPI_ABSENT;
    }
    made->key = key;
    for (uint32_t i = 0; i <= from->count; i++) {
        if (adding && (i == from->count || trpi_pool_before(pool, from->pools[i]))) {
            append(made, pool);
            adding = false;
        }
        if (i < from->count && from->pools[i] != pool) {
            append(made, from->pools[i]);
        }
    }
    world->signatures.items[world->signatures.count++] = made;
    return number;
}

uint32_t trpi_signature_with(trp_world *world, uint32_t signature, trpi_pool *pool) {
    const trpi_signature *from = world->signatures.items[signature];
    return has_pool(from, pool) ? signature : toggled(world, from, pool, true);
}

uint32_t trpi_signature_without(trp_world *world, uint32_t signature, trpi_pool *pool) {
    const trpi_signature *from = world->signatures.items[signature];
    return has_pool(from, pool) ? toggled(world, from, pool, false) : signature;
}
