// Finds one type's component on an object in a few instructions, for a system's innermost loops. Elsewhere use trp_get,
// which also checks the handle. A world gives one out with trp_component_finder.
#ifndef TROUPE_FINDER_H
#define TROUPE_FINDER_H

#include "troupe/state.h"

TRP_PUBLIC_BEGIN

typedef struct trp_finder {
    /// Counts the times that a component of the type's family has come, gone or moved in memory. While it stays the
    /// same, so does whatever was found. A restore sets it back.
    const uint64_t *changes;

    const trp_table *sparse; ///< Private, like what follows.
    const trp_table *data;
    uint32_t size;
    uint32_t page_mask;
    uint32_t page_shift;
} trp_finder;

/// Private: the bits of a sparse entry that hold one more than a row of the data.
enum { TRP_FINDER_ROW_BITS = (1 << 24) - 1 };

/// The object's first component of just that type. It takes the handle on trust, so a stale one may give the component
/// of a later object. NULL means only that trp_get must be asked, as for a type that extends this one.
static inline void *trp_finder_peek(const trp_finder *finder, trp_object object) {
    const uint32_t *entries = (const uint32_t *)finder->sparse->rows;
    uint32_t entry = object.index < finder->sparse->count ? entries[object.index] & TRP_FINDER_ROW_BITS : 0;
    if (entry == 0) {
        return NULL;
    }
    char *page = ((char **)finder->data->rows)[(entry - 1) >> finder->page_shift];
    return page + (size_t)((entry - 1) & finder->page_mask) * finder->size;
}

TRP_PUBLIC_END

#endif
