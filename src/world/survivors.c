// Loading a scene into a world that holds objects which have outlived an earlier load.
#include "world/prefabs.h"

static bool is_survivor(const trp_world *world, uint32_t index, uint32_t scene) {
    const trpi_node *node = trpi_node_of(world, index);
    return node->scene == scene && (node->flags & (TRPI_OUTLIVES_SCENES | TRPI_DOOMED)) == TRPI_OUTLIVES_SCENES;
}

static uint32_t next_survivor(const trp_world *world, uint32_t scene, uint32_t previous) {
    uint32_t index = previous + 1;
    while (index < world->nodes.count && !is_survivor(world, index, scene)) {
        index++;
    }
    return index < world->nodes.count ? index : 0;
}

// The scene's objects that have no survivor yet, in a queue for each parent and name. A link is 1 + a number, or 0.
typedef struct pairing {
    const trp_world *world;
    trpi_map first;
    uint32_t *next;
    trp_object *becomes;
} pairing;

static uint32_t first_queued(const pairing *pairs, uint64_t key) {
    uint32_t link = trpi_map_get(&pairs->first, key);
    return link == TRPI_ABSENT ? 0 : link;
}

// The map has room for them all.
static void queue_objects(pairing *pairs, const trp_prefab *scene) {
    for (uint32_t i = scene->nodes.count; i-- > 0;) {
        const trpi_prefab_node *node = &scene->nodes.items[i];
        if (node->parent || node->own.name.id || node->own.outlives_scene) {
            uint64_t key = trpi_child_key(node->parent, node->own.name);
            pairs->next[i] = first_queued(pairs, key);
            trpi_map_put(&pairs->first, NULL, key, i + 1);
        }
    }
}

static void pair(pairing *pairs, uint32_t parent, uint32_t index) {
    uint64_t key = trpi_child_key(parent, trpi_details_of(pairs->world, index)->name);
    uint32_t link = first_queued(pairs, key);
    if (link) {
        pairs->becomes[link - 1] = trpi_handle_of(pairs->world, index);
        trpi_map_put(&pairs->first, NULL, key, pairs->next[link - 1]);
    }
}

// Pairs the scene's objects with the survivors by their names, and those of one name in order. False when out of
// memory.
static bool match_survivors(const trp_world *world, const trp_prefab *scene, uint32_t number, trp_object *becomes) {
    const trp_allocator *allocator = &world->allocator;
    pairing pairs = {world, .next = trp_allocate(allocator, scene->nodes.count, sizeof(uint32_t)), .becomes = becomes};
    bool matched = pairs.next && trpi_map_reserve(&pairs.first, allocator, scene->nodes.count);
    if (matched) {
        queue_objects(&pairs, scene);
        for (uint32_t index = next_survivor(world, number, 0); index; index = next_survivor(world, number, index)) {
            pair(&pairs, 0, index);
        }
        for (uint32_t i = 0; i < scene->nodes.count; i++) {
            for (trp_object at = trp_first_child(world, becomes[i]); at.index; at = trp_next_sibling(world, at)) {
                pair(&pairs, i + 1, at.index);
            }
        }
    }
    trpi_map_free(&pairs.first, allocator);
    trp_free(allocator, pairs.next, scene->nodes.count, sizeof(uint32_t));
    return matched;
}

bool trpi_scene_spawn_again(trp_world *world, const trp_prefab *scene, uint32_t number) {
    if (!next_survivor(world, number, 0)) {
        return trpi_spawn_run(world, &(trpi_spawn){scene, .scene = number, .copies = 1});
    }
    trp_prefab *rest = trp_prefab_create(world);
    trp_object *becomes = trp_allocate(&world->allocator, scene->nodes.count, sizeof *becomes);
    bool matched = rest && becomes && match_survivors(world, scene, number, becomes);
    bool spawned =
        matched && trpi_prefab_copy(rest, TRP_NO_OBJECT, scene, becomes) && trpi_prefab_compile(rest, scene->name)
            ? trpi_spawn_run(world, &(trpi_spawn){rest, .scene = number, .copies = 1})
            : trpi_report_error(world, TRP_NO_OBJECT, trp_prefab_error(matched ? rest : NULL));
    trp_free(&world->allocator, becomes, scene->nodes.count, sizeof *becomes);
    trp_prefab_discard(rest);
    return spawned;
}

bool trpi_scene_check_survivors(const trp_world *world, const trp_prefab *scene, uint32_t number) {
    for (uint32_t i = 0; i < scene->demands.count; i++) {
        const trpi_pool *family = trpi_singleton_family(world, scene->demands.items[i].pool);
        trpi_place present = trpi_place_first(world, family);
        trp_object holder = present.pool ? trpi_self_of(world, present.pool, present.slot).object : TRP_NO_OBJECT;
        const trpi_node *root = trpi_node_of(world, trpi_root_of(world, holder.index));
        if (family && (root->flags & TRPI_OUTLIVES_SCENES) && !(number && root->scene == number)) {
            return trp_report(world, holder, TRP_ERROR_USAGE,
                              "cannot load '%s': %s is a singleton, and this one outlives scenes; take it out of '%s'",
                              scene->name, family->type->name, scene->name);
        }
    }
    return true;
}
