// The algorithm of the SCXML Recommendation, appendix D, on slots: see chart/chart.h. Comments name its procedures.
#include "chart/expression/expression.h"
#include "chart/run/blocks.h"

TRPI_INLINE bool is_stopping(const trp_machines *machines) {
    return TRPI_RARELY(machines->seat->generation & TRPI_STOPPING);
}

TRPI_INLINE void run_action(trp_machines *machines, const trpi_action *action, uint32_t state) {
    machines->step.state = (int32_t)state - 1;
    if (action->statements) {
        trpi_execute(machines, action->statements);
    }
    if (action->callback && trpi_choose_owner(machines, action->owner)) {
        action->callback(&machines->step);
    }
}

void trpi_raise(trp_machines *machines, trp_event_key event) {
    machines->stirred = true;
    if (!TRPI_PUSH(&machines->allocator, &machines->raised, event)) {
        trpi_machines_report(machines, TRP_ERROR_MEMORY, "out of memory for a raised event");
    }
}

// History

// The first loop of exitStates.
static void record_history(trp_machines *machines, const trpi_chart_state *domain) {
    const trp_chart *chart = machines->chart;
    const uint16_t *active = trpi_active(chart, machines->row);
    for (uint32_t slot = domain->first_inner; slot < domain->end_inner; slot++) {
        const trpi_chart_state *state = &chart->states[active[slot]];
        for (uint32_t i = 0; state->has_history && i < state->child_count; i++) {
            const trpi_chart_state *child = &chart->states[state->first_child + i];
            if (trpi_is_history(child)) {
                memcpy(trpi_history(chart, machines->row) + child->first_cell, active + state->first_inner,
                       trpi_history_width(chart, child) * sizeof *active);
            }
        }
    }
}

// getEffectiveTargetStates, into `machines->targets` from `count` on. Returns the new count. If they are about to be
// entered, it also notes the history states that have nothing to remember yet.
static uint32_t list_targets(trp_machines *machines, const trpi_transition *transition, uint32_t count, bool entering) {
    const trp_chart *chart = machines->chart;
    for (uint32_t i = 0; i < transition->target_count; i++) {
        const trpi_chart_state *target = &chart->states[transition->targets[i]];
        const uint16_t *record =
            trpi_history(chart, machines->row) + (trpi_is_history(target) ? target->first_cell : 0);
        if (!trpi_is_history(target)) {
            machines->targets[count++] = transition->targets[i];
        } else if (record[0]) {
            for (const uint16_t *cell = record; cell < record + trpi_history_width(chart, target); cell++) {
                const trpi_chart_state *state = &chart->states[*cell];
                if (target->kind == TRPI_DEEP_HISTORY ? trpi_is_leaf(state) : state->parent == target->parent) {
                    machines->targets[count++] = *cell;
                }
            }
        } else {
            if (entering) {
                machines->default_history[chart->states[target->parent].slot] = transition->targets[i];
            }
            count = list_targets(machines, target->initial, count, entering);
        }
    }
    return count;
}

// Selecting

// A history state counts as active while its parent is.
static bool are_targets_active(const trp_machines *machines, const trpi_transition *transition) {
    const trp_chart *chart = machines->chart;
    for (uint32_t i = 0; i < transition->target_count; i++) {
        const trpi_chart_state *target = &chart->states[transition->targets[i]];
        if (!trpi_is_active(chart, machines->row, trpi_is_history(target) ? target->parent : transition->targets[i])) {
            return false;
        }
    }
    return transition->target_count > 0;
}

static bool passes_guards(trp_machines *machines, const trpi_transition *transition) {
    machines->step.state = (int32_t)transition->source - 1;
    if (transition->any && !transition->reenter && are_targets_active(machines, transition)) {
        return false;
    }
    if (transition->condition && !trpi_evaluate(machines, transition->condition).truth) {
        return false;
    }
    return !transition->guard ||
           (trpi_choose_owner(machines, machines->chart->host.owner) && transition->guard(&machines->step));
}

