// Lists that grow, such as an inventory, for the fields of components and the locals of routines.
//
// The world owns the items, so a list is snapshotted, hashed, copied with its object and freed with its component. A
// zeroed list is empty. Only one field may hold a list: to give its items to another, copy them. A pointer to items is
// good until the list next changes.
#ifndef TROUPE_LIST_H
#define TROUPE_LIST_H

#include "troupe/world.h"

TRP_PUBLIC_BEGIN

enum { TRP_MAX_LIST_BYTES = 1 << 28 };

// NOLINTBEGIN(bugprone-macro-parentheses): types

/// The items, to read, as a `const Item *`. Takes the list's address, like the others.
#define trp_list_items(world, list, Item) ((const Item *)trp_list_read((world), (list)))

/// The items, to change, as an `Item *`. NULL if the list is empty, or when out of memory.
#define trp_list_edit(world, list, Item) ((Item *)trp_list_splice((world), (list), sizeof(Item), 0, 0, 0))

/// Adds a zeroed item and returns it as an `Item *`, or NULL on failure.
#define trp_list_push(world, list, Item) ((Item *)trp_list_append((world), (list), sizeof(Item)))
#define trp_list_insert(world, list, Item, index)                                                                      \
    ((Item *)trp_list_splice((world), (list), sizeof(Item), (index), 0, 1))

/// Removes an item and closes the gap.
#define trp_list_remove(world, list, Item, index) ((void)trp_list_splice((world), (list), sizeof(Item), (index), 1, 0))

// NOLINTEND(bugprone-macro-parentheses)

void trp_list_clear(trp_world *world, trp_list *list);

/// Behind trp_list_items and trp_list_push.
const void *trp_list_read(const trp_world *world, const trp_list *list);
void *trp_list_append(trp_world *world, trp_list *list, size_t item_size);

/// Replaces `removed` items at `index` with `added` zeroed ones, and returns their place. NULL on failure.
void *trp_list_splice(trp_world *world, trp_list *list, size_t item_size, uint32_t index, uint32_t removed,
                      uint32_t added);

/// Makes a list for a prefab or another asset, from a copy of the items, which lasts until the world closes. Any number
/// of fields may hold it: each gets its own copy when it first changes.
bool trp_list_constant(trp_world *world, trp_list *list, const void *items, uint32_t count, size_t item_size,
                       trp_error *error);

TRP_PUBLIC_END

#endif
