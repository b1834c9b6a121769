// Crowds: agents that walk a navmesh and avoid each other. They need no world.
//
// Setting a destination on every tick is cheap and never delays arrival. Agents with one target share one search.
#ifndef TROUPE_CROWD_H
#define TROUPE_CROWD_H

#include "troupe/navmesh.h"

TRP_PUBLIC_BEGIN

typedef struct trp_crowd trp_crowd;

/// The navmesh must outlive the crowd. Returns NULL on failure.
trp_crowd *trp_crowd_create(trp_navmesh *navmesh, const trp_allocator *allocator, const trp_tasks *tasks,
                            trp_error *error);
void trp_crowd_destroy(trp_crowd *crowd);

/// Plans routes within the tick's work budget, and moves every agent on by `seconds`.
void trp_crowd_tick(trp_crowd *crowd, float seconds);

/// For snapshots and hashes.
trp_state trp_crowd_state(trp_crowd *crowd);

TRP_PUBLIC_END

#endif