// The first enabled transition of a state or its ancestors, or NULL.
TRPI_INLINE const trpi_transition *first_enabled(trp_machines *machines, const trpi_chart_state *state,
                                                 uint32_t event) {
    const trpi_chart_state *root = machines->chart->states;
    for (;; state = &root[state->parent]) {
        for (const trpi_trigger *trigger = state->triggers; trigger < state->triggers + state->trigger_count;
             trigger++) {
            if (event - trigger->first <= trigger->span &&
                (!trigger->transition->guarded || passes_guards(machines, trigger->transition))) {
                return trigger->transition;
            }
        }
        if (state == root) {
            return NULL;
        }
    }
}

// getTransitionDomain, where it depends on the machine.
static uint32_t find_domain(trp_machines *machines, const trpi_transition *transition) {
    const trp_chart *chart = machines->chart;
    if (!transition->any) {
        uint32_t count = list_targets(machines, transition, 0, false);
        return trpi_domain(chart, transition, trpi_anchor(chart, machines->targets, count));
    }
    uint32_t domain = transition->anchor;
    while (domain != TRPI_ROOT &&
           (chart->states[domain].kind != TRPI_COMPOUND || !trpi_is_active(chart, machines->row, domain))) {
        domain = chart->states[domain].parent;
    }
    return domain;
}

TRPI_INLINE trpi_choice choose(trp_machines *machines, const trpi_transition *transition) {
    bool varies = transition->any || transition->via_history;
    return (trpi_choice){transition, varies ? (uint16_t)find_domain(machines, transition) : transition->domain, 0};
}

// Both domains are active, so the states that they leave overlap just where their slots do.
static bool conflict(const trp_chart *chart, const trpi_choice *a, const trpi_choice *b) {
    const trpi_chart_state *first = &chart->states[a->domain];
    const trpi_chart_state *second = &chart->states[b->domain];
    return a->transition->target_count > 0 && b->transition->target_count > 0 &&
           first->first_inner < second->end_inner && second->first_inner < first->end_inner;
}

static bool is_preempted(const trp_chart *chart, const trpi_choice *choice, const trpi_choice *kept, uint32_t count) {
    uint32_t source = choice->transition->source;
    for (const trpi_choice *rival = kept; rival < kept + count; rival++) {
        uint32_t rival_source = rival->transition->source;
        if (conflict(chart, choice, rival) &&
            (source == rival_source || !trpi_is_within(chart, source, rival_source))) {
            return true;
        }
    }
    return false;
}

// removeConflictingTransitions, in place. Returns how many remain.
static uint32_t remove_conflicts(const trp_chart *chart, trpi_choice *choices, uint32_t count) {
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        trpi_choice choice = choices[i];
        if (is_preempted(chart, &choice, choices, kept)) {
            continue;
        }
        uint32_t rivals = kept;
        kept = 0;
        for (uint32_t j = 0; j < rivals; j++) {
            if (!conflict(chart, &choice, &choices[j])) {
                choices[kept++] = choices[j];
            }
        }
        choices[kept++] = choice;
    }
    return kept;
}

static bool is_chosen(const trpi_choice *choices, uint32_t count, const trpi_transition *transition) {
    while (count > 0 && choices[count - 1].transition != transition) {
        count--;
    }
    return count > 0;
}

// selectTransitions, and selectEventlessTransitions for TRPI_NO_EVENT. Returns how many it put in `machines->choices`.
static uint32_t select_transitions(trp_machines *machines, uint32_t event) {
    const trp_chart *chart = machines->chart;
    const uint16_t *active = trpi_active(chart, machines->row);
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < chart->slot_count; slot++) {
        const trpi_chart_state *state = &chart->states[active[slot]];
        if (!trpi_is_leaf(state) || (event == TRPI_NO_EVENT && !state->has_eventless)) {
            continue;
        }
        const trpi_transition *transition = first_enabled(machines, state, event);
        if (transition && !is_chosen(machines->choices, count, transition)) {
            machines->choices[count++] = choose(machines, transition);
        }
    }
    return count > 1 ? remove_conflicts(chart, machines->choices, count) : count;
}

// Leaving

TRPI_INLINE void exit_state(trp_machines *machines, uint32_t number) {
    const trp_chart *chart = machines->chart;
    const trpi_chart_state *state = &chart->states[number];
    run_action(machines, &state->exit, number);
    trpi_active(chart, machines->row)[state->slot] = 0;
    for (uint32_t i = 0; i < state->timer_count; i++) {
        trpi_timers(chart, machines->row)[state->first_cell + i] = 0;
    }
    if (state->roster) {
        trpi_withdraw(machines, machines->step.machine.index, state->roster);
    }
}

