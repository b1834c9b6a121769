// It departs from the letter in one case. For a transition to the history of a state that its source lies in, the
// Recommendation enters states that it never left, and can work out one domain for leaving and another for entering.
// Here the domain is worked out once, and only states under it are entered.
#include "reference.h"

#include <stdio.h>
#include <string.h>

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration
#define FOR_EACH(state, set)                                                                                           \
    for (int state = 0; state < MAX_NODES; state++)                                                                    \
        if (has((set), state))
// NOLINTEND(bugprone-macro-parentheses)

typedef struct arrow_list {
    const arrow *items[MAX_NODES];
    int count;
} arrow_list;

typedef struct entry_set {
    int domain;
    state_set states, default_entries;
    const content *default_history_content[MAX_NODES];
} entry_set;

static state_set only(int state) {
    return (state_set)1 << state;
}

static bool has(state_set set, int state) {
    return set & only(state);
}

static const node *node_of(const reference *run, int state) {
    return &run->chart->nodes[state];
}

static bool is_atomic(const reference *run, int state) {
    return next_child(run->chart, state, state) == NONE;
}

static bool is_compound(const reference *run, int state) {
    return node_of(run, state)->type == STATE && !is_atomic(run, state);
}

static state_set descendants(const reference *run, int ancestor) {
    state_set found = 0;
    for (int state = ancestor + 1; state < run->chart->count && is_descendant(run->chart, state, ancestor); state++) {
        found |= only(state);
    }
    return found;
}

static void enqueue(event_queue *queue, const char *event) {
    snprintf(queue->events[queue->end++ % MAX_QUEUE], EVENT_BYTES, "%s", event);
}

static void enqueue_done(reference *run, int state) {
    char event[EVENT_BYTES];
    snprintf(event, sizeof event, "done.state.s%d", state);
    enqueue(&run->internal, event);
}

static void execute(reference *run, const content *what) {
    if (what->mark) {
        run->log.marks[run->log.count++] = what->mark;
    }
    if (what->raises) {
        enqueue(&run->internal, what->raises);
    }
    if (what->sends) {
        enqueue(&run->external, what->sends);
    }
}

static bool name_match(const char *descriptors, const char *event) {
    while (*descriptors) {
        size_t whole = strcspn(descriptors, " ");
        size_t length = whole > 2 && strncmp(descriptors + whole - 2, ".*", 2) == 0 ? whole - 2 : whole;
        if (*descriptors == '*' || (strncmp(descriptors, event, length) == 0 && strchr(".", event[length]))) {
            return true;
        }
        descriptors += whole + (descriptors[whole] == ' ');
    }
    return false;
}

static bool condition_match(const reference *run, const arrow *t) {
    return run->fuel > 0 && run->fuel % t->needs_multiple == 0 &&
           (t->needs_active == NONE || has(run->configuration, t->needs_active));
}

static state_set effective_target_states(const reference *run, const arrow *t) {
    state_set targets = 0;
    for (int i = 0; i < t->target_count; i++) {
        int s = t->targets[i];
        targets |= !is_history(run->chart, s) ? only(s)
                   : run->history_value[s]    ? run->history_value[s]
                                              : effective_target_states(run, &node_of(run, s)->initial);
    }
    return targets;
}

static int transition_domain(const reference *run, const arrow *t) {
    state_set targets = effective_target_states(run, t);
    if (!targets) {
        return NONE;
    }
    if (t->source == ROOT ||
        (t->internal && is_compound(run, t->source) && !(targets & ~descendants(run, t->source)))) {
        return t->source;
    }
    int ancestor = node_of(run, t->source)->parent;
    while (!is_compound(run, ancestor) || (targets & ~descendants(run, ancestor))) {
        ancestor = node_of(run, ancestor)->parent;
    }
    return ancestor;
}

static state_set exit_set(const reference *run, const arrow *t) {
    return t->target_count > 0 ? run->configuration & descendants(run, transition_domain(run, t)) : 0;
}

