// Growable arrays for whatever is not state: scratch space, caches and loaded data. State goes in a trp_table.
#ifndef TRPI_BASE_ARRAY_H
#define TRPI_BASE_ARRAY_H

#include "troupe/base.h"

#include <string.h>

// A zeroed one is empty. The macros take its address, and evaluate that more than once.
#define TRPI_ARRAY(Item)                                                                                               \
    struct {                                                                                                           \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type */                                                  \
        uint32_t count;                                                                                                \
        uint32_t capacity;                                                                                             \
    }

// Makes room for `total` items in all. False when out of memory.
#define TRPI_RESERVE(allocator, array, total)                                                                          \
    ((uint64_t)(total) <= (array)->capacity ||                                                                         \
     trpi_array_grow((allocator), &(array)->items, &(array)->capacity, (total), sizeof(__typeof__(*(array)->items))))

// Appends a value. False when out of memory.
#define TRPI_PUSH(allocator, array, ...)                                                                               \
    (TRPI_RESERVE((allocator), (array), (uint64_t)(array)->count + 1) &&                                               \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

// Raises the count to at least `total`, with zeroed items. False when out of memory.
#define TRPI_EXTEND(allocator, array, total)                                                                           \
    ((total) <= (array)->count ||                                                                                      \
     (TRPI_RESERVE((allocator), (array), (total)) &&                                                                   \
      (memset((array)->items + (array)->count, 0, ((total) - (array)->count) * sizeof *(array)->items),                \
       (array)->count = (total), true)))

#define TRPI_FREE(allocator, array)                                                                                    \
    (trp_free((allocator), (void *)(array)->items, (array)->capacity, sizeof(__typeof__(*(array)->items))),            \
     (array)->items = NULL, (array)->count = 0, (array)->capacity = 0)

// `items` is the address of the pointer to the items.
bool trpi_array_grow(const trp_allocator *allocator, void *items, uint32_t *capacity, uint64_t total, size_t size);

#endif
