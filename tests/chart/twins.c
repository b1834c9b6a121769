#include "twins.h"

#include "troupe/random.h"

const char *const TWIN_EVENTS[TWIN_EVENT_COUNT] = {"a", "b", "cc", "ddd", "e", "a.b", "unknown", "e"};

enum { NAMED_EVENTS = 5, MISCHIEF_ODDS = 23, STOP_ODDS = 499 };

static void mix(Witness *witness, uint64_t value) {
    witness->trace = (witness->trace ^ value) * UINT64_C(0x9E3779B97F4A7C15) + (witness->trace >> 29);
}

static void witness(const trp_step *step, uint64_t kind) {
    Witness *seen = step->owner;
    seen->calls++;
    mix(seen, kind);
    mix(seen, (uint64_t)step->state);
    mix(seen, step->event.id);
    mix(seen, step->data ? *(const uint32_t *)step->data : 0);
    mix(seen, (uint64_t)trp_machine_previous(step->machines, step->machine));
    mix(seen, (uint64_t)trp_machine_state(step->machines, step->machine));
    mix(seen, (uint64_t)trp_machine_time_in(step->machines, step->machine, step->state));
    uint64_t dice = seen->trace >> 16;
    if (!trp_machine_alive(step->machines, step->machine)) {
        return;
    }
    if (dice % STOP_ODDS == 0) {
        trp_machine_stop(step->machines, step->machine);
    } else if (dice % MISCHIEF_ODDS == 0) {
        trp_go(step, (int32_t)(dice / MISCHIEF_ODDS % TWIN_STATES));
    } else if (dice % MISCHIEF_ODDS == 1) {
        trp_machine_send(step->machines, step->machine, TWIN_EVENTS[dice / MISCHIEF_ODDS % TWIN_EVENT_COUNT], NULL, 0);
    }
}

static void on_enter(const trp_step *step) {
    witness(step, 1);
}

static void on_update(const trp_step *step) {
    witness(step, 2);
}

static void on_leave(const trp_step *step) {
    witness(step, 3);
}

static void on_update_all(const trp_machine_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        trp_step step = trp_batch_step(batch, i);
        step.owner = batch->owners[i];
        on_update(&step);
    }
}

static bool always(const trp_step *step) {
    (void)step;
    return true;
}

static void generate_table(twin *chart, uint32_t region, trp_random *random, twin_form form) {
    static const char *const NAMES[TWIN_STATES] = {"A", "B", "C", "D", "E"};
    static const char *const DELAYS[] = {"20ms", "50ms", "0.1s"};
    for (uint32_t row = 0; row < TWIN_STATES; row++) {
        trp_chart_state *state = &chart->states[region][row];
        *state = (trp_chart_state){NAMES[row], .transitions = chart->arrows[region][row]};
        state->enter = trp_random_below(random, 4) ? on_enter : NULL;
        state->exit = trp_random_below(random, 4) ? on_leave : NULL;
        if (trp_random_below(random, 3)) {
            state->update = form == TWIN_BATCHED ? NULL : on_update;
            state->update_all = form == TWIN_BATCHED ? on_update_all : NULL;
            state->on_update = form == TWIN_SLOW ? "if false {}" : NULL;
        }
        for (uint32_t i = 0; i < TWIN_ARROWS; i++) {
            trp_chart_transition *arrow = &chart->arrows[region][row][i];
            bool timed = trp_random_below(random, 5) == 0;
            uint32_t event = (trp_random_below(random, 3) + 2 * region + row) % NAMED_EVENTS;
            arrow->on = timed ? NULL : TWIN_EVENTS[event];
            arrow->after = timed ? DELAYS[event % TRP_COUNT(DELAYS)] : NULL;
            arrow->to =
                i == 0 || timed || trp_random_below(random, 2) ? NAMES[trp_random_below(random, TWIN_STATES)] : NULL;
            arrow->guard = form == TWIN_SLOW ? always : NULL;
            if (!arrow->to) {
                *arrow = (trp_chart_transition){0};
                break;
            }
        }
    }
}

void twin_generate(twin *chart, uint64_t seed, twin_form form) {
    static const char *const NAMES[TWIN_REGIONS] = {"Left", "Right"};
    trp_random random = trp_random_seeded(seed);
    *chart = (twin){0};
    for (uint32_t region = 0; region < TWIN_REGIONS; region++) {
        generate_table(chart, region, &random, form);
        chart->regions[region] =
            (trp_chart_state){NAMES[region], .states = chart->states[region], .state_count = TWIN_STATES};
    }
    chart->definition = seed % 3 == 0 ? (trp_chart_definition){"twin", chart->regions, TWIN_REGIONS, .parallel = true}
                                      : (trp_chart_definition){"twin", chart->states[0], TWIN_STATES};
}
