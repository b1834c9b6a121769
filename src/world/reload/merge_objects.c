// Finds the copies of reloaded prefabs and scenes, and pairs their objects with those of both versions, by name.
#include "troupe/edit.h"
#include "troupe/scene.h"
#include "world/pairing.h"
#include "world/reload/merge.h"

// Links to the objects of a prefab are 1 + their numbers, with 0 for none.
typedef struct change {
    trp_asset asset;
    trpi_version old, fresh;
    trpi_pairing pairing; // Of the old version.
    uint32_t *was;        // For each fresh object, the old one.
    bool *stays;          // For each old object, whether there is a fresh one.
} change;

typedef struct merge {
    trp_world *world;
    trpi_arena arena;
    change *changes;
    uint32_t count;
    bool *covered; // By row: objects that an outer prefab or scene has dealt with, whose values are the stronger.
    uint32_t rows;
} merge;

static void begin_pairing(const change *in) {
    trpi_pairing_reset(&in->pairing);
    for (uint32_t i = 0; i < in->old.prefab->nodes.count; i++) {
        in->old.living[i] = TRP_NO_OBJECT;
    }
}

static void pair_versions(const change *in, bool is_scene) {
    for (uint32_t i = 0; i < in->fresh.prefab->nodes.count; i++) {
        const trpi_prefab_node *node = &in->fresh.prefab->nodes.items[i];
        uint32_t parent = node->parent ? in->was[node->parent - 1] : 0;
        if (!node->parent && !is_scene) {
            in->was[i] = 1; // A prefab's root may have been renamed.
        } else if (!node->parent || parent) {
            in->was[i] = trpi_pairing_claim(&in->pairing, parent, node->own.name);
        }
        if (in->was[i]) {
            in->stays[in->was[i] - 1] = true;
        }
    }
}

static bool prepare(merge *work, const trpi_replacement *replacement) {
    const trp_prefab *old = replacement->old;
    const trp_prefab *fresh = replacement->fresh;
    trpi_arena *arena = &work->arena;
    change *made = &work->changes[work->count++];
    *made = (change){replacement->asset,
                     {old, trpi_arena_allocate(arena, old->nodes.count + 1, sizeof(trp_object))},
                     {fresh, trpi_arena_allocate(arena, fresh->nodes.count + 1, sizeof(trp_object))},
                     .was = trpi_arena_allocate(arena, fresh->nodes.count + 1, sizeof(uint32_t)),
                     .stays = trpi_arena_allocate(arena, old->nodes.count + 1, sizeof(bool))};
    if (!made->old.living || !made->fresh.living || !made->was || !made->stays ||
        !trpi_pairing_open(&made->pairing, old)) {
        return false;
    }
    pair_versions(made, replacement->kind == &trp_scene_kind);
    return true;
}

static void pair_living(const merge *work, const change *in, trp_object object, uint32_t link) {
    in->old.living[link - 1] = object;
    if (object.index < work->rows) {
        work->covered[object.index] = true;
    }
    for (trp_object child = trp_first_child(work->world, object); child.index;
         child = trp_next_sibling(work->world, child)) {
        uint32_t claimed = trpi_pairing_claim(&in->pairing, link, trpi_details_of(work->world, child.index)->name);
        if (claimed) {
            pair_living(work, in, child, claimed);
        }
    }
}

static trp_object_values values_of(const trp_prefab_object *own) {
    return (trp_object_values){own->name,          own->tag,           own->layer,     !own->inactive,
                               own->pose.position, own->pose.rotation, own->pose.scale};
}

// It stays inactive until it has its components. A scene's new roots wait for its next load.
static trp_object make_object(trp_world *world, const change *in, const trpi_prefab_node *node) {
    trp_object parent = node->parent ? in->fresh.living[node->parent - 1] : TRP_NO_OBJECT;
    trp_object made = trp_alive(world, parent) ? trp_create(world, NULL, parent) : TRP_NO_OBJECT;
    if (made.index) {
        trp_set_active(world, made, false);
        trpi_details_of(world, made.index)->prefab = node->own.prefab;
    }
    return made;
}

static const trpi_prefab_node *old_node_for(const change *in, uint32_t fresh_number) {
    return in->was[fresh_number] ? &in->old.prefab->nodes.items[in->was[fresh_number] - 1] : NULL;
}

static void merge_own_values(trp_world *world, const change *in, uint32_t number) {
    trp_object object = in->fresh.living[number];
    const trpi_prefab_node *old_node = old_node_for(in, number);
    trp_object_values living = trp_object_values_of(world, object);
    trp_object_values old = old_node ? values_of(&old_node->own) : living;
    trp_object_values fresh = values_of(&in->fresh.prefab->nodes.items[number].own);
    trpi_values_merge(world, TRP_LAYOUT(trp_object_values), &living, &old, &fresh);
    trp_set_object_values(world, object, &living);
}

