// One tick of a set: timers, then polled conditions, then updates.
#include "chart/expression/expression.h"
#include "chart/run/blocks.h"

// Fixes who takes part in the coming walk. A machine that joins one of these rosters during it waits for the next.
static void call_roll(trp_machines *machines, uint32_t first, uint32_t end) {
    for (uint32_t block = 0; block < machines->tables[TRPI_BLOCKS].count; block++) {
        trpi_roster *rosters = trpi_block_at(machines, block)->rosters;
        for (trpi_roster *roster = rosters + first; roster < rosters + end; roster++) {
            if (roster->count > 0) {
                memcpy(roster->due, roster->members, sizeof roster->due);
            }
        }
    }
}

// Gives one machine its turn: `state`'s update, or for the root a look at its conditions.
static void visit(trp_machines *machines, uint32_t index, uint32_t state, trp_time now) {
    const trpi_action *update = &machines->chart->states[state].update;
    trpi_turn_to(machines, index, now);
    machines->step.state = (int32_t)state - 1;
    machines->stirred = state == TRPI_ROOT;
    trpi_execute(machines, update->statements);
    if (update->callback && trpi_choose_owner(machines, update->owner)) {
        update->callback(&machines->step);
    }
    if (machines->stirred) {
        trpi_settle(machines);
    }
}

// Visits machines until one of them leaves something waiting. Returns those that are still to be visited.
static uint64_t visit_word(trp_machines *machines, uint32_t first, uint64_t due, uint32_t state, trp_time now) {
    for (; due && !machines->waiting; due &= due - 1) {
        visit(machines, first + (uint32_t)__builtin_ctzll(due), state, now);
    }
    return due;
}

// The same for an update that is just a callback outside a world, with all that does not change taken out of the loop.
static uint64_t call_word(trp_machines *machines, uint32_t first, uint64_t due, uint32_t state, trp_time now) {
    trp_state_callback *callback = machines->chart->states[state].update.callback;
    const trpi_seat *seats = trpi_seat_at(machines, first);
    trp_step *step = &machines->step;
    trpi_turn_to(machines, first, now);
    step->state = (int32_t)state - 1;
    do {
        uint32_t bit = (uint32_t)__builtin_ctzll(due);
        due &= due - 1;
        memcpy(&step->owner, &seats[bit].owner, sizeof step->owner);
        step->machine = (trp_machine_id){first + bit, seats[bit].generation};
        callback(step);
    } while (due && !machines->waiting);
    return due;
}

static void walk_roster(trp_machines *machines, uint32_t block, uint32_t number, trp_time now) {
    const trpi_roster *roster = &trpi_block_at(machines, block)->rosters[number];
    uint32_t state = machines->chart->updating[number];
    bool plain = state != TRPI_ROOT && !machines->chart->states[state].update.statements && !machines->step.world;
    for (uint32_t word = 0; word < TRPI_BLOCK_WORDS && roster->count > 0; word++) {
        uint32_t first = block * TRPI_BLOCK_MACHINES + word * TRPI_WORD_MACHINES;
        for (uint64_t due = roster->due[word]; due; due &= roster->due[word]) {
            due = plain ? call_word(machines, first, due, state, now) : visit_word(machines, first, due, state, now);
            if (machines->waiting) {
                trpi_drain(machines);
            }
        }
    }
}

static void walk_rosters(trp_machines *machines, uint32_t first, uint32_t end, trp_time now) {
    if (machines->head.enrolled == 0 || first == end) {
        return;
    }
    call_roll(machines, first, end);
    for (uint32_t block = 0; block < machines->tables[TRPI_BLOCKS].count; block++) {
        for (uint32_t number = first; number < end; number++) {
            walk_roster(machines, block, number, now);
        }
    }
}

void trp_machines_tick(trp_machines *machines, trp_time now) {
    const trp_chart *chart = machines->chart;
    if (machines->stepping || now < machines->head.now || now >= TRP_NEVER) {
        trpi_machines_report(machines, TRP_ERROR_USAGE, "%s",
                             machines->stepping ? "a set cannot tick inside one of its own callbacks"
                                                : "the clock cannot go back, or reach TRP_NEVER");
        return;
    }
    if (!chart->host.world) {
        machines->head.now = now;
    }
    machines->stepping = true;
    if (machines->head.incomplete) {
        trpi_complete_all(machines);
    }
    if (machines->head.earliest <= now && machines->tables[TRPI_SEATS].count > 0) {
        trpi_fire_timers(machines, now);
    }
    walk_rosters(machines, TRPI_POLLED_ROSTER, TRPI_POLLED_ROSTER + chart->polls, now);
    walk_rosters(machines, TRPI_FIRST_UPDATE_ROSTER, chart->roster_count, now);
    machines->stepping = false;
}
