// Reloading: a changed prefab, scene, factory, chart or data record takes effect in a running game.
//
// Living objects take the new values, but keep those that the game has changed. Machines keep their states where these
// still exist. watcher.h does this whenever a file is saved. A reload is no input, so no recording holds it.
#ifndef TROUPE_RELOAD_H
#define TROUPE_RELOAD_H

#include "troupe/loading.h"

TRP_PUBLIC_BEGIN

/// Reads files again, between ticks, with every loaded file that contains, extends or includes them. `paths` are as for
/// trp_load. If any of them is wrong, nothing changes. Snapshots from before a reload are refused after it.
bool trp_reload(trp_world *world, const char *const *paths, uint32_t count, trp_error *error);

/// Whether files of a kind can be reloaded. Meshes, images, layers and input maps cannot.
static inline bool trp_kind_reloads(const trp_asset_kind *kind) {
    return kind->reloadable || (kind->layout && kind->suffix);
}

/// How many reloads there have been. Whoever keeps something that was made from an asset drops it when this changes.
uint32_t trp_reload_count(const trp_world *world);

/// The files that loads have read or tried to, by their paths under the asset folder. NULL past the last.
const char *trp_source_file_at(const trp_world *world, uint32_t index);

TRP_PUBLIC_END

#endif
