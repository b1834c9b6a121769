// Finding a prefab's objects by path. A scene may hold 100,000 roots that each name another, so there is an index.
#include "world/prefabs.h"

static bool is_child_named(const trp_prefab *prefab, uint32_t number, uint32_t parent, trp_name name) {
    return number < prefab->nodes.count && prefab->nodes.items[number].parent == parent &&
           prefab->nodes.items[number].own.name.id == name.id;
}

// The first of several with one name wins. Running out of memory here only makes searches slower.
static void index_node(trp_prefab *prefab, uint32_t number) {
    const trpi_prefab_node *node = &prefab->nodes.items[number];
    uint64_t key = trpi_child_key(node->parent, node->own.name);
    uint32_t known = trpi_map_get(&prefab->children, key);
    if (number < known || !is_child_named(prefab, known, node->parent, node->own.name)) {
        prefab->index_has_gaps |= !trpi_map_put(&prefab->children, &prefab->world->allocator, key, number);
    }
}

static void update_index(trp_prefab *prefab) {
    while (prefab->edited.count > 0) {
        index_node(prefab, prefab->edited.items[--prefab->edited.count]);
    }
    while (prefab->indexed < prefab->nodes.count) {
        index_node(prefab, prefab->indexed++);
    }
}

static uint32_t child_named(const trp_prefab *prefab, uint32_t parent, trp_name name) {
    uint32_t number = trpi_map_get(&prefab->children, trpi_child_key(parent, name));
    if (is_child_named(prefab, number, parent, name)) {
        return number + 1;
    }
    if (number == TRPI_ABSENT && !prefab->index_has_gaps) {
        return 0;
    }
    for (number = parent; number < prefab->nodes.count; number++) {
        if (is_child_named(prefab, number, parent, name)) {
            return number + 1;
        }
    }
    return 0;
}

trp_object trp_prefab_find(const trp_prefab *prefab, trp_object from, const char *path) {
    if (!prefab || !path || !(trpi_is_none(from) || trpi_prefab_has(prefab, from))) {
        return TRP_NO_OBJECT;
    }
    update_index((trp_prefab *)prefab);
    // 0 stands above the roots.
    uint32_t at = from.index;
    trp_name name;
    for (bool up; trpi_path_next(&path, &name, &up);) {
        uint32_t next = !up ? child_named(prefab, at, name) : at ? prefab->nodes.items[at - 1].parent : 0;
        if (up ? !at : !next) {
            return TRP_NO_OBJECT;
        }
        at = next;
    }
    return (trp_object){at, 0};
}

const char *trp_prefab_next_child_name(const trp_prefab *prefab, trp_object parent, uint32_t *cursor) {
    while (prefab && *cursor < prefab->nodes.count) {
        const trpi_prefab_node *node = &prefab->nodes.items[(*cursor)++];
        if (node->parent == parent.index) {
            return trp_name_text(prefab->world, node->own.name);
        }
    }
    return NULL;
}
