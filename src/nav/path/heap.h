// The queue of a best-first search. Equal keys come out in an order that follows from the pushes and pops alone.
#ifndef TRPI_NAV_PATH_HEAP_H
#define TRPI_NAV_PATH_HEAP_H

#include "base/array.h"

typedef struct trpi_heap_entry {
    float key;
    uint32_t value;
} trpi_heap_entry;

typedef TRPI_ARRAY(trpi_heap_entry) trpi_heap;

static inline void trpi_heap_rise(trpi_heap_entry *entries, uint32_t at, trpi_heap_entry entry) {
    for (; at > 0 && entry.key < entries[(at - 1) / 2].key; at = (at - 1) / 2) {
        entries[at] = entries[(at - 1) / 2];
    }
    entries[at] = entry;
}

// There must be room.
static inline void trpi_heap_push(trpi_heap *heap, float key, uint32_t value) {
    trpi_heap_rise(heap->items, heap->count++, (trpi_heap_entry){key, value});
}

// Sinks the gap to a leaf and lets the last entry rise from there, which leaves the processor few branches to guess.
static inline trpi_heap_entry trpi_heap_pop(trpi_heap *heap) {
    trpi_heap_entry *entries = heap->items;
    trpi_heap_entry least = entries[0];
    uint32_t count = --heap->count;
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; child = 2 * at + 1) {
        child += entries[child + 1].key < entries[child].key;
        entries[at] = entries[child];
        at = child;
    }
    trpi_heap_rise(entries, at, entries[count]);
    return least;
}

#endif