// The second loop of exitStates, for one domain. Returns the first of the innermost states that it left.
static uint16_t exit_under(trp_machines *machines, const trpi_chart_state *domain) {
    const trp_chart *chart = machines->chart;
    const uint16_t *active = trpi_active(chart, machines->row);
    uint16_t left = 0;
    for (uint32_t slot = domain->end_inner; slot-- > domain->first_inner;) {
        uint16_t number = active[slot];
        if (number) {
            exit_state(machines, number);
        }
        if (trpi_is_leaf(&chart->states[number])) {
            left = *trpi_previous(chart, machines->row) = number;
        }
    }
    return left;
}

// Entering

// isInFinalState.
static bool is_done(const trp_machines *machines, const trpi_chart_state *state) {
    const trp_chart *chart = machines->chart;
    if (state->kind != TRPI_PARALLEL) {
        const trpi_chart_state *child = state->kind == TRPI_COMPOUND
                                            ? &chart->states[trpi_active(chart, machines->row)[state->first_inner]]
                                            : state;
        return child->kind == TRPI_FINAL;
    }
    for (uint32_t i = 0; i < state->child_count; i++) {
        const trpi_chart_state *region = &chart->states[state->first_child + i];
        if (!trpi_is_history(region) && !is_done(machines, region)) {
            return false;
        }
    }
    return true;
}

static void raise_done(trp_machines *machines, const trpi_chart_state *final) {
    const trpi_chart_state *parent = &machines->chart->states[final->parent];
    const trpi_chart_state *grandparent = &machines->chart->states[parent->parent];
    if (final->parent == TRPI_ROOT) {
        return;
    }
    trpi_raise(machines, parent->done);
    if (parent->parent != TRPI_ROOT && grandparent->kind == TRPI_PARALLEL && is_done(machines, grandparent)) {
        trpi_raise(machines, grandparent->done);
    }
}

// Marks a transition's targets to be entered, with their ancestors below `outer`.
static void mark_targets(trp_machines *machines, const trpi_transition *transition, uint32_t outer) {
    const trpi_chart_state *states = machines->chart->states;
    uint32_t count = list_targets(machines, transition, 0, true);
    for (uint32_t i = 0; i < count; i++) {
        for (uint16_t state = machines->targets[i]; state != outer; state = states[state].parent) {
            machines->entering[states[state].slot] = state;
        }
    }
}

// What addDescendantStatesToEnter adds one level down from a state that is being entered.
static void mark_children(trp_machines *machines, uint32_t number) {
    const trpi_chart_state *states = machines->chart->states;
    const trpi_chart_state *state = &states[number];
    if (state->kind == TRPI_COMPOUND && !machines->entering[state->first_inner]) {
        mark_targets(machines, state->initial, number);
        run_action(machines, &state->initial->action, number);
    }
    for (uint32_t i = 0; state->kind == TRPI_PARALLEL && i < state->child_count; i++) {
        if (!trpi_is_history(&states[state->first_child + i])) {
            machines->entering[states[state->first_child + i].slot] = (uint16_t)(state->first_child + i);
        }
    }
    uint32_t history = state->has_history ? machines->default_history[state->slot] : 0;
    if (history && states[history].parent == number) {
        run_action(machines, &states[history].initial->action, number);
    }
}

TRPI_INLINE void enter_state(trp_machines *machines, uint32_t number) {
    const trp_chart *chart = machines->chart;
    const trpi_chart_state *state = &chart->states[number];
    trpi_active(chart, machines->row)[state->slot] = (uint16_t)number;
    trpi_entered(machines->row)[state->slot] = machines->time;
    if (state->roster) {
        trpi_enrol(machines, machines->step.machine.index, state->roster);
    }
    run_action(machines, &state->enter, number);
    if (state->timer_count > 0) {
        trpi_start_timers(machines, state);
    }
    if (state->kind == TRPI_FINAL) {
        raise_done(machines, state);
    }
}

// enterStates, for one domain. It works out the default descendants of each state as it comes to it.
static void enter_under(trp_machines *machines, const trpi_chart_state *domain) {
    const trp_chart *chart = machines->chart;
    for (uint32_t slot = domain->first_inner; slot < domain->end_inner; slot++) {
        uint32_t number = machines->entering[slot];
        if (number && !is_stopping(machines)) {
            enter_state(machines, number);
        }
        if (number && !trpi_is_leaf(&chart->states[number]) && !is_stopping(machines)) {
            mark_children(machines, number);
        }
        machines->entering[slot] = 0;
    }
}

