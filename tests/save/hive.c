#include "hive.h"

#include <stdio.h>

enum { MOST_BEES = 24, MOST_VISITS = 6 };

const trp_save_options HIVE = {"hive"};

static const trp_event_type BUZZED = {"buzzed"};

typedef struct Wing {
    float beat;
} Wing;

static void flap(const trp_self *self) {
    ((Wing *)self->data)->beat += (float)self->key + 1;
}

static TRP_COMPONENT(Wing, .several = true, .fields = TRP_FIELDS(TRP_FIELD(Wing, beat)), .update = flap);

typedef struct Flight {
    float to;
    trp_list marks; // Of int32_t.
} Flight;
static TRP_STRUCT(Flight, .fields = TRP_FIELDS(TRP_FIELD(Flight, to), TRP_LIST_FIELD(Flight, marks, int32_t)));

static uint32_t draw(trp_world *world, uint32_t count) {
    return trp_random_below(trp_world_random(world), count);
}

static void fly(const trp_self *self, trp_routine *routine) {
    Bee *bee = self->data;
    Flight *flight = routine->locals;
    TRP_BEGIN(routine);
    TRP_FOR_SECONDS (routine, climbing, 0.11f) {
        bee->height = flight->to * routine->progress + (float)flight->marks.count;
        int32_t *mark = trp_list_push(self->world, &flight->marks, int32_t);
        if (mark) {
            *mark = bee->stings;
        }
    }
    TRP_END(routine);
}

static void visit(const trp_self *self) {
    Bee *bee = self->data;
    trp_name *visited = trp_list_push(self->world, &bee->visits, trp_name);
    if (visited) {
        *visited = trp_intern(self->world, trp_object_name(self->world, bee->friend));
    }
    if (bee->visits.count > MOST_VISITS) {
        trp_list_remove(self->world, &bee->visits, trp_name, 0);
    }
}

static void live(const trp_self *self, trp_routine *routine) {
    Bee *bee = self->data;
    TRP_BEGIN(routine);
    for (;;) {
        TRP_WAIT_SECONDS(routine, resting, 0.013f * (float)draw(self->world, 20));
        trp_raise(self->world, self->object, &BUZZED, NULL);
        TRP_WAIT_ROUTINE(routine, flying, trp_routine_start(self, fly, &(Flight){.to = (float)draw(self->world, 9)}));
        TRP_WAIT_EVENT_FOR(routine, listening, bee->friend, &BUZZED, 0.2f);
        snprintf(bee->mood, sizeof bee->mood, routine->event ? "content" : "sad");
        visit(self);
    }
    TRP_END(routine);
}

static void hear_friend(const trp_self *self, const trp_event *event) {
    (void)event;
    ((Bee *)self->data)->stings++;
}

static void make_friend(const trp_self *self) {
    Bee *bee = self->data;
    bee->friend = trp_find_with(self->world, Bee);
    trp_subscribe(self, bee->friend, hear_friend);
}

static void bump(const trp_self *self, const trp_contact *contact) {
    ((Bee *)self->data)->stings += 100 + (int32_t)contact->other.index;
}

TRP_COMPONENT(Bee,
    .fields = TRP_FIELDS(TRP_FIELD(Bee, stings), TRP_FIELD(Bee, height), TRP_FIELD(Bee, friend),
                         TRP_LIST_FIELD(Bee, visits, trp_name), TRP_FIELD(Bee, mood)),
    .routines = TRP_ROUTINES({"live", live, .while_enabled = true}, {"fly", fly, TRP_LAYOUT(Flight)}),
    .listeners = TRP_LISTENERS(TRP_LISTENER(BUZZED, hear_friend, TRP_HEARS_SUBSCRIPTIONS)),
    .start = make_friend,
    .collision_enter = bump,
    .collision_exit = bump);

static void ignore_report(void *user, const trp_error *error) {
    (void)user;
    (void)error;
}

trp_world *hive_create(test_heap *heap, uint64_t seed) {
    trp_error error;
    trp_world_options options = {seed, .allocator = test_heap_allocator(heap), .reporter = {ignore_report}};
    trp_world *world = trp_world_create(&options, &error);
    assert_ok(world && trp_register(world, TRP_TYPES(Bee, Wing, trp_body, trp_collider), &error), &error);
    return world;
}

void hive_populate(trp_world *world, bool bodies) {
    trp_object hive = trp_create(world, "Hive", TRP_NO_OBJECT);
    if (bodies) {
        trp_add(world, hive, trp_collider)->size = (trp_vec3){40, 1, 40};
    }
}

static void hatch(trp_world *world, trp_object hive) {
    char name[32];
    snprintf(name, sizeof name, "벌 %u", (unsigned)trp_tick_count(world));
    trp_object bee = trp_create(world, name, draw(world, 2) ? hive : TRP_NO_OBJECT);
    trp_set_position(world, bee, (trp_vec3){0.7f * (float)draw(world, 8), 1.2f, 0});
    trp_add(world, bee, Bee);
    for (int i = 0; i < 3; i++) {
        trp_add(world, bee, Wing);
    }
    if (trp_get(world, hive, trp_collider)) {
        trp_add(world, bee, trp_collider);
        trp_add(world, bee, trp_body);
    }
    trp_destroy_after(world, bee, 1.5f);
}

static void meddle(trp_world *world, trp_object bee) {
    trp_self wing = trp_component_at(world, bee, TRP_TYPE(Wing), draw(world, 3));
    switch (draw(world, 24)) {
    case 0: trp_destroy(world, bee); break;
    case 1: trp_set_active(world, bee, !trp_active_itself(world, bee)); break;
    case 2: (void)(wing.data && trp_component_remove(&wing)); break;
    case 3: trp_translate(world, bee, TRP_UP, TRP_WORLD_AXES); break;
    default: break;
    }
}

void hive_run(trp_world *world, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        trp_world_tick(world, &(trp_input){.held = trp_tick_count(world) % 3}, 1);
        uint32_t chosen = draw(world, MOST_BEES);
        for (trp_object at = TRP_NO_OBJECT; (at = trp_next_object(world, at)).index;) {
            if (trp_get(world, at, Bee) && chosen-- % 4 == 0) {
                meddle(world, at);
            }
        }
        if (trp_world_counters(world).objects < MOST_BEES && draw(world, 2)) {
            hatch(world, trp_find(world, "/Hive"));
        }
    }
}

void hive_destroy(trp_world *world, test_heap *heap) {
    heap->fail_at = 0;
    trp_world_destroy(world);
    assert_int_equal(heap->blocks, 0);
}
