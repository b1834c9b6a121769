// From a save to a world. The tables are filled in place, behind a snapshot that undoes a load that fails.
#include "base/table.h"
#include "troupe/loading.h"
#include "world/lists.h"
#include "world/save/plan.h"
#include "world/save/rebuild.h"

#include <stdio.h>
#include <string.h>

typedef struct reader {
    trp_world *world;
    trpi_save_contents save;
    const trp_state *states; // The world's, once the save's assets have added theirs.
    uint32_t state_count;
    const trpi_saved_table *table; // The one being read.
    uint64_t item_bytes_read;
    trp_error *error;
} reader;

// What the save needs of the world

// Layers are kept as numbers all through the state, so each must have the number that it had.
static bool check_fit(const reader *in, const char *game) {
    const trpi_save_contents *save = &in->save;
    if (strcmp(save->game, game) != 0) {
        return trp_fail(in->error, TRP_ERROR_INPUT, "the save is of the game '%.80s', not '%s'", save->game, game);
    }
    if (save->tick_rate != in->world->tick_rate) {
        return trp_fail(in->error, TRP_ERROR_INPUT, "the save has %u ticks a second, and this world %u",
                        save->tick_rate, in->world->tick_rate);
    }
    for (uint32_t i = 0; i < save->layers.count; i++) {
        trp_layer layer;
        if (trp_layer_find(in->world, save->layers.items[i], &layer, NULL) && layer.index != i) {
            return trp_fail(in->error, TRP_ERROR_INPUT,
                            "the layer '%s' is number %u in the save and %u now; add new layers at the end",
                            save->layers.items[i], i, layer.index);
        }
    }
    return true;
}

// "zombies.factory.yaml#fast" comes with the file before the #.
static bool load_asset(trp_world *world, const char *name, trp_error *error) {
    trp_asset asset = trp_asset_named(name);
    char path[TRP_MAX_PATH_BYTES];
    snprintf(path, sizeof path, "%s", name);
    char *mark = strrchr(path, '#');
    if (mark && !trp_file_kind(world, path)) {
        *mark = '\0';
    }
    if (!trp_asset_kind_of(world, asset) && trp_file_kind(world, path) && !trp_load(world, path, error).id) {
        return trp_fail_within(error, "the save needs an asset");
    }
    return trp_asset_kind_of(world, asset) ||
           trp_fail(error, TRP_ERROR_INPUT, "the save needs the asset '%s', which the world does not have", name);
}

