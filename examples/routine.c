// A routine: a rocket counts down, and then climbs for two seconds.
#include "troupe/routine.h"

#include <stdio.h>

typedef struct Rocket {
    float ceiling; // Metres.
} Rocket;

// What must last across a wait. A variable on the stack would not.
typedef struct Countdown {
    int32_t left;
} Countdown;

TRP_STRUCT(Countdown, .defaults = &(const Countdown){3}, .fields = TRP_FIELDS(TRP_FIELD(Countdown, left)));

static void launch(const trp_self *self, trp_routine *routine) {
    const Rocket *rocket = self->data;
    Countdown *countdown = routine->locals;
    TRP_BEGIN(routine);
    for (; countdown->left > 0; countdown->left--) {
        printf("%d...\n", countdown->left);
        TRP_WAIT_SECONDS(routine, counting, 1);
    }
    TRP_FOR_SECONDS (routine, climbing, 2) {
        trp_set_position(self->world, self->object, (trp_vec3){0, rocket->ceiling * routine->progress, 0});
    }
    printf("in orbit at tick %d\n", (int)trp_tick_count(self->world));
    TRP_END(routine);
}

TRP_COMPONENT(Rocket,
    .fields = TRP_FIELDS(TRP_FIELD(Rocket, ceiling)),
    .routines = TRP_ROUTINES({"launch", launch, .locals = TRP_LAYOUT(Countdown), .while_enabled = true}));

int main(void) {
    trp_world *world = trp_world_create(NULL, NULL);
    if (!world) {
        return 1;
    }
    trp_object rocket = trp_create(world, "rocket", TRP_NO_OBJECT);
    trp_add_with(world, rocket, Rocket, .ceiling = 100);
    while (trp_world_counters(world).routines > 0) {
        trp_world_tick(world, NULL, 0);
    }
    bool as_expected = trp_position(world, rocket).y == 100 && trp_tick_count(world) == 301;
    trp_world_destroy(world);
    return as_expected ? 0 : 1;
}
