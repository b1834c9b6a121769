#include "chart/run/take_over.h"

#include "base/fields.h"
#include "chart/run/step.h"

typedef struct handover {
    trp_machines *fresh, *old;
    uint16_t *becomes; // For each old state, the fresh one or 0.
    uint16_t *was;     // The reverse.
} handover;

// A state is the same if it has its name under the same parent, or else its name is unique in both charts.
static void pair_states(const handover *work) {
    const trp_chart *old = work->old->chart;
    const trp_chart *fresh = work->fresh->chart;
    for (uint32_t number = 1; number < old->state_count; number++) {
        const trpi_chart_state *state = &old->states[number];
        uint64_t key = trpi_child_key(work->becomes[state->parent], trp_name_of(state->name));
        bool parent_stays = state->parent == TRPI_ROOT || work->becomes[state->parent];
        uint32_t found = parent_stays ? trpi_map_get(&fresh->child_by_name, key) : TRPI_ABSENT;
        found = found != TRPI_ABSENT ? found : trpi_find_state(fresh, TRPI_ROOT, state->unique_name, NULL);
        if (found && !work->was[found] && trpi_is_history(state) == trpi_is_history(&fresh->states[found])) {
            work->becomes[number] = (uint16_t)found;
            work->was[found] = (uint16_t)number;
        }
    }
}

static bool copy_table(const handover *work, uint32_t which) {
    const trp_table *from = &work->old->tables[which];
    trp_table *to = &work->fresh->tables[which];
    if (!trp_table_resize(to, &work->fresh->allocator, from->count)) {
        return false;
    }
    for (uint32_t row = 0; row < from->count; row++) {
        memcpy(trp_table_row(to, row), trp_table_row(from, row), from->layout->size);
    }
    return true;
}

static void copy_variables(const handover *work) {
    const trp_chart *old = work->old->chart;
    const trp_chart *fresh = work->fresh->chart;
    trpi_execute(work->fresh, fresh->set_variables);
    for (const trp_field *field = trpi_fields(&fresh->variables); field->name; field++) {
        uint32_t offset;
        const trp_field *before = trp_layout_find(&old->variables, field->name, &offset, NULL);
        if (before && before->kind == field->kind) {
            memcpy(work->fresh->row + fresh->row.variables + field->offset,
                   work->old->row + old->row.variables + offset, field->size);
        }
    }
}

// Whether a remembered state has the same place and shape in the fresh chart, counting slots from `first_slot`.
static bool fits_record(const handover *work, uint32_t remembered, uint32_t first_slot, uint32_t cell) {
    const trpi_chart_state *old = &work->old->chart->states[remembered];
    const trpi_chart_state *fresh = &work->fresh->chart->states[work->becomes[remembered]];
    return remembered == 0 || (work->becomes[remembered] && fresh->slot == first_slot + cell &&
                               fresh->parent == work->becomes[old->parent] && fresh->kind == old->kind &&
                               (fresh->kind != TRPI_PARALLEL || fresh->child_count == old->child_count));
}

static void copy_history(const handover *work, const trpi_chart_state *old, const trpi_chart_state *fresh) {
    const trp_chart *chart = work->fresh->chart;
    const uint16_t *record = trpi_history(work->old->chart, work->old->row) + old->first_cell;
    uint32_t width = trpi_history_width(chart, fresh);
    bool fits = old->kind == fresh->kind && width == trpi_history_width(work->old->chart, old);
    for (uint32_t cell = 0; fits && cell < width; cell++) {
        fits = fits_record(work, record[cell], chart->states[fresh->parent].first_inner, cell);
    }
    for (uint32_t cell = 0; fits && cell < width; cell++) {
        trpi_history(chart, work->fresh->row)[fresh->first_cell + cell] = work->becomes[record[cell]];
    }
}

// Marks a state to be entered, with its ancestors, unless one that excludes it has been marked.
static bool mark(trp_machines *machines, uint16_t wanted) {
    const trpi_chart_state *states = machines->chart->states;
    for (uint16_t state = wanted; state != TRPI_ROOT; state = states[state].parent) {
        if (machines->entering[states[state].slot] && machines->entering[states[state].slot] != state) {
            return false;
        }
    }
    for (uint16_t state = wanted; state != TRPI_ROOT; state = states[state].parent) {
        machines->entering[states[state].slot] = state;
    }
    return true;
}

