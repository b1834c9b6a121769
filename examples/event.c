// An event with two listeners: a bell rings, the guard who subscribed to it hears, and so does a town that hears all.
#include "troupe/event.h"

#include <stdio.h>

typedef struct Ringing {
    int32_t strokes;
} Ringing;

TRP_STRUCT(Ringing, .fields = TRP_FIELDS(TRP_FIELD(Ringing, strokes)));

static const trp_event_type rang = {"rang", TRP_LAYOUT(Ringing)};

typedef struct Guard {
    trp_object bell;
    int32_t alarms;
} Guard;

static void wake(const trp_self *self, const trp_event *event) {
    const Ringing *ringing = event->data;
    ((Guard *)self->data)->alarms++;
    printf("the guard counts %d strokes\n", ringing->strokes);
}

// There is no need to unsubscribe: a subscription ends with either object.
static void listen_to_the_bell(const trp_self *self) {
    trp_subscribe(self, ((const Guard *)self->data)->bell, wake);
}

TRP_COMPONENT(Guard,
    .fields = TRP_FIELDS(TRP_FIELD(Guard, bell), TRP_FIELD(Guard, alarms)),
    .listeners = TRP_LISTENERS(TRP_LISTENER(rang, wake, TRP_HEARS_SUBSCRIPTIONS)),
    .awake = listen_to_the_bell);

typedef struct Town {
    int32_t rumours;
} Town;

static void gossip(const trp_self *self, const trp_event *event) {
    ((Town *)self->data)->rumours++;
    printf("the town talks of %s\n", trp_object_name(self->world, event->source));
}

TRP_COMPONENT(Town,
    .fields = TRP_FIELDS(TRP_FIELD(Town, rumours)),
    .listeners = TRP_LISTENERS(TRP_LISTENER(rang, gossip, TRP_HEARS_THE_WORLD)));

int main(void) {
    trp_world *world = trp_world_create(NULL, NULL);
    if (!world) {
        return 1;
    }
    trp_object alarm = trp_create(world, "the alarm bell", TRP_NO_OBJECT);
    trp_object chapel = trp_create(world, "the chapel bell", TRP_NO_OBJECT);
    const Guard *guard = trp_add_with(world, trp_create(world, "guard", TRP_NO_OBJECT), Guard, .bell = alarm);
    const Town *town = trp_add(world, trp_create(world, "town", TRP_NO_OBJECT), Town);

    trp_raise(world, alarm, &rang, &(Ringing){3});
    trp_raise(world, chapel, &rang, &(Ringing){12});

    bool as_expected = guard && town && guard->alarms == 1 && town->rumours == 2;
    trp_world_destroy(world);
    return as_expected ? 0 : 1;
}