// Steps

static uint32_t first_leaf_under(const trp_machines *machines, const trpi_chart_state *domain) {
    const uint16_t *active = trpi_active(machines->chart, machines->row);
    uint32_t slot = domain->first_inner;
    while (!trpi_is_leaf(&machines->chart->states[active[slot]])) {
        slot++;
    }
    return active[slot];
}

static void announce(trp_machines *machines, const trpi_choice *choice) {
    const trpi_transition *transition = choice->transition;
    bool moves = transition->target_count > 0;
    uint32_t from = moves ? choice->left : transition->source;
    uint32_t to = moves ? first_leaf_under(machines, &machines->chart->states[choice->domain]) : from;
    machines->trail[machines->trail_end++ % TRPI_TRAIL_LENGTH] = (uint16_t)to;
    machines->step.state = (int32_t)transition->source - 1;
    if (TRPI_RARELY(machines->spy.see)) {
        bool is_charts = transition->written.to || transition->target_count == 0;
        machines->spy.see(machines->spy.user, &machines->step, is_charts ? transition : NULL, (int32_t)from - 1,
                          (int32_t)to - 1);
    }
    if (machines->listener) {
        machines->listener(machines->listener_user, &machines->step, (int32_t)from - 1, (int32_t)to - 1);
    }
}

// The choice whose domain comes next after `previous`'s, or before it if `direction` is -1. NULL past the last.
static trpi_choice *next_domain(const trp_machines *machines, uint32_t count, const trpi_choice *previous,
                                int direction) {
    const trpi_chart_state *states = machines->chart->states;
    int passed = previous ? direction * states[previous->domain].first_inner : INT32_MIN;
    int nearest = INT32_MAX;
    trpi_choice *next = NULL;
    for (trpi_choice *choice = machines->choices; choice < machines->choices + count; choice++) {
        int place = direction * states[choice->domain].first_inner;
        if (choice->transition->target_count > 0 && place > passed && place < nearest) {
            nearest = place;
            next = choice;
        }
    }
    return next;
}

static void clear_default_history(trp_machines *machines) {
    if (machines->chart->history_cells > 0) {
        memset(machines->default_history, 0, machines->chart->slot_count * sizeof *machines->default_history);
    }
}

// microstep, for the first `count` of `machines->choices`.
static void take_choices(trp_machines *machines, uint32_t count) {
    const trpi_chart_state *states = machines->chart->states;
    for (trpi_choice *choice = NULL; (choice = next_domain(machines, count, choice, -1));) {
        if (machines->chart->history_cells > 0) {
            record_history(machines, &states[choice->domain]);
        }
        choice->left = exit_under(machines, &states[choice->domain]);
    }
    for (const trpi_choice *choice = machines->choices; choice < machines->choices + count; choice++) {
        run_action(machines, &choice->transition->action, choice->transition->source);
    }
    clear_default_history(machines);
    for (const trpi_choice *choice = NULL; (choice = next_domain(machines, count, choice, 1));) {
        mark_targets(machines, choice->transition, choice->domain);
        if (states[choice->domain].kind == TRPI_PARALLEL) {
            mark_children(machines, choice->domain);
        }
        enter_under(machines, &states[choice->domain]);
    }
    for (uint32_t i = 0; i < count && !is_stopping(machines); i++) {
        announce(machines, &machines->choices[i]);
    }
}

static bool can_step(const trp_machines *machines) {
    return !is_stopping(machines) && !trpi_is_finished(machines->chart, machines->row);
}

void trpi_review_polling(trp_machines *machines, uint32_t index) {
    const trp_chart *chart = machines->chart;
    char *row = trpi_row_at(machines, index);
    bool polled = false;
    for (uint32_t slot = 0; slot < chart->slot_count && !trpi_is_finished(chart, row); slot++) {
        uint32_t state = trpi_active(chart, row)[slot];
        polled |= state && chart->states[state].polled;
    }
    if (polled && !trpi_is_enrolled(machines, index, TRPI_POLLED_ROSTER)) {
        trpi_enrol(machines, index, TRPI_POLLED_ROSTER);
    } else if (!polled && trpi_is_enrolled(machines, index, TRPI_POLLED_ROSTER)) {
        trpi_withdraw(machines, index, TRPI_POLLED_ROSTER);
    }
}

