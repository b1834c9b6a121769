// How objects grow: hierarchies, searches, component types, lists, prefabs and scenes.
#include "growth/world_job.h"

enum { DEEP = 200 };

static const trp_object NONE = {0};

// Hierarchies

static double reparent_wide(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_populate(&job, trp_create(job.world, "old", NONE), NULL);
    trp_object parent = trp_create(job.world, "new", NONE);
    trp_random_shuffle(&job.random, job.objects, count, sizeof *job.objects);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_set_parent(job.world, job.objects[i], parent, TRP_KEEP_WORLD_POSE);
    }
    return job_end(&job, trp_same(trp_first_child(job.world, parent), job.objects[0]));
}

// Chains of DEEP objects under one root, which it returns.
static trp_object make_chains(world_job *job) {
    trp_object root = trp_create(job->world, "root", NONE);
    for (uint32_t i = 0; i < job->size; i++) {
        job->objects[i] = trp_create(job->world, NULL, i % DEEP > 0 ? job->objects[i - 1] : root);
        trp_add(job->world, job->objects[i], Token);
    }
    return root;
}

static double switch_and_clone_deep(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_object root = make_chains(&job);
    job_begin(&job);
    trp_set_active(job.world, root, false);
    trp_set_active(job.world, root, true);
    trp_clone(job.world, root, NULL);
    trp_destroy(job.world, root);
    job_tick(&job, 1);
    return job_end(&job, job_objects_alive(&job) == count + 1);
}

static double read_deep_poses(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_set_position(job.world, make_chains(&job), TRP_UP);
    job_begin(&job);
    float heights = 0;
    for (uint32_t i = 0; i < count; i++) {
        heights += trp_position(job.world, job.objects[i]).y;
    }
    return job_end(&job, heights == (float)count);
}

// Searches

static double find_each(bench *run, uint32_t count, bool (*label)(trp_world *, trp_object, const char *),
                        trp_object (*find)(const trp_world *, const char *), const char *path) {
    world_job job = job_open(run, count);
    job_populate(&job, trp_create(job.world, "crowd", NONE), NULL);
    for (uint32_t i = 0; i < count; i++) {
        label(job.world, job.objects[i], numbered("one", i));
    }
    job_begin(&job);
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        found += trp_same(find(job.world, numbered(path, i)), job.objects[i]);
    }
    return job_end(&job, found == count);
}

static double find_each_name(bench *run, uint32_t count) {
    return find_each(run, count, trp_set_name, trp_find, "one");
}

static double find_each_path(bench *run, uint32_t count) {
    return find_each(run, count, trp_set_name, trp_find, "/crowd/one");
}

static double find_each_tag(bench *run, uint32_t count) {
    return find_each(run, count, trp_set_tag, trp_find_tagged, "one");
}

// Every other child of one parent is a weed, by its name, its tag and its component.
static double destroy_whatever_is_found(bench *run, uint32_t count, trp_object (*find)(const trp_world *world)) {
    world_job job = job_open(run, count);
    job_populate(&job, trp_create(job.world, "garden", NONE), NULL);
    for (uint32_t i = 0; i < count; i += 2) {
        trp_set_name(job.world, job.objects[i], "weed");
        trp_set_tag(job.world, job.objects[i], "weed");
        trp_add(job.world, job.objects[i], Token);
    }
    job_begin(&job);
    for (trp_object weed = find(job.world); weed.index; weed = find(job.world)) {
        trp_destroy(job.world, weed);
    }
    return job_end(&job, job_objects_alive(&job) == count / 2 + 1);
}

static trp_object weed_by_tag(const trp_world *world) {
    return trp_find_tagged(world, "weed");
}

static trp_object weed_by_path(const trp_world *world) {
    return trp_find(world, "garden/weed");
}

static trp_object weed_by_type(const trp_world *world) {
    return trp_find_with(world, Token);
}

static double destroy_by_tag(bench *run, uint32_t count) {
    return destroy_whatever_is_found(run, count, weed_by_tag);
}

static double destroy_by_path(bench *run, uint32_t count) {
    return destroy_whatever_is_found(run, count, weed_by_path);
}

static double destroy_by_type(bench *run, uint32_t count) {
    return destroy_whatever_is_found(run, count, weed_by_type);
}

// Components

static void register_types(world_job *job) {
    for (uint32_t i = 0; i < job->size; i++) {
        trp_register(job->world, (const trp_type *const[]){numbered_type(i), NULL}, NULL);
    }
}

static double register_and_list_types(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_begin(&job);
    register_types(&job);
    uint32_t listed = 0;
    while (trp_type_at(job.world, listed)) {
        listed++;
    }
    return job_end(&job, listed == count);
}

// There are as many objects as types. Each moves, and a flush follows, as one does before a query.
static double move_among_types(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    register_types(&job);
    job_populate(&job, NONE, NULL);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_set_position(job.world, job.objects[i], TRP_UP);
        trp_world_flush_moves(job.world);
    }
    return job_end(&job, trp_position(job.world, job.objects[count - 1]).y == 1);
}