// For the copy whose objects have been paired.
static void merge_copy(trp_world *world, const change *in) {
    const trp_prefab *fresh = in->fresh.prefab;
    for (uint32_t i = 0; i < in->old.prefab->nodes.count; i++) {
        if (!in->stays[i] && in->old.prefab->nodes.items[i].parent) {
            trp_destroy(world, in->old.living[i]);
        }
    }
    for (uint32_t i = 0; i < fresh->nodes.count; i++) {
        in->fresh.living[i] =
            in->was[i] ? in->old.living[in->was[i] - 1] : make_object(world, in, &fresh->nodes.items[i]);
    }
    for (uint32_t i = 0; i < fresh->nodes.count; i++) {
        trpi_components_merge(world, in->fresh.living[i], &in->old, old_node_for(in, i), &in->fresh,
                              &fresh->nodes.items[i]);
    }
    // Children first, so that a new tree wakes as a whole.
    for (uint32_t i = fresh->nodes.count; i-- > 0;) {
        if (trp_alive(world, in->fresh.living[i])) {
            merge_own_values(world, in, i);
        }
    }
}

static bool is_root_of_scene(const trp_world *world, trp_object object, trp_asset scene) {
    trp_asset own = trp_object_scene(world, object);
    return !trp_parent(world, object).index && (own.id == scene.id || !own.id);
}

// Spawned roots join the scene too, so a root is paired only if no other has its name, living or in the file.
static void merge_scene(const merge *work, const change *in) {
    trp_world *world = work->world;
    begin_pairing(in);
    for (trp_object at = trp_next_object(world, TRP_NO_OBJECT); at.index; at = trp_next_object(world, at)) {
        trp_name name = trpi_details_of(world, at.index)->name;
        uint32_t link = trpi_pairing_only(&in->pairing, 0, name);
        if (link && is_root_of_scene(world, at, in->asset)) {
            in->old.living[link - 1] = trpi_pairing_claim(&in->pairing, 0, name) ? at : TRP_NO_OBJECT;
        }
    }
    for (uint32_t i = 0; i < in->old.prefab->nodes.count; i++) {
        if (!in->old.prefab->nodes.items[i].parent && in->old.living[i].index) {
            pair_living(work, in, in->old.living[i], i + 1);
        }
    }
    merge_copy(world, in);
}

static void merge_tree(const merge *work, trp_object root) {
    trp_world *world = work->world;
    for (trp_object at = root; at.index; at = trp_next_descendant(world, root, at)) {
        trp_asset prefab =
            at.index < work->rows && !work->covered[at.index] ? trp_object_prefab(world, at) : TRP_NO_ASSET;
        for (const change *in = work->changes; prefab.id && in < work->changes + work->count; in++) {
            if (in->asset.id == prefab.id) {
                begin_pairing(in);
                pair_living(work, in, at, 1);
                merge_copy(world, in);
            }
        }
    }
}

static void merge_all(const merge *work) {
    trp_world *world = work->world;
    // Rows that are free now may go to objects that the merge makes, which are up to date.
    for (uint32_t row = 0; row < work->rows; row++) {
        work->covered[row] = !trpi_alive(world, trpi_handle_of(world, row));
    }
    for (const change *in = work->changes; in < work->changes + work->count; in++) {
        if (trp_scene_loaded(world, in->asset)) {
            merge_scene(work, in);
        }
    }
    for (trp_object at = trp_next_object(world, TRP_NO_OBJECT); at.index; at = trp_next_object(world, at)) {
        if (!trp_parent(world, at).index) {
            merge_tree(work, at);
        }
    }
}

void trpi_objects_merge(trp_world *world, const trpi_replacement *replacements, uint32_t count) {
    merge work = {world, {.allocator = &world->allocator}, .rows = world->generations.count};
    work.changes = trpi_arena_allocate(&work.arena, count + 1, sizeof *work.changes);
    work.covered = trpi_arena_allocate(&work.arena, work.rows, sizeof *work.covered);
    bool ready = work.changes && work.covered;
    for (const trpi_replacement *each = replacements; ready && each < replacements + count; each++) {
        ready = (each->kind != &trp_prefab_kind && each->kind != &trp_scene_kind) || prepare(&work, each);
    }
    if (!ready) {
        trpi_report_memory(world, TRP_NO_OBJECT, "bringing living objects up to date");
    } else if (work.count > 0) {
        merge_all(&work);
    }
    for (uint32_t i = 0; i < work.count; i++) {
        trpi_pairing_close(&work.changes[i].pairing);
    }
    trpi_arena_free(&work.arena);
}