// A timer that is written as it was goes on. Any other counts from when the state was entered, but ends no earlier
// than now.
static void resume_timers(const handover *work, const trpi_chart_state *old, const trpi_chart_state *fresh) {
    trp_machines *machines = work->fresh;
    trp_time elapsed = machines->time - trpi_entered(machines->row)[fresh->slot];
    trpi_start_timers(machines, fresh);
    for (uint32_t i = 0; i < fresh->timer_count; i++) {
        uint32_t *cell = &trpi_timers(machines->chart, machines->row)[fresh->first_cell + i];
        if (*cell != TRPI_SPENT && *cell <= elapsed) {
            *cell = elapsed < TRPI_SPENT - 1 ? (uint32_t)elapsed + 1 : TRPI_SPENT - 1;
        }
        for (uint32_t j = 0; j < old->timer_count; j++) {
            if (strcmp(old->timers[j]->written.after, fresh->timers[i]->written.after) == 0) {
                *cell = trpi_timers(work->old->chart, work->old->row)[old->first_cell + j];
            }
        }
    }
    trpi_start_timers(machines, fresh); // Starts only those that never were, and has them all looked at in time.
}

static void keep_state(const handover *work, const trpi_chart_state *old, uint16_t number) {
    trp_machines *machines = work->fresh;
    const trpi_chart_state *fresh = &machines->chart->states[number];
    trpi_active(machines->chart, machines->row)[fresh->slot] = number;
    trpi_entered(machines->row)[fresh->slot] = trpi_entered(work->old->row)[old->slot];
    if (fresh->roster) {
        trpi_enrol(machines, machines->in_rosters, fresh->roster);
    }
    resume_timers(work, old, fresh);
}

static void move_machine(const handover *work) {
    const trp_chart *old = work->old->chart;
    const trp_chart *fresh = work->fresh->chart;
    const uint16_t *active = trpi_active(old, work->old->row);
    copy_variables(work);
    *trpi_previous(trpi_active(fresh, work->fresh->row)) =
        work->becomes[*trpi_previous(trpi_active(old, work->old->row))];
    for (uint32_t number = 1; old->history_cells > 0 && number < old->state_count; number++) {
        if (trpi_is_history(&old->states[number]) && work->becomes[number]) {
            copy_history(work, &old->states[number], &fresh->states[work->becomes[number]]);
        }
    }
    for (uint32_t slot = 0; slot < old->slot_count; slot++) {
        uint16_t number = work->becomes[active[slot]];
        if (number && mark(work->fresh, number) && fresh->states[number].holds == old->states[active[slot]].holds) {
            keep_state(work, &old->states[active[slot]], number);
        }
    }
    for (uint32_t slot = old->slot_count; slot-- > 0;) {
        uint16_t number = work->becomes[active[slot]];
        if (active[slot] && !(number && trpi_is_active(fresh, work->fresh->row, number))) {
            trpi_exit_state(work->old, &old->states[active[slot]]);
        }
    }
    trpi_enter_missing(work->fresh);
    trpi_finish_step(work->fresh);
}

// Both sets count as stepping, so that whatever the actions ask for waits until every machine has moved.
static void move_machines(const handover *work) {
    trp_machines *fresh = work->fresh;
    fresh->stepping = work->old->stepping = true;
    for (uint32_t index = 0; index < work->old->tables[TRPI_SEATS].count; index++) {
        *trpi_entered(trpi_row_at(fresh, index)) = *trpi_entered(trpi_row_at(work->old, index)); // A free seat's link.
    }
    for (uint32_t index = 0; index < work->old->tables[TRPI_SEATS].count; index++) {
        if (trpi_is_taken(work->old, index)) {
            trpi_turn_to(work->old, index, trpi_clock(fresh));
            trpi_turn_to(fresh, index, trpi_clock(fresh));
            move_machine(work);
        }
    }
    trpi_drain(fresh);
    fresh->stepping = false;
}

void trpi_machines_take_over(trp_machines *fresh, trp_machines *old) {
    uint32_t count = old->tables[TRPI_SEATS].count;
    uint32_t state_count = old->chart->state_count + fresh->chart->state_count;
    uint16_t *pairs = trp_allocate(&fresh->allocator, state_count, sizeof *pairs);
    handover work = {fresh, old, pairs, pairs ? pairs + old->chart->state_count : NULL};
    if (pairs && trpi_make_blocks(fresh, count) &&
        trp_table_resize(&fresh->tables[TRPI_ROWS], &fresh->allocator, count) && copy_table(&work, TRPI_SENDS) &&
        copy_table(&work, TRPI_FIRST_SENDS) && copy_table(&work, TRPI_SEATS)) {
        fresh->head = old->head;
        fresh->hints.earliest = 0;
        pair_states(&work);
        move_machines(&work);
    } else {
        for (uint32_t which = TRPI_SEATS; which < TRPI_TABLE_COUNT; which++) {
            fresh->tables[which].count = 0;
        }
        trpi_machines_report(fresh, TRP_ERROR_MEMORY, "out of memory for the reloaded machines, which have stopped");
    }
    trp_free(&fresh->allocator, pairs, state_count, sizeof *pairs);
}