static arrow_list remove_conflicting_transitions(const reference *run, const arrow_list *enabled) {
    arrow_list filtered = {0};
    for (int i = 0; i < enabled->count; i++) {
        const arrow *t1 = enabled->items[i];
        arrow_list remaining = {0};
        bool preempted = false;
        for (int j = 0; j < filtered.count; j++) {
            const arrow *t2 = filtered.items[j];
            if (!(exit_set(run, t1) & exit_set(run, t2))) {
                remaining.items[remaining.count++] = t2;
            } else if (!is_descendant(run->chart, t1->source, t2->source)) {
                preempted = true;
            }
        }
        if (!preempted) {
            filtered = remaining;
            filtered.items[filtered.count++] = t1;
        }
    }
    return filtered;
}

static const arrow *first_enabled(const reference *run, int state, const char *event) {
    for (int s = state; s != ROOT; s = node_of(run, s)->parent) {
        for (const arrow *t = node_of(run, s)->arrows; t < node_of(run, s)->arrows + node_of(run, s)->arrow_count;
             t++) {
            if ((event ? name_match(t->events, event) : !t->events[0] && !t->delay) && condition_match(run, t)) {
                return t;
            }
        }
    }
    return NULL;
}

// `event` is NULL for the eventless transitions.
static arrow_list select_transitions(const reference *run, const char *event) {
    arrow_list enabled = {0};
    FOR_EACH(state, run->configuration) {
        const arrow *t = is_atomic(run, state) ? first_enabled(run, state, event) : NULL;
        for (int i = 0; i < enabled.count; i++) {
            t = enabled.items[i] == t ? NULL : t;
        }
        if (t) {
            enabled.items[enabled.count++] = t;
        }
    }
    return remove_conflicting_transitions(run, &enabled);
}

static void exit_states(reference *run, state_set states) {
    for (int h = 0; h < run->chart->count; h++) {
        int s = node_of(run, h)->parent;
        if (!is_history(run->chart, h) || !has(states, s)) {
            continue;
        }
        run->history_value[h] = 0;
        FOR_EACH(active, run->configuration & descendants(run, s)) {
            bool deep = node_of(run, h)->type == DEEP_HISTORY;
            run->history_value[h] |=
                (deep ? is_atomic(run, active) : node_of(run, active)->parent == s) ? only(active) : 0;
        }
    }
    for (int s = MAX_NODES - 1; s > ROOT; s--) {
        if (has(states, s)) {
            execute(run, &node_of(run, s)->exit);
            memset(run->due[s], 0, sizeof run->due[s]);
            run->configuration &= ~only(s);
        }
    }
}

static void add_descendant_states(const reference *run, int state, entry_set *entry);

static void add_missing_regions(const reference *run, int state, entry_set *entry) {
    for (int child = state;
         node_of(run, state)->type == PARALLEL && (child = next_child(run->chart, state, child)) != NONE;) {
        if (!(entry->states & descendants(run, child))) {
            add_descendant_states(run, child, entry);
        }
    }
}

static void add_ancestor_states(const reference *run, int state, int ancestor, entry_set *entry) {
    for (int s = node_of(run, state)->parent; s != ancestor && s != entry->domain; s = node_of(run, s)->parent) {
        entry->states |= only(s);
        add_missing_regions(run, s, entry);
    }
}

static state_set targets_of(const arrow *t) {
    state_set targets = 0;
    for (int i = 0; i < t->target_count; i++) {
        targets |= only(t->targets[i]);
    }
    return targets;
}

static void add_states_under(const reference *run, state_set states, int ancestor, entry_set *entry) {
    FOR_EACH(s, states) {
        add_descendant_states(run, s, entry);
    }
    FOR_EACH(s, states) {
        if (is_descendant(run->chart, s, entry->domain)) {
            add_ancestor_states(run, s, ancestor, entry);
        }
    }
}

static void add_descendant_states(const reference *run, int state, entry_set *entry) {
    const node *added = node_of(run, state);
    if (is_history(run->chart, state) && run->history_value[state]) {
        add_states_under(run, run->history_value[state], added->parent, entry);
    } else if (is_history(run->chart, state)) {
        entry->default_history_content[added->parent] = &added->initial.action;
        add_states_under(run, targets_of(&added->initial), added->parent, entry);
    } else if (is_compound(run, state)) {
        entry->states |= only(state);
        entry->default_entries |= only(state);
        add_states_under(run, targets_of(&added->initial), state, entry);
    } else {
        entry->states |= only(state);
        add_missing_regions(run, state, entry);
    }
}

