// Checks a set whose tables were filled from a file, and rebuilds its blocks.
//
// A save holds states by name, and the chart may have changed since. Each machine keeps those of its states that can
// still be active together. Entering what is then missing runs callbacks, so it waits: see trpi_complete_all.
#include "chart/run/step.h"

// Whether the slots under a state hold one of its configurations, and nothing else. `slots` starts with the first of
// them, and only `width` of them are there to see.
static bool holds_configuration(const trp_chart *chart, const trpi_chart_state *outer, const uint16_t *slots,
                                uint32_t width) {
    uint32_t owed = outer->kind == TRPI_COMPOUND ? 1 : 0;
    for (uint32_t i = 0; outer->kind == TRPI_PARALLEL && i < outer->child_count; i++) {
        owed += !trpi_is_history(&chart->states[outer->first_child + i]);
    }
    for (uint32_t at = 0; at < width; at++) {
        if (slots[at] == 0) {
            continue;
        }
        const trpi_chart_state *state = slots[at] < chart->state_count ? &chart->states[slots[at]] : NULL;
        if (!state || &chart->states[state->parent] != outer || trpi_is_history(state) ||
            state->slot != outer->first_inner + at) {
            return false;
        }
        uint32_t inner = (uint32_t)(state->end_inner - state->first_inner);
        if (at + inner < width && !holds_configuration(chart, state, slots + at + 1, inner)) {
            return false;
        }
        at += inner;
        owed--;
    }
    return owed == 0;
}

static void forget_unsound_history(const trp_chart *chart, char *row) {
    for (const trpi_chart_state *state = chart->states; state < chart->states + chart->state_count; state++) {
        if (!trpi_is_history(state)) {
            continue;
        }
        uint16_t *record = trpi_history(chart, row) + state->first_cell;
        uint32_t width = trpi_history_width(chart, state);
        if (!holds_configuration(chart, &chart->states[state->parent], record, width)) {
            memset(record, 0, width * sizeof *record);
        }
    }
}

// Makes a state and its ancestors active, unless one of them excludes a state that is.
static void keep_state(const trp_chart *chart, char *row, uint32_t kept, trp_time entered) {
    uint16_t *active = trpi_active(chart, row);
    for (uint32_t state = kept; state != TRPI_ROOT; state = chart->states[state].parent) {
        uint32_t holder = active[chart->states[state].slot];
        if (trpi_is_history(&chart->states[state]) || (holder && holder != state)) {
            return;
        }
    }
    for (uint32_t state = kept; !trpi_is_active(chart, row, state); state = chart->states[state].parent) {
        active[chart->states[state].slot] = (uint16_t)state;
        trpi_entered(row)[chart->states[state].slot] = entered;
    }
}

// Moves the saved states to the slots that they have now. Their timers start again, from when they were entered.
static void move_states(const trp_chart *chart, char *row, char *saved) {
    memcpy(saved, row, chart->row.layout.size);
    memset(trpi_active(chart, row), 0, chart->slot_count * sizeof(uint16_t));
    memset(trpi_timers(chart, row), 0, chart->timer_cells * sizeof(uint32_t));
    for (uint32_t slot = 0; slot < chart->slot_count; slot++) {
        uint32_t state = trpi_active(chart, saved)[slot];
        keep_state(chart, row, state < chart->state_count ? state : TRPI_ROOT, trpi_entered(saved)[slot]);
    }
}

// `scratch` has room for a row. Returns false if the machine cannot be mended.
static bool mend_machine(trp_machines *machines, uint32_t index, char *scratch) {
    const trp_chart *chart = machines->chart;
    char *row = trpi_row_at(machines, index);
    for (uint32_t slot = 0; slot < chart->slot_count; slot++) {
        if (trpi_entered(row)[slot] < 0 || trpi_entered(row)[slot] >= TRP_NEVER) {
            return false;
        }
    }
    if (chart->history_cells > 0) {
        forget_unsound_history(chart, row);
    }
    if (!holds_configuration(chart, &chart->states[TRPI_ROOT], trpi_active(chart, row), chart->slot_count)) {
        move_states(chart, row, scratch);
    }
    for (uint32_t slot = 0; slot < chart->slot_count; slot++) {
        uint32_t roster = chart->states[trpi_active(chart, row)[slot]].roster;
        if (roster) {
            trpi_enrol(machines, trpi_roster_seat_of(machines, index), roster);
        }
    }
    trpi_review_polling(machines, index);
    return *trpi_previous(trpi_active(chart, row)) < chart->state_count;
}

