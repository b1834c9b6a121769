// A chart with no world and no file: a watchdog in anyone's engine.
#include "troupe/chart.h"

#include <stdio.h>

typedef struct Dog {
    float metres_to_thief;
    int barks;
} Dog;

enum { IDLE, CHASE, SEARCH };

static void watch(const trp_step *step) {
    const Dog *dog = step->owner;
    if (dog->metres_to_thief < 5) {
        trp_go(step, CHASE);
    }
}

static void bark(const trp_step *step) {
    Dog *dog = step->owner;
    dog->barks++;
}

static void chase(const trp_step *step) {
    const Dog *dog = step->owner;
    if (dog->metres_to_thief > 8) {
        trp_go(step, SEARCH);
    }
}

// A callback can change state, and so can an event or a time, with no code.
static const trp_chart_state STATES[] = {
    [IDLE] = {"Idle", .update = watch, .transitions = TRP_TRANSITIONS({.on = "noise", .to = "Search"})},
    [CHASE] = {"Chase", .enter = bark, .update = chase},
    [SEARCH] = {"Search", .update = watch, .transitions = TRP_TRANSITIONS({.after = "3s", .to = "Idle"})},
};

int main(void) {
    static const float THIEF_METRES[] = {20, 12, 4, 6, 9, 12, 15, 18};
    trp_error error;
    trp_machines *dogs = trp_machines_from_table(STATES, TRP_COUNT(STATES), &error);
    if (!dogs) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    Dog dog = {0};
    trp_machine_id mind = trp_machine_start(dogs, &dog);
    trp_machine_send(dogs, mind, "noise", NULL, 0);

    for (int second = 0; second < (int)TRP_COUNT(THIEF_METRES); second++) {
        dog.metres_to_thief = THIEF_METRES[second];
        trp_machines_tick(dogs, (trp_time)second * TRP_SECOND);
        printf("%d s: %s\n", second, STATES[trp_machine_state(dogs, mind)].name);
    }

    bool gave_up = trp_machine_in(dogs, mind, IDLE) && dog.barks == 1;
    trp_machines_destroy(dogs);
    return gave_up ? 0 : 1;
}
