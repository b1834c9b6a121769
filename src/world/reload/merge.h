// Bringing living objects up to date with prefabs and scenes that have been reloaded.
//
// It is a three-way merge: where an object still has the value that the old prefab gave it, it takes the fresh one's.
#ifndef TRPI_WORLD_RELOAD_MERGE_H
#define TRPI_WORLD_RELOAD_MERGE_H

#include "world/prefabs.h"

typedef struct trpi_replacement {
    trp_asset asset;
    const trp_asset_kind *kind;
    void *old, *fresh;
} trpi_replacement;

// Passes over the replacements that are of other kinds. What cannot be done is reported.
void trpi_objects_merge(trp_world *world, const trpi_replacement *replacements, uint32_t count);

// One version of a prefab, and the living object that each of its objects stands for in one copy, or none.
typedef struct trpi_version {
    const trp_prefab *prefab;
    trp_object *living;
} trpi_version;

// Merges, adds and removes one object's components. `old_node` is NULL for an object that is new in the prefab.
void trpi_components_merge(trp_world *world, trp_object object, const trpi_version *old,
                           const trpi_prefab_node *old_node, const trpi_version *fresh,
                           const trpi_prefab_node *fresh_node);

// Moves into `living` each value of `fresh` where `living` and `old` agree. `fresh` gets the values that they replace.
void trpi_values_merge(const trp_world *world, const trp_layout *layout, void *living, const void *old, void *fresh);

#endif
