// Checks a set whose tables were filled from a file, and rebuilds its blocks.
#include "base/fields.h"
#include "chart/run/blocks.h"

// Whether the slots under a state hold one of its possible configurations, and nothing else. `slots` starts with the
// first of them. Only `width` of them are there to see.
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

static bool is_sound_row(const trp_chart *chart, char *row) {
    for (const trpi_chart_state *state = chart->states; state < chart->states + chart->state_count; state++) {
        const uint16_t *record = trpi_is_history(state) ? trpi_history(chart, row) + state->first_cell : NULL;
        if (record && record[0] &&
            !holds_configuration(chart, &chart->states[state->parent], record, trpi_history_width(chart, state))) {
            return false;
        }
    }
    for (uint32_t slot = 0; slot < chart->slot_count; slot++) {
        if (trpi_entered(row)[slot] < 0 || trpi_entered(row)[slot] >= TRP_NEVER) {
            return false;
        }
    }
    return *trpi_previous(chart, row) < chart->state_count &&
           holds_configuration(chart, &chart->states[TRPI_ROOT], trpi_active(chart, row), chart->slot_count);
}

// Counts a list of sends against those that are left. False if it leads astray or goes round.
static bool count_sends(const trp_table *sends, uint32_t link, uint32_t *left) {
    for (; link; link = ((const trpi_delayed_send *)sends->rows)[link - 1].next) {
        if (link > sends->count || (*left)-- == 0) {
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
        if ((link && trpi_seat_at(machines, i)->generation % 2 == 0) || !count_sends(sends, link, &left)) {
            return false;
        }
    }
    return count_sends(sends, machines->head.first_free_send, &left) && left == 0;
}

static bool is_sound_free_list(const trp_machines *machines, uint32_t free_count) {
    for (uint64_t link = machines->head.first_free; link; free_count--) {
        uint32_t index = (uint32_t)link - 1;
        if (link > machines->tables[TRPI_SEATS].count || free_count == 0 ||
            trpi_seat_at(machines, index)->generation % 2) {
            return false;
        }
        link = (uint64_t)*trpi_entered(trpi_row_at(machines, index));
    }
    return free_count == 0;
}

static void enrol_machine(trp_machines *machines, uint32_t index) {
    const trp_chart *chart = machines->chart;
    const uint16_t *active = trpi_active(chart, trpi_row_at(machines, index));
    for (uint32_t slot = 0; slot < chart->slot_count; slot++) {
        if (chart->states[active[slot]].roster) {
            trpi_enrol(machines, index, chart->states[active[slot]].roster);
        }
    }
    trpi_review_polling(machines, index);
}

bool trpi_machines_loaded(void *owner, trp_error *error) {
    trp_machines *machines = owner;
    const trp_chart *chart = machines->chart;
    uint32_t count = machines->tables[TRPI_SEATS].count;
    uint32_t free_count = 0;
    if (!trpi_make_blocks(machines, count)) {
        return trp_fail(error, TRP_ERROR_MEMORY, "out of memory for the machines of %s", chart->name);
    }
    bool sound = machines->tables[TRPI_ROWS].count == count;
    for (uint32_t index = 0; sound && index < count; index++) {
        uint32_t generation = trpi_seat_at(machines, index)->generation;
        char *row = trpi_row_at(machines, index);
        if (generation % 2 == 0) {
            free_count++;
            sound = trpi_all_zero(row + sizeof(trp_time), chart->row.layout.size - sizeof(trp_time));
        } else if (is_sound_row(chart, row)) {
            enrol_machine(machines, index);
        } else {
            sound = false;
        }
        sound &= !(generation & TRPI_STOPPING);
    }
    return (sound && is_sound_free_list(machines, free_count) && are_sound_sends(machines)) ||
           trp_fail(error, TRP_ERROR_INPUT, "the saved machines do not fit %s", chart->name);
}
