// The watcher: it reloads a world's files as they are saved. See reload.h for what a reload does.
#ifndef TROUPE_WATCHER_H
#define TROUPE_WATCHER_H

#include "troupe/reload.h"

TRP_PUBLIC_BEGIN

typedef struct trp_watcher trp_watcher;

/// Watches every file that the world has loaded, or loads later. Destroy it before its world. Returns NULL on failure.
trp_watcher *trp_watcher_create(trp_world *world, trp_error *error);
void trp_watcher_destroy(trp_watcher *watcher);

/// Call it once a frame, between ticks. It looks at the files ten times a second, and reloads one once it has stopped
/// changing. Each reload is a trp_print line. A file with an error goes to the world's reporter, and is tried again
/// whenever any file changes. Returns whether anything was reloaded.
bool trp_watcher_poll(trp_watcher *watcher);

TRP_PUBLIC_END

#endif
