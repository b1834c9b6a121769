// Finds the transitions that need no search at run time: see trpi_hop and trpi_answer.
#include "chart/compile/compiler.h"

static void mark_hop(const trp_chart *chart, trpi_transition *transition) {
    if (transition->target_count != 1 || transition->any) {
        return;
    }
    const trpi_chart_state *from = &chart->states[transition->source];
    const trpi_chart_state *to = &chart->states[transition->targets[0]];
    if (trpi_is_leaf(from) && trpi_is_leaf(to) && from->parent == to->parent &&
        chart->states[from->parent].kind == TRPI_COMPOUND) {
        transition->hop.from = from;
        transition->hop.to = to;
        transition->bare = !transition->guarded && !transition->action.statements && !transition->action.callback &&
                           !from->exit.statements && !to->enter.statements && to->kind != TRPI_FINAL;
    }
}

static bool exclude_each_other(const trp_chart *chart, uint32_t a, uint32_t b) {
    uint32_t common = trpi_common_ancestor(chart, a, b);
    return common != a && common != b && chart->states[common].kind == TRPI_COMPOUND;
}

static void add_answer(const trp_chart *chart, trpi_chart_event *event, const trpi_transition *transition) {
    uint16_t source = transition->source;
    event->direct &= source != TRPI_ROOT && event->answer_count < TRPI_MAX_ANSWERS;
    for (uint32_t i = 0; event->direct && i < event->answer_count; i++) {
        event->direct = exclude_each_other(chart, source, event->answers[i].source);
    }
    if (event->direct) {
        event->answers[event->answer_count++] = (struct trpi_answer){chart->states[source].slot, source, transition};
    }
}

void trpi_find_shortcuts(trp_chart *chart) {
    for (uint32_t event = TRPI_UNKNOWN_EVENT; event < chart->event_count; event++) {
        chart->events[event].direct = !chart->hears_everything;
    }
    for (trpi_chart_state *state = chart->states; state < chart->states + chart->state_count; state++) {
        for (uint32_t i = 0; i < state->transition_count; i++) {
            mark_hop(chart, &state->transitions[i]);
        }
        for (uint32_t i = 0; i < state->trigger_count && !chart->hears_everything; i++) {
            const trpi_trigger *trigger = &state->triggers[i];
            for (uint32_t event = trigger->first; event <= trigger->first + trigger->span; event++) {
                add_answer(chart, &chart->events[event], trigger->transition);
            }
        }
    }
}