static bool is_in_final_state(const reference *run, int state) {
    bool some = false;
    bool every = true;
    for (int child = state; (child = next_child(run->chart, state, child)) != NONE;) {
        some |= node_of(run, child)->type == FINAL && has(run->configuration, child);
        every &= is_in_final_state(run, child);
    }
    return is_compound(run, state) ? some : node_of(run, state)->type == PARALLEL && every;
}

static void enter_state(reference *run, int s, const entry_set *entry) {
    const node *entered = node_of(run, s);
    run->configuration |= only(s);
    execute(run, &entered->enter);
    for (int i = 0; i < entered->arrow_count; i++) {
        run->due[s][i] = entered->arrows[i].delay ? run->now + entered->arrows[i].delay : 0;
    }
    if (has(entry->default_entries, s)) {
        execute(run, &entered->initial.action);
    }
    if (entry->default_history_content[s]) {
        execute(run, entry->default_history_content[s]);
    }
    if (entered->type == FINAL && entered->parent == ROOT) {
        run->running = false;
    } else if (entered->type == FINAL) {
        int grandparent = node_of(run, entered->parent)->parent;
        enqueue_done(run, entered->parent);
        if (node_of(run, grandparent)->type == PARALLEL && is_in_final_state(run, grandparent)) {
            enqueue_done(run, grandparent);
        }
    }
}

static void microstep(reference *run, const arrow_list *enabled) {
    int domains[MAX_NODES];
    state_set leaving = 0;
    for (int i = 0; i < enabled->count; i++) {
        domains[i] = transition_domain(run, enabled->items[i]);
        leaving |= exit_set(run, enabled->items[i]);
    }
    exit_states(run, leaving);
    entry_set entry = {0};
    for (int i = 0; i < enabled->count; i++) {
        const arrow *t = enabled->items[i];
        run->fuel -= t->source != ROOT;
        execute(run, &t->action);
        entry.domain = domains[i];
        FOR_EACH(s, targets_of(t)) {
            add_descendant_states(run, s, &entry);
        }
        FOR_EACH(s, effective_target_states(run, t)) {
            add_ancestor_states(run, s, entry.domain, &entry);
        }
    }
    FOR_EACH(s, entry.states) {
        enter_state(run, s, &entry);
    }
}

static void main_event_loop(reference *run) {
    while (run->running) {
        arrow_list enabled = select_transitions(run, NULL);
        event_queue *queue = run->internal.first < run->internal.end ? &run->internal : &run->external;
        if (enabled.count == 0 && queue->first == queue->end) {
            return;
        }
        if (enabled.count == 0) {
            enabled = select_transitions(run, queue->events[queue->first++ % MAX_QUEUE]);
        }
        microstep(run, &enabled);
    }
}

void reference_start(reference *run, const model *chart) {
    *run = (reference){.chart = chart, .running = true};
    microstep(run, &(arrow_list){{&chart->nodes[ROOT].initial}, 1});
    main_event_loop(run);
}

void reference_refuel(reference *run, int fuel) {
    run->fuel = fuel;
    main_event_loop(run);
}

void reference_send(reference *run, const char *event) {
    enqueue(&run->external, event);
    main_event_loop(run);
}

// Timers are troupe's own. Those that are due together fire one by one, in document order.
void reference_wait(reference *run, int milliseconds) {
    for (int end = run->now + milliseconds; run->now < end;) {
        run->now++;
        for (int timer = 0; timer < MAX_NODES * MAX_ARROWS; timer++) {
            int *due = &run->due[timer / MAX_ARROWS][timer % MAX_ARROWS];
            const arrow *t = &node_of(run, timer / MAX_ARROWS)->arrows[timer % MAX_ARROWS];
            if (*due == run->now) {
                *due = 0;
                microstep(run, &(arrow_list){{t}, condition_match(run, t)});
                main_event_loop(run);
            }
        }
    }
}