// Counts a list of sends against those that are left. False if it leads astray or goes round.
static bool count_sends(const trp_table *table, uint32_t link, uint32_t *left) {
    const trpi_delayed_send *sends = table->rows;
    for (; link; link = sends[link - 1].next) {
        if (link > table->count || (*left)-- == 0 || sends[link - 1].due < 0) {
            return false;
        }
    }
    return true;
}

static bool are_sound_sends(const trp_machines *machines) {
    const trp_table *sends = &machines->tables[TRPI_SENDS];
    const trp_table *firsts = &machines->tables[TRPI_FIRST_SENDS];
    uint32_t left = sends->count;
    if (firsts->count > machines->tables[TRPI_SEATS].count) {
        return false;
    }
    for (uint32_t i = 0; i < firsts->count; i++) {
        uint32_t link = ((const uint32_t *)firsts->rows)[i];
        if ((link && !trpi_is_taken(machines, i)) || !count_sends(sends, link, &left)) {
            return false;
        }
    }
    return count_sends(sends, machines->head.first_free_send, &left) && left == 0;
}

static bool is_sound_free_list(const trp_machines *machines, uint32_t free_count) {
    for (uint64_t link = machines->head.first_free; link; free_count--) {
        if (link > machines->tables[TRPI_SEATS].count || free_count == 0 ||
            trpi_is_taken(machines, (uint32_t)link - 1)) {
            return false;
        }
        link = (uint64_t)*trpi_entered(trpi_row_at(machines, (uint32_t)link - 1));
    }
    return free_count == 0;
}

bool trpi_machines_loaded(void *owner, trp_error *error) {
    trp_machines *machines = owner;
    size_t row_size = machines->chart->row.layout.size;
    uint32_t count = machines->tables[TRPI_SEATS].count;
    if (!trpi_make_blocks(machines, count) ||
        !TRPI_RESERVE(&machines->allocator, &machines->job_data, row_size / sizeof(uint64_t))) {
        return trp_fail(error, TRP_ERROR_MEMORY, "out of memory for the machines of %s", machines->chart->name);
    }
    uint32_t free_count = 0;
    bool sound =
        machines->tables[TRPI_ROWS].count == count && machines->head.now >= 0 && machines->head.now < TRP_NEVER;
    for (uint32_t index = 0; sound && index < count; index++) {
        if (trpi_is_taken(machines, index)) {
            sound = mend_machine(machines, index, (char *)machines->job_data.items);
        } else {
            memset(trpi_row_at(machines, index) + sizeof(trp_time), 0, row_size - sizeof(trp_time));
            free_count++;
        }
        sound &= !(trpi_seat_at(machines, index)->generation & TRPI_STOPPING);
    }
    machines->hints.incomplete = true;
    return (sound && is_sound_free_list(machines, free_count) && are_sound_sends(machines)) ||
           trp_fail(error, TRP_ERROR_INPUT, "the saved machines of %s are damaged", machines->chart->name);
}

static void complete(trp_machines *machines) {
    const trp_chart *chart = machines->chart;
    const uint16_t *active = trpi_active(chart, machines->row);
    for (uint32_t slot = 0; slot < chart->slot_count; slot++) {
        machines->step.state = active[slot] - 1;
        trpi_start_timers(machines, &chart->states[active[slot]]);
    }
    if (!holds_configuration(chart, &chart->states[TRPI_ROOT], active, chart->slot_count)) {
        memcpy(machines->entering, active, chart->slot_count * sizeof *active);
        trpi_enter_missing(machines);
        trpi_finish_step(machines);
    }
}

void trpi_complete_all(trp_machines *machines) {
    machines->hints.incomplete = false;
    for (uint32_t index = 0, count = machines->tables[TRPI_SEATS].count; index < count; index++) {
        if (trpi_is_taken(machines, index) && *trpi_entered(trpi_row_at(machines, index)) != TRPI_NOT_STARTED) {
            trpi_turn_to(machines, index, trpi_clock(machines));
            complete(machines);
        }
    }
    trpi_drain(machines);
}
