// troupe's side: a world, used as a game would use it.
#include "collision/side.h"
#include "troupe/collider.h"

#include <stdlib.h>

enum { MOST_FOUND = 256 };

typedef struct game {
    trp_world *world;
    uint32_t mover_count;
    trp_object movers[];
} game;

static tally *heard;

static void count_enter(const trp_self *self, const trp_contact *contact) {
    (void)self, (void)contact;
    heard->enters++;
}

static void count_stay(const trp_self *self, const trp_contact *contact) {
    (void)self, (void)contact;
    heard->stays++;
}

static void count_exit(const trp_self *self, const trp_contact *contact) {
    (void)self, (void)contact;
    heard->exits++;
}

typedef struct Counter {
    int32_t unused;
} Counter;

TRP_COMPONENT(Counter, .fields = TRP_FIELDS(TRP_FIELD(Counter, unused)),
    .trigger_enter = count_enter, .trigger_stay = count_stay, .trigger_exit = count_exit);

static trp_object add(trp_world *world, placement place, trp_layer layer, trp_collider collider) {
    trp_object object = trp_create(world, NULL, TRP_NO_OBJECT);
    trp_place(world, object, place.position, place.rotation);
    trp_set_layer(world, object, layer);
    trp_component_add(world, object, TRP_TYPE(trp_collider), &collider);
    return object;
}

static void *create(const layout *start) {
    const trp_layer scenery = {0}, capsules = {1}, triggers = {2};
    uint32_t count = start->capsule_count + start->trigger_count;
    game *self = malloc(sizeof *self + count * sizeof(trp_object));
    trp_world *world = trp_world_create(NULL, NULL);
    if (!self || !world) {
        abort();
    }
    *self = (game){world, count};
    trp_layers_set_touching(world, triggers, triggers, false);
    trp_layers_set_touching(world, triggers, scenery, false);
    trp_asset level = trp_mesh_add(world, "level", start->level, NULL, NULL);
    add(world, (placement){.rotation = TRP_NO_ROTATION}, scenery, (trp_collider){TRP_MESH, .mesh = level});
    for (uint32_t i = 0; i < start->box_count; i++) {
        const test_box *box = &start->boxes[i];
        placement place = {box->center, trp_quat_from_axis(TRP_UP, box->yaw)};
        add(world, place, scenery, (trp_collider){TRP_BOX, .size = box->size});
    }
    trp_collider capsule = {TRP_CAPSULE, .radius = CAPSULE_RADIUS, .height = CAPSULE_HEIGHT};
    trp_collider trigger = {
        .size = {TRIGGER_SIZE, TRIGGER_SIZE, TRIGGER_SIZE}, .radius = TRIGGER_SIZE / 2, .trigger = true};
    for (uint32_t i = 0; i < count; i++) {
        bool is_trigger = i >= start->capsule_count;
        trigger.shape = i % 2 ? TRP_SPHERE : TRP_BOX;
        self->movers[i] =
            add(world, start->movers[i], is_trigger ? triggers : capsules, is_trigger ? trigger : capsule);
        if (is_trigger) {
            trp_add(world, self->movers[i], Counter);
        }
    }
    return self;
}

static void destroy(void *data) {
    game *self = data;
    tally unread = {0};
    heard = &unread;
    trp_world_destroy(self->world);
    heard = NULL;
    free(self);
}

// The space catches up at the first query, so one is made here, where its cost belongs.
static void move(void *data, const placement *movers) {
    game *self = data;
    for (uint32_t i = 0; i < self->mover_count; i++) {
        trp_place(self->world, self->movers[i], movers[i].position, movers[i].rotation);
    }
    trp_overlap_sphere(self->world, movers->position, 0, NULL, NULL, 0);
}

static void raycast(void *data, const trp_ray *rays, uint32_t count, tally *result) {
    const game *self = data;
    for (uint32_t i = 0; i < count; i++) {
        trp_cast_hit hit;
        if (trp_raycast(self->world, rays[i], NULL, &hit)) {
            result->hits++;
            result->distance += hit.distance;
        }
    }
}

static void overlap(void *data, const trp_ray *rays, uint32_t count, tally *result) {
    const game *self = data;
    trp_object found[MOST_FOUND];
    for (uint32_t i = 0; i < count; i++) {
        result->hits += trp_overlap_sphere(self->world, rays[i].origin, OVERLAP_RADIUS, NULL, found, MOST_FOUND);
    }
}

static void touch(void *data, tally *result) {
    const game *self = data;
    heard = result;
    trp_world_tick(self->world, NULL, 0);
}

const side troupe_side = {create, destroy, move, raycast, overlap, touch};