static bool prepare_world(reader *in) {
    trp_world *world = in->world;
    for (uint32_t i = 0; i < in->save.assets.count; i++) {
        if (!load_asset(world, in->save.assets.items[i], in->error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < in->save.names.count; i++) {
        if (in->save.names.items[i][0] && !trp_intern(world, in->save.names.items[i]).id) {
            return trpi_fail_save_memory(in->error);
        }
    }
    in->states = world->states.items;
    in->state_count = world->states.count;
    return true;
}

// Tables

static bool unpack_list(void *context, const trp_field *from_field, const void *from, const trp_field *to_field,
                        void *to, const trpi_plan *plan) {
    reader *in = context;
    const char *saved;
    uint32_t count;
    bool inside = trpi_saved_list(in->table, from_field, from, &saved, &count);
    in->item_bytes_read += (uint64_t)count * from_field->size;
    if (!inside || in->item_bytes_read > in->table->item_bytes ||
        (uint64_t)count * to_field->size > TRP_MAX_LIST_BYTES) {
        return trpi_fail_damaged(in->error, "lists");
    }
    *(trp_list *)to = (trp_list){0};
    void *items = trp_list_splice(in->world, to, to_field->size, 0, 0, count);
    return count == 0 || (items ? trpi_plan_run(plan, saved, items, count) : trpi_fail_save_memory(in->error));
}

static void report_loss(void *context, const char *field, const char *why) {
    const reader *in = context;
    trp_report(in->world, TRP_NO_OBJECT, TRP_ERROR_INPUT, "'%s' in the save's %s %s", field, in->table->name, why);
}

static bool fill_table(reader *in, trp_table *table, const trp_allocator *allocator) {
    const trpi_saved_table *saved = in->table;
    if (!trpi_table_is_new(table) || (table->fixed && saved->count != 1)) {
        return trpi_fail_damaged(in->error, "tables");
    }
    trpi_plan_user user = {&in->save.arena, in, .list = unpack_list, .lost = report_loss, .unpacking = true};
    const trpi_plan *plan = trpi_plan_make(&user, &saved->layout, table->layout);
    if (!plan || !trp_table_reserve(table, allocator, saved->count)) {
        return trpi_fail_save_memory(in->error);
    }
    table->count = saved->count;
    in->item_bytes_read = 0;
    for (uint32_t first = 0, stretch; first < table->count; first += stretch) {
        stretch = trpi_table_stretch(table, first);
        if (!trpi_plan_run(plan, saved->rows + (size_t)first * saved->layout.size, trp_table_row(table, first),
                           stretch)) {
            return false;
        }
    }
    return true;
}

// The locals of "Type.routine" have that name, and their free list a longer one.
static bool holds_locals(const trpi_save_contents *save, const trpi_saved_table *table) {
    for (uint32_t i = 0; i < save->routine_count; i++) {
        size_t length = strlen(save->routines[i].name);
        if (strncmp(table->name, save->routines[i].name, length) == 0 &&
            (table->name[length] == '\0' || table->name[length] == '.')) {
            return true;
        }
    }
    return false;
}

static bool read_table(reader *in) {
    const trpi_saved_table *saved = in->table;
    for (const trp_state *state = in->states; state < in->states + in->state_count; state++) {
        trp_table *table;
        for (uint32_t i = 0; strcmp(state->name, saved->state) == 0 && (table = state->table(state->owner, i)); i++) {
            if (!table->derived && strcmp(table->name, saved->name) == 0) {
                return fill_table(in, table, state->allocator);
            }
        }
    }
    return holds_locals(&in->save, saved) ||
           trp_fail(in->error, TRP_ERROR_INPUT,
                    "the save has '%.80s' in '%.80s', and this world has no place for it; register the game's types "
                    "and set up its level before loading",
                    saved->name, saved->state);
}

static bool fill_states(reader *in) {
    for (const trp_state *state = in->states; state < in->states + in->state_count; state++) {
        trp_table *table;
        for (uint32_t i = 0; (table = state->table(state->owner, i)); i++) {
            trpi_table_renew(table);
        }
    }
    for (uint32_t i = 0; i < in->save.table_count; i++) {
        in->table = &in->save.tables[i];
        if (!read_table(in)) {
            return false;
        }
    }
    return true;
}

// The world comes first, so that the other states can look at its objects.
static bool rebuild(const reader *in) {
    if (!trpi_objects_rebuild(in->world, in->error) || !trpi_pools_rebuild(in->world, in->error) ||
        !trpi_routines_rebuild(in->world, in->error) || !trpi_subscriptions_check(in->world, in->error)) {
        return false;
    }
    for (const trp_state *state = in->states; state < in->states + in->state_count; state++) {
        if (state->loaded && !state->loaded(state->owner, in->error)) {
            return trp_fail_within(in->error, "cannot load the save's '%s'", state->name);
        }
    }
    return true;
}

static bool replace_state(reader *in) {
    trp_snapshot before = {.allocator = in->world->allocator};
    if (!trp_snapshot_take(&before, in->states, in->state_count, in->error)) {
        return false;
    }
    bool replaced = fill_states(in) && rebuild(in);
    if (!replaced) {
        trp_snapshot_restore(&before, in->states, in->state_count, NULL);
    }
    trp_snapshot_free(&before);
    return replaced;
}

static void carry_on(const reader *in) {
    for (const trp_state *state = in->states; state < in->states + in->state_count; state++) {
        if (state->restored) {
            state->restored(state->owner);
        }
    }
    in->world->timeline++;
    trp_cues_forget(in->world);
    trpi_routines_relink(in->world, &in->save);
}

bool trp_save_restore(trp_world *world, const trp_save_options *options, const void *bytes, size_t size,
                      trp_error *error) {
    if (!options || !options->game) {
        return trp_fail(error, TRP_ERROR_USAGE, "a save needs the name of its game");
    }
    reader in = {world, .error = error};
    bool restored = trpi_check_at_rest(world, __func__, error) &&
                    trpi_save_parse(&in.save, bytes, size, &world->allocator, error) && check_fit(&in, options->game) &&
                    prepare_world(&in) && replace_state(&in);
    if (restored) {
        carry_on(&in);
    }
    trpi_arena_free(&in.save.arena);
    return restored;
}