// The inner loop of mainEventLoop. Returns whether it took any transition.
static bool take_instant_steps(trp_machines *machines) {
    uint32_t next_raised = 0;
    uint32_t steps = 0;
    while (can_step(machines)) {
        uint32_t count = machines->chart->has_eventless ? select_transitions(machines, TRPI_NO_EVENT) : 0;
        if (count == 0 && next_raised == machines->raised.count) {
            break;
        }
        if (count == 0) {
            trp_event_key event = machines->raised.items[next_raised++];
            machines->step.event = event.name;
            machines->step.data = NULL;
            count = select_transitions(machines, event.match);
        }
        if (count > 0 && steps++ == trpi_instant_step_limit(machines->chart)) {
            trpi_report_loop(machines);
            break;
        }
        take_choices(machines, count);
    }
    machines->raised.count = 0;
    return steps > 0;
}

TRPI_INLINE void finish_step(trp_machines *machines) {
    const trp_chart *chart = machines->chart;
    if (chart->has_eventless || machines->raised.count > 0) {
        take_instant_steps(machines);
    }
    if (chart->polls) {
        trpi_review_polling(machines, machines->step.machine.index);
    }
}

void trpi_settle(trp_machines *machines) {
    if (take_instant_steps(machines) && machines->chart->polls) {
        trpi_review_polling(machines, machines->step.machine.index);
    }
}

void trpi_fire(trp_machines *machines, const trpi_transition *transition) {
    if (!transition->guarded || passes_guards(machines, transition)) {
        machines->choices[0] = choose(machines, transition);
        take_choices(machines, 1);
    }
    finish_step(machines);
}

static void go(trp_machines *machines, uint16_t target, bool reenter) {
    trpi_transition transition = {.anchor = machines->chart->states[target].parent,
                                  .target_count = 1,
                                  .any = true,
                                  .reenter = reenter,
                                  .guarded = true,
                                  .targets = &target};
    trpi_fire(machines, &transition);
}

static void start(trp_machines *machines) {
    static const trpi_transition INTO_THE_CHART = {.target_count = 1};
    machines->step.state = TRP_NO_STATE;
    trpi_execute(machines, machines->chart->set_variables);
    clear_default_history(machines);
    mark_children(machines, TRPI_ROOT);
    enter_under(machines, &machines->chart->states[TRPI_ROOT]);
    if (!is_stopping(machines)) {
        announce(machines, &(trpi_choice){&INTO_THE_CHART});
    }
    finish_step(machines);
}

void trpi_perform(trp_machines *machines, const trpi_job *job, const void *data) {
    if (TRPI_RARELY(!can_step(machines))) {
        return;
    }
    switch (job->kind) {
    case TRPI_SEND:
        machines->step.event = job->event;
        machines->step.data = data;
        machines->data_size = job->data_size;
        take_choices(machines, select_transitions(machines, job->argument));
        finish_step(machines);
        break;
    case TRPI_SETTLE: trpi_settle(machines); break;
    case TRPI_START: start(machines); break;
    default: go(machines, (uint16_t)job->argument, job->kind == TRPI_REENTER); break;
    }
}

void trpi_exit_all(trp_machines *machines) {
    exit_under(machines, &machines->chart->states[TRPI_ROOT]);
    machines->raised.count = 0;
    if (machines->chart->polls) {
        trpi_review_polling(machines, machines->step.machine.index);
    }
}

void trpi_exit_state(trp_machines *machines, uint32_t state) {
    exit_state(machines, state);
}

void trpi_enter_missing(trp_machines *machines) {
    const trp_chart *chart = machines->chart;
    clear_default_history(machines);
    mark_children(machines, TRPI_ROOT);
    for (uint32_t slot = 0; slot < chart->slot_count; slot++) {
        uint32_t number = machines->entering[slot];
        if (number && !trpi_is_active(chart, machines->row, number)) {
            enter_state(machines, number);
        }
        if (number && !trpi_is_leaf(&chart->states[number])) {
            mark_children(machines, number);
        }
        machines->entering[slot] = 0;
    }
    finish_step(machines);
}