static double add_query_and_remove(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_populate(&job, NONE, TRP_TYPE(Token));
    trp_random_shuffle(&job.random, job.objects, count, sizeof *job.objects);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_add(job.world, job.objects[i], trp_health);
    }
    uint32_t met = 0;
    TRP_EACH (query, job.world, Token, trp_health) {
        met += trp_remove(job.world, query.object, trp_health);
    }
    job_tick(&job, 1);
    return job_end(&job, met == count);
}

// Lists

typedef struct Bag {
    trp_list items;
} Bag;
static TRP_COMPONENT(Bag, .fields = TRP_FIELDS(TRP_LIST_FIELD(Bag, items, trp_object)));

static double fill_clone_and_empty_a_list(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_object holder = trp_create(job.world, NULL, NONE);
    trp_list *items = &trp_add(job.world, holder, Bag)->items;
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        *trp_list_push(job.world, items, trp_object) = holder;
    }
    trp_object clone = trp_clone(job.world, holder, NULL);
    while (items->count > 0) {
        trp_list_remove(job.world, items, trp_object, items->count - 1);
    }
    return job_end(&job, trp_get(job.world, clone, Bag)->items.count == count);
}

static double fill_and_hash_lists(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_populate(&job, NONE, TRP_TYPE(Bag));
    uint64_t empty = trp_world_hash(job.world);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_list_push(job.world, &trp_get(job.world, job.objects[i], Bag)->items, trp_object);
    }
    return job_end(&job, trp_world_hash(job.world) != empty);
}

// Prefabs and scenes

// Each root refers to an earlier one, which it finds by name. One in ten outlives scenes.
static trp_asset build_scene(world_job *job, const char *name, uint32_t roots) {
    trp_prefab *scene = trp_prefab_create(job->world);
    for (uint32_t i = 0; i < roots; i++) {
        trp_object root = trp_prefab_add_object(scene, NONE, numbered("root", i));
        trp_prefab_edit(scene, root)->outlives_scene = i % 10 == 9;
        trp_prefab_add(scene, root, Token)->link = trp_prefab_find(scene, NONE, numbered("root", i / 2));
    }
    return trp_prefab_finish(scene, name, &trp_scene_kind, NULL);
}

static double build_and_load_a_scene(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_begin(&job);
    trp_scene_load(job.world, build_scene(&job, "scene", count));
    return job_end(&job, job_objects_alive(&job) == count);
}

static double restart_a_scene(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_scene_load(job.world, build_scene(&job, "scene", count));
    job_begin(&job);
    trp_scene_restart(job.world);
    return job_end(&job, job_objects_alive(&job) == count);
}

static double spawn_from_many_prefabs(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_prefab *prefab = trp_prefab_create(job.world);
        trp_prefab_add(prefab, trp_prefab_add_object(prefab, NONE, "root"), Token);
        trp_asset asset = trp_prefab_finish(prefab, numbered("prefab", i), &trp_prefab_kind, NULL);
        trp_spawn(job.world, asset, &(trp_spawn_options){.overrides = TRP_OVERRIDES(TRP_OVERRIDE(Token, value, i))});
    }
    return job_end(&job, job_objects_alive(&job) == count);
}

static double blend_poses(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_populate(&job, trp_create(job.world, NULL, NONE), NULL);
    trp_clock *clock = trp_clock_create(job.world, NULL);
    job_begin(&job);
    trp_clock_advance(clock, 1.5 * trp_delta(job.world));
    trp_clock_tick(clock, NULL, 0);
    float scales = 0;
    for (uint32_t i = 0; i < count; i++) {
        scales += trp_clock_pose(clock, job.objects[i]).scale.x;
    }
    trp_clock_destroy(clock);
    return job_end(&job, scales == (float)count);
}

void objects_growth(bench *run) {
    static const feature FEATURES[] = {
        {"objects/reparent-wide", "object", 5000, reparent_wide},
        {"objects/switch-clone-deep", "object", 10000, switch_and_clone_deep},
        {"objects/poses-deep", "object", 1000, read_deep_poses},
        {"objects/find-name", "object", 3000, find_each_name},
        {"objects/find-path", "object", 3000, find_each_path},
        {"objects/find-tag", "object", 3000, find_each_tag},
        {"objects/destroy-by-tag", "object", 3000, destroy_by_tag},
        {"objects/destroy-by-path", "object", 3000, destroy_by_path},
        {"objects/destroy-by-type", "object", 3000, destroy_by_type},
        {"objects/register-types", "type", 200, register_and_list_types},
        {"objects/move-among-types", "type", 200, move_among_types},
        {"objects/add-query-remove", "object", 10000, add_query_and_remove},
        {"objects/long-list", "item", 10000, fill_clone_and_empty_a_list},
        {"objects/many-lists", "list", 10000, fill_and_hash_lists},
        {"objects/scene-build-load", "object", 5000, build_and_load_a_scene},
        {"objects/scene-restart", "object", 5000, restart_a_scene},
        {"objects/many-prefabs", "prefab", 1000, spawn_from_many_prefabs},
        {"objects/clock", "object", 10000, blend_poses},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
