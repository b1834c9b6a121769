// How the built-in components grow, but for colliders, machines and agents.
#include "growth/world_job.h"

#include <stdlib.h>

enum { TICKS_BETWEEN_LOOKS = 6 };

static const trp_object NONE = {0};

// Each object has the type and a collider, on the Default layer.
static world_job open_with_crowd(bench *run, uint32_t count, const trp_type *type) {
    world_job job = job_open(run, count);
    job_populate(&job, NONE, type);
    job_scatter(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_add(job.world, job.objects[i], trp_collider);
    }
    return job;
}

// Senses and health

static double each_makes_a_noise(bench *run, uint32_t count) {
    world_job job = open_with_crowd(run, count, TRP_TYPE(trp_senses));
    job_begin(&job);
    uint32_t hearers = 0;
    for (uint32_t i = 0; i < count; i++) {
        hearers += trp_make_noise(job.world, &(trp_noise){trp_position(job.world, job.objects[i]), 3});
    }
    return job_end(&job, hearers > count);
}

static double each_looks(bench *run, uint32_t count) {
    world_job job = open_with_crowd(run, count, TRP_TYPE(trp_senses));
    TRP_EACH (query, job.world, trp_senses) {
        ((trp_senses *)query.data[0])->looks_for = TRP_ALL_LAYERS;
    }
    job_tick(&job, 1);
    job_begin(&job);
    job_tick(&job, TICKS_BETWEEN_LOOKS);
    uint32_t seeing = 0;
    TRP_EACH (query, job.world, trp_senses) {
        seeing += ((const trp_senses *)query.data[0])->sees_target;
    }
    return job_end(&job, seeing > count / 2);
}

static double each_hits_its_nearest(bench *run, uint32_t count) {
    world_job job = open_with_crowd(run, count, TRP_TYPE(trp_health));
    job_begin(&job);
    uint32_t hits = 0;
    for (uint32_t i = 0; i < count; i++) {
        trp_object nearest = trp_nearest_living(job.world, job.objects[i], 10, TRP_ALL_LAYERS);
        hits += trp_damage(job.world, nearest, &(trp_hit){.amount = 1});
    }
    return job_end(&job, hits > count / 2);
}

// Factories and spawners

static trp_asset make_token_prefab(world_job *job) {
    trp_prefab *prefab = trp_prefab_create(job->world);
    trp_prefab_add(prefab, trp_prefab_add_object(prefab, NONE, "token"), Token);
    return trp_prefab_finish(prefab, "token", &trp_prefab_kind, NULL);
}

static double define_and_draw_products(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_product *products = calloc(count, sizeof *products);
    const Token record = {7};
    for (uint32_t i = 0; i < count; i++) {
        products[i] = (trp_product){trp_name_text(job.world, trp_intern(job.world, numbered("kind", i))), &record};
    }
    trp_factory_definition definition = {
        make_token_prefab(&job), TRP_RECORD_FIELDS(TRP_RECORD_FIELD(Token, value, Token, value)), products, count};
    job_begin(&job);
    trp_asset factory = trp_factory_add(job.world, "factory", &definition, NULL);
    for (uint32_t i = 0; i < count; i++) {
        trp_factory_make_random(job.world, factory, NULL);
    }
    free(products);
    return job_end(&job, job_objects_alive(&job) == count);
}

static double spawn_a_named_batch(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_object spawner = trp_create(job.world, NULL, NONE);
    trp_add_with(job.world, spawner, trp_spawner, make_token_prefab(&job), .count = count, .max_alive = count,
                 .name = "Car", .target = spawner, .target_field = "link");
    job_begin(&job);
    job_tick(&job, 1);
    return job_end(&job, job_objects_alive(&job) == count + 1);
}

static double expire(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    job_begin(&job);
    job_populate(&job, NONE, TRP_TYPE(trp_lifetime));
    job_tick(&job, trp_tick_rate(job.world) + 1);
    return job_end(&job, job_objects_alive(&job) == 0);
}

// Animators and roaming

