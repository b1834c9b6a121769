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
    }
}

// `answered` says which events an earlier trigger answers.
static void note_trigger(trp_chart *chart, const trpi_trigger *trigger, bool *answered) {
    for (uint32_t event = trigger->first; event <= trigger->first + trigger->span; event++) {
        chart->events[event].only_hop = !answered[event] && trigger->transition->hop.to ? trigger->transition : NULL;
        answered[event] = true;
    }
}

bool trpi_find_hops(trpi_compiler *compiler) {
    trp_chart *chart = compiler->chart;
    bool *answered = trpi_arena_allocate(&compiler->scratch, chart->event_count, sizeof *answered);
    if (!answered) {
        return trpi_compiler_out_of_memory(compiler);
    }
    for (trpi_chart_state *state = chart->states; state < chart->states + chart->state_count; state++) {
        for (uint32_t i = 0; i < state->transition_count; i++) {
            mark_hop(chart, &state->transitions[i]);
        }
        for (uint32_t i = 0; i < state->trigger_count && !chart->hears_everything; i++) {
            note_trigger(chart, &state->triggers[i], answered);
        }
    }
    return true;
}
