// How colliders, queries, contacts and bodies grow.
#include "growth/world_job.h"
#include "support/levels.h"

enum { TICKS = 4, SETTLING_TICKS = 4 };

static const trp_collider BALL = {TRP_SPHERE, .radius = 0.5f};
static const trp_collider CRATE = {TRP_BOX, .center.y = 0.5f, .size = {1, 1, 1}};
static const trp_collider ZONE = {TRP_SPHERE, .radius = 1, .trigger = true};
static const trp_collider GROUND = {TRP_BOX, .center.y = -0.5f, .size = {4000, 1, 4000}};
static const trp_vec3 DOWN = {0, -1, 0};

static trp_object make_collider(world_job *job, trp_collider collider, trp_object parent) {
    trp_object object = trp_create(job->world, NULL, parent);
    trp_component_add(job->world, object, TRP_TYPE(trp_collider), &collider);
    return object;
}

// They all stand at the origin.
static world_job open_with(bench *run, uint32_t count, trp_collider collider) {
    world_job job = job_open(run, count);
    for (uint32_t i = 0; i < count; i++) {
        job.objects[i] = make_collider(&job, collider, TRP_NO_OBJECT);
    }
    return job;
}

static trp_ray ray_onto(const world_job *job, trp_object object) {
    return (trp_ray){trp_vec3_along(trp_position(job->world, object), TRP_UP, 5), DOWN, 10};
}

// Queries

static double cast_and_overlap_at_each(world_job *job) {
    job_begin(job);
    uint32_t hits = 0;
    for (uint32_t i = 0; i < job->size; i++) {
        trp_ray ray = ray_onto(job, job->objects[i]);
        hits += trp_raycast(job->world, ray, NULL, NULL) && trp_capsule_cast(job->world, ray, 0.2f, 1, NULL, NULL) &&
                trp_overlap_sphere(job->world, trp_position(job->world, job->objects[i]), 1, NULL, NULL, 0) > 0;
    }
    return job_end(job, hits == job->size);
}

static double query_scattered(bench *run, uint32_t count) {
    world_job job = open_with(run, count, BALL);
    job_scatter(&job);
    return cast_and_overlap_at_each(&job);
}

// Widths go by a power law, from a pebble's to the level's, and one in twenty is a long, thin wall.
static double query_unequal(bench *run, uint32_t count) {
    world_job job = open_with(run, count, CRATE);
    job_scatter(&job);
    for (uint32_t i = 0; i < count; i++) {
        float width = trp_sqrt((float)count / (float)(i + 1)) / 2;
        trp_set_scale(job.world, job.objects[i], i % 20 == 0 ? (trp_vec3){50, 1, 0.1f} : (trp_vec3){width, 1, width});
    }
    return cast_and_overlap_at_each(&job);
}

// A jump leaves the tree a little worse until its next sort, so each costs as the square root of their number.
static double move_and_query_in_turn(bench *run, uint32_t count) {
    world_job job = open_with(run, count, BALL);
    job_scatter(&job);
    job_begin(&job);
    uint32_t hits = 0;
    for (uint32_t i = 0; i < count; i++) {
        trp_set_position(job.world, job.objects[i], job_random_place(&job));
        hits += trp_raycast(job.world, ray_onto(&job, job.objects[i]), NULL, NULL);
    }
    return job_end(&job, hits == count);
}

static double query_a_pile(bench *run, uint32_t count) {
    world_job job = open_with(run, count, BALL);
    job_begin(&job);
    uint32_t hits = trp_raycast_all(job.world, ray_onto(&job, job.objects[0]), NULL, NULL, 0);
    uint32_t found = trp_overlap_sphere(job.world, TRP_UP, 1, NULL, job.objects, count);
    return job_end(&job, hits == count && found == count);
}

static double add_many_to_one_object(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    trp_object object = trp_create(job.world, NULL, TRP_NO_OBJECT);
    job_begin(&job);
    for (uint32_t i = 0; i < count; i++) {
        trp_add_with(job.world, object, trp_collider, TRP_SPHERE, .center.x = (float)i, .radius = 0.4f);
    }
    job_tick(&job, 1);
    uint32_t hits = trp_raycast_all(job.world, (trp_ray){{-1, 0, 0}, {1, 0, 0}, 2000}, NULL, NULL, 0);
    trp_destroy(job.world, object);
    return job_end(&job, hits == count);
}

static double prepare_and_query_a_mesh(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    test_level level = {0};
    for (uint32_t i = 0; i < count; i++) {
        level_add_box(&level, (test_box){job_random_place(&job), {1, 1, 1}});
    }
    job_begin(&job);
    trp_asset mesh = trp_mesh_add(job.world, "level", level_triangles(&level), NULL, NULL);
    trp_object object = make_collider(&job, (trp_collider){TRP_MESH, .scenery = true, .mesh = mesh}, TRP_NO_OBJECT);
    uint32_t hits = 0;
    for (uint32_t i = 0; i < count; i++) {
        trp_ray ray = ray_onto(&job, object);
        ray.origin = trp_vec3_add(ray.origin, job_random_place(&job));
        hits += trp_raycast(job.world, ray, NULL, NULL);
    }
    trp_mesh scenery = {0};
    bool gathered = trp_scenery_mesh(job.world, &scenery, NULL);
    trp_mesh_free(&scenery);
    level_free(&level);
    return job_end(&job, gathered && hits > count / 20);
}