static trp_asset add_animation(world_job *job, const char *name) {
    const trp_track hop = {.object = ".", .position = TRP_KEYS({0, {0, 0, 0}}, {0.5f, {0, 1, 0}})};
    const trp_track wave = {.part = "arm", .rotation = TRP_KEYS({0, {0, 0, 0}}, {0.5f, {1, 0, 0}})};
    const trp_animation_definition definition = {
        TRP_PARAMETERS({"hop", TRP_TRIGGER_PARAMETER}),
        TRP_CLIPS({"Wave", 1, .loop = true, .tracks = &wave, .track_count = 1},
                  {"Hop", 1, .tracks = &hop, .track_count = 1}),
        {.states = TRP_STATES({"Wave", .transitions = TRP_TRANSITIONS({"hop", "Hop"})}, {"Hop"})}};
    return trp_animation_add(job->world, name, &definition, NULL);
}

static double animate(bench *run, uint32_t count, bool each_its_own) {
    world_job job = job_open(run, count);
    job_populate(&job, NONE, NULL);
    job_begin(&job);
    trp_asset animation = TRP_NO_ASSET;
    for (uint32_t i = 0; i < count; i++) {
        animation = each_its_own || i == 0 ? add_animation(&job, numbered("animation", i)) : animation;
        trp_add_with(job.world, job.objects[i], trp_animator, animation);
        trp_animator_trigger(job.world, job.objects[i], "hop");
    }
    job_tick(&job, 2);
    trp_animator_look look;
    for (uint32_t i = 0; i < count; i++) {
        trp_animator_sample(job.world, job.objects[i], 0, &look);
    }
    return job_end(&job, trp_position(job.world, job.objects[count - 1]).y > 0);
}

static double share_an_animation(bench *run, uint32_t count) {
    return animate(run, count, false);
}

static double have_many_animations(bench *run, uint32_t count) {
    return animate(run, count, true);
}

// A third each patrol, wander and flee, for half a second.
static double roam(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_object ground = trp_create(job.world, NULL, NONE);
    static const trp_vec3 CORNERS[] = {{-500, 0, -500}, {-500, 0, 500}, {500, 0, 500}, {500, 0, -500}};
    trp_navpolygons floor = {CORNERS, (const uint32_t[]){0, 1, 2, 0, 2, 3}, .vertex_count = 4, .polygon_count = 2};
    trp_navigation_use(job.world, trp_navmesh_import(&floor, trp_world_allocator(job.world), NULL), NULL);
    job_populate(&job, NONE, NULL);
    job_scatter(&job);
    trp_list stops;
    trp_list_constant(job.world, &stops, &(trp_stop){0}, 1, sizeof(trp_stop), NULL);
    job_begin(&job);
    for (uint32_t i = 0; i + 2 < count; i += 3) {
        trp_add_with(job.world, job.objects[i], trp_patrol, stops, .automatic = true);
        trp_add_with(job.world, job.objects[i + 1], trp_wander, .radius = 5, .automatic = true);
        trp_add_with(job.world, job.objects[i + 2], trp_flee, ground, .distance = 500, 0.4f, .automatic = true);
    }
    trp_vec3 start = trp_position(job.world, job.objects[0]);
    job_tick(&job, trp_tick_rate(job.world) / 2);
    return job_end(&job, trp_vec3_distance(trp_position(job.world, job.objects[0]), start) > 0.1f);
}

void components_growth(bench *run) {
    static const feature FEATURES[] = {
        {"components/noise", "noise", 1000, each_makes_a_noise},
        {"components/look", "look", 1000, each_looks},
        {"components/nearest-living", "search", 1000, each_hits_its_nearest},
        {"components/factory", "product", 500, define_and_draw_products},
        {"components/spawner-batch", "copy", 5000, spawn_a_named_batch},
        {"components/lifetime", "object", 5000, expire},
        {"components/animators", "animator", 2000, share_an_animation},
        {"components/animations", "animation", 100, have_many_animations},
        {"components/roam", "agent", 600, roam},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
