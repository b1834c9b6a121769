#include "chart/run/updates.h"

#include "chart/run/blocks.h"

// The components that a page of machines are owned by, with NULL for a machine that lacks one. They are looked up again
// only once one of their kind has come, gone or moved.
static void *const *owners_in_page(trp_machines *machines, const trpi_action *update, uint32_t page_start) {
    void **owners = trp_table_row(&machines->tables[TRPI_OWNERS], page_start);
    trpi_owners_stamp *stamp = trpi_owners_stamp_of(machines, page_start);
    if (stamp->finder == update->finder && stamp->changes == *update->finder->changes) {
        return owners;
    }
    *stamp = (trpi_owners_stamp){update->finder, *update->finder->changes};
    const trpi_seat *seats = trpi_seat_at(machines, page_start);
    uint32_t count = machines->tables[TRPI_SEATS].count - page_start;
    count = count < TRPI_PAGE_MACHINES ? count : TRPI_PAGE_MACHINES;
    TRPI_FINDER_COPY(finder, update->finder);
    for (uint32_t i = 0; i < count; i++) {
        owners[i] = trp_finder_peek(&finder, seats[i].owner);
        if (TRPI_RARELY(!owners[i] && seats[i].owner.index)) {
            owners[i] = machines->chart->host.component(machines->step.world, seats[i].owner, update->owner);
        }
    }
    return owners;
}

// Lists the owners, and drops the machines that lack theirs.
static uint32_t gather_components(trp_machines *machines, const trpi_action *update, trpi_turns turns, void **owners,
                                  uint8_t *places) {
    void *const *in_page = owners_in_page(machines, update, turns.page_start);
    uint32_t count = 0;
    for (const uint8_t *place = turns.next; place < turns.end; place++) {
        if (TRPI_RARELY(!in_page[*place])) {
            machines->step.object = trpi_seat_at(machines, turns.page_start + *place)->owner;
            trpi_own_component(machines, update->owner); // Reports it.
            continue;
        }
        owners[count] = in_page[*place];
        places[count++] = *place;
    }
    return count;
}

// In a world, a chart with no owner's type has NULL for each.
static uint32_t gather_pointers(const trp_machines *machines, trpi_turns turns, void **owners) {
    const trpi_seat *seats = trpi_seat_at(machines, turns.page_start);
    uint32_t count = (uint32_t)(turns.end - turns.next);
    if (machines->step.world) {
        memset(owners, 0, count * sizeof *owners);
        return count;
    }
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        memcpy(&owners[i], &seats[turns.next[i]].owner, sizeof(void *));
    }
    return count;
}

void trpi_update_together(trp_machines *machines, const trpi_chart_state *state, trpi_turns turns) {
    void *owners[TRPI_PAGE_MACHINES];
    uint8_t places[TRPI_PAGE_MACHINES];
    const trpi_action *update = &state->update_all.action;
    trp_machine_batch batch = {.owners = owners,
                               .count = update->finder ? gather_components(machines, update, turns, owners, places)
                                                       : gather_pointers(machines, turns, owners),
                               .world = machines->step.world,
                               .machines = machines,
                               .state = state->number - 1,
                               .page_start = turns.page_start,
                               .places = update->finder ? places : turns.next};
    machines->step.object = TRP_NO_OBJECT;
    machines->owner_type = update->owner;
    if (batch.count > 0) {
        state->update_all.callback(&batch);
    }
}

trp_step trp_batch_step(const trp_machine_batch *batch, uint32_t nth) {
    trp_step step = {.world = batch->world, .machines = batch->machines, .state = batch->state};
    if (nth >= batch->count) {
        trpi_machines_report(batch->machines, TRP_ERROR_USAGE, "a batch of %u has no machine %u", batch->count, nth);
        return step;
    }
    uint32_t index = batch->page_start + batch->places[nth];
    const trpi_seat *seat = trpi_seat_at(batch->machines, index);
    step.owner = batch->owners[nth];
    step.object = batch->world ? seat->owner : TRP_NO_OBJECT;
    step.machine = (trp_machine_id){index, seat->generation & ~TRPI_STOPPING};
    return step;
}

TRPI_INLINE const uint8_t *call_each(trp_machines *machines, const trpi_action *update, trpi_turns turns,
                                     void *const *components) {
    trp_state_callback *callback = update->callback;
    const trpi_seat *seats = trpi_seat_at(machines, turns.page_start);
    const uint8_t *place = turns.next;
#pragma GCC unroll 2
    for (; place < turns.end; place++) {
        if (TRPI_RARELY(machines->waiting)) {
            break;
        }
        const trpi_seat *seat = &seats[*place];
        uint64_t id = (uint64_t)seat->generation << 32 | (turns.page_start + *place); // One store is quicker than two.
        if (!components) {
            memcpy(&machines->step.owner, &seat->owner, sizeof(void *));
        } else if (TRPI_RARELY(!(machines->step.owner = components[*place]))) {
            break;
        } else {
            machines->step.object = seat->owner;
        }
        memcpy(&machines->step.machine, &id, sizeof id);
        callback(&machines->step);
    }
    return place;
}

// A call through a pointer is a fifth quicker from a place in the code that always calls the same function. So there
// are many copies of the loop, and each state keeps to one. The empty statement, which differs, stops a compiler from
// merging them.
#define LOOP_COPY(number)                                                                                              \
    case number:                                                                                                       \
        __asm__ volatile("" : : "i"(number));                                                                          \
        turns.next = call_each(machines, update, turns, components);                                                   \
        __asm__ volatile("" : : "i"(number));                                                                          \
        break;
#define FOUR_LOOP_COPIES(first) LOOP_COPY(first) LOOP_COPY((first) + 1) LOOP_COPY((first) + 2) LOOP_COPY((first) + 3)

TRPI_INLINE const uint8_t *call_from_own_copy(trp_machines *machines, const trpi_chart_state *state, trpi_turns turns,
                                              void *const *components) {
    enum { COPIES = 16 };
    const trpi_action *update = &state->update;
    switch ((state->roster + machines->chart->first_copy) % COPIES) {
        FOUR_LOOP_COPIES(0)
        FOUR_LOOP_COPIES(4)
        FOUR_LOOP_COPIES(8)
        FOUR_LOOP_COPIES(12)
    default: break;
    }
    return turns.next;
}

const uint8_t *trpi_update_each(trp_machines *machines, const trpi_chart_state *state, trpi_turns turns) {
    const trpi_action *update = &state->update;
    if (!update->callback || update->statements || (machines->step.world && !update->finder)) {
        return turns.next;
    }
    machines->step.state = state->number - 1;
    machines->owner_type = update->owner;
    void *const *components = update->finder ? owners_in_page(machines, update, turns.page_start) : NULL;
    return components ? call_from_own_copy(machines, state, turns, components)
                      : call_from_own_copy(machines, state, turns, NULL);
}