// Contacts

static void count_up(const trp_self *self, const trp_contact *contact) {
    (void)contact;
    ((Token *)self->data)->value++;
}

typedef Token Counter;
static TRP_COMPONENT(Counter,
    .fields = TRP_FIELDS(TRP_FIELD(Counter, value), TRP_FIELD(Counter, link)),
    .trigger_exit = count_up);

static double destroy_a_pile_in_a_trigger(bench *run, uint32_t count) {
    world_job job = open_with(run, count, BALL);
    const Counter *exits = trp_add(job.world, make_collider(&job, ZONE, TRP_NO_OBJECT), Counter);
    job_begin(&job);
    job_tick(&job, 2);
    for (uint32_t i = 0; i < count; i++) {
        trp_destroy(job.world, job.objects[i]);
    }
    job_tick(&job, 1);
    return job_end(&job, exits->value == count);
}

static double teleport_triggers(bench *run, uint32_t count) {
    world_job job = open_with(run, count, ZONE);
    const Counter *exits = trp_add(job.world, make_collider(&job, GROUND, TRP_NO_OBJECT), Counter);
    job_begin(&job);
    for (int tick = 0; tick < TICKS; tick++) {
        job_scatter(&job);
        job_tick(&job, 1);
    }
    return job_end(&job, exits->value == 0);
}

// Bodies

// Crates on a grid of this spacing, stacked so many high.
static world_job open_with_crates(bench *run, uint32_t count, float spacing, uint32_t height) {
    world_job job = open_with(run, count, CRATE);
    make_collider(&job, GROUND, TRP_NO_OBJECT);
    uint32_t columns = (uint32_t)trp_sqrt((float)count / (float)height);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / height / columns;
        trp_vec3 cell = {(float)(i / height % columns), (float)(i % height), (float)row};
        trp_set_position(job.world, job.objects[i], trp_vec3_mul(cell, (trp_vec3){spacing, 1 + TRP_SKIN, spacing}));
        trp_add(job.world, job.objects[i], trp_body);
    }
    job_tick(&job, SETTLING_TICKS);
    return job;
}

// The first `walkers` of the bodies walk, and the others are left alone. Returns the seconds of one tick.
static double tick_bodies(world_job *job, uint32_t walkers) {
    job_begin(job);
    for (int tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < walkers; i++) {
            trp_get(job->world, job->objects[i], trp_body)->velocity.x = -1;
        }
        job_tick(job, 1);
    }
    return job_end(job, trp_get(job->world, job->objects[job->size - 1], trp_body)->grounded) / TICKS;
}

static double walk_bodies(bench *run, uint32_t count) {
    world_job job = open_with_crates(run, count, 3, 1);
    return tick_bodies(&job, count);
}

static double rest_bodies(bench *run, uint32_t count) {
    world_job job = open_with_crates(run, count, 3, 1);
    return tick_bodies(&job, 1);
}

static double rest_in_stacks(bench *run, uint32_t count) {
    world_job job = open_with_crates(run, count, 1.1f, 3);
    return tick_bodies(&job, 1);
}

static double move_a_body_of_many_parts(bench *run, uint32_t count) {
    world_job job = job_open(run, count);
    make_collider(&job, GROUND, TRP_NO_OBJECT);
    trp_object raft = trp_create(job.world, NULL, TRP_NO_OBJECT);
    trp_body *body = trp_add(job.world, raft, trp_body);
    for (uint32_t i = 0; i < count; i++) {
        job.objects[i] = make_collider(&job, CRATE, raft);
    }
    job_scatter(&job);
    job_tick(&job, SETTLING_TICKS);
    job_begin(&job);
    body->velocity.x = 1;
    job_tick(&job, 1);
    return job_end(&job, trp_position(job.world, raft).x > 0);
}

void collision_growth(bench *run) {
    static const feature FEATURES[] = {
        {"collision/query-scattered", "collider", 3000, query_scattered},
        {"collision/query-unequal", "collider", 2000, query_unequal},
        {"collision/move-and-query", "collider", 3000, move_and_query_in_turn},
        {"collision/query-pile", "collider", 5000, query_a_pile},
        {"collision/many-on-one", "collider", 100, add_many_to_one_object},
        {"collision/mesh", "box", 1000, prepare_and_query_a_mesh},
        {"collision/pile-in-trigger", "collider", 5000, destroy_a_pile_in_a_trigger},
        {"collision/teleport-triggers", "trigger", 1000, teleport_triggers},
        {"collision/bodies-walk", "body", 500, walk_bodies},
        {"collision/bodies-rest", "body", 1000, rest_bodies},
        {"collision/bodies-stacked", "body", 600, rest_in_stacks},
        {"collision/body-of-parts", "collider", 100, move_a_body_of_many_parts},
    };
    time_features(run, FEATURES, TRP_COUNT(FEATURES));
}
