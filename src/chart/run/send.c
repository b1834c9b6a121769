// Sends events to machines, one at a time or many together.
#include "chart/run/bundle.h"
#include "chart/run/hop.h"
#include "chart/run/step.h"

// How many messages after a seat is asked for it has arrived, so that its owner can be asked for.
enum { SEAT_LAG = 12 };

void trpi_resume_after_exit(trp_machines *machines, const trpi_event_answer *answer) {
    trpi_point_at(machines, machines->step.machine.index);
    trpi_deactivate(machines, answer->transition->hop.to); // Undoes trpi_prepare_hop.
    trpi_land(machines, answer->transition);
    trpi_finish_step(machines);
    trpi_end_stepping(machines);
}

void trpi_resume_after_entry(trp_machines *machines, const trpi_event_answer *answer) {
    trpi_point_at(machines, machines->step.machine.index);
    trpi_announce(machines, answer->transition, answer->source, answer->target);
    trpi_finish_step(machines);
    trpi_end_stepping(machines);
}

// Kept out of line, so that the way of a bare hop stays short.
__attribute__((noinline)) bool trpi_send_to_engine(trp_machines *machines, trp_machine_id machine, trp_event_key event,
                                                   const void *data, size_t size) {
    if (!event.name.id || event.match >= machines->chart->event_count) {
        return trpi_machines_report(machines, TRP_ERROR_USAGE,
                                    "an event needs a name, and its key must be this chart's");
    }
    if (TRPI_RARELY(machines->stepping || machines->hints.incomplete || !trpi_machine_exists(machines, machine))) {
        return trpi_check_machine(machines, machine) &&
               trpi_submit(machines, &(trpi_job){machine, event.name, event.match, TRPI_SEND, data ? size : 0}, data);
    }
    machines->stepping = true;
    trpi_turn_to(machines, machine.index, trpi_clock(machines));
    trpi_answer_event(machines, event, data, size);
    trpi_end_stepping(machines);
    return true;
}

// In a world, the Machine component takes the bare hops.
TRPI_INLINE bool send_key(trp_machines *machines, trp_machine_id machine, trp_event_key event, const void *data,
                          size_t size) {
    trpi_hop hop;
    if (TRPI_RARELY(machines->step.world || event.match >= machines->chart->event_count) ||
        !trpi_find_hop(machines, machine, event.match, &hop)) {
        return trpi_send_to_engine(machines, machine, event, data, size);
    }
    memcpy(&machines->step.owner, &hop.seat->owner, sizeof(void *));
    machines->time = machines->head.now;
    trpi_set_event(machines, event.name, data, size);
    trpi_take_hop(machines, &hop, machine, NULL, NULL);
    return true;
}

bool trp_machine_send_key(trp_machines *machines, trp_machine_id machine, trp_event_key event, const void *data,
                          size_t size) {
    return send_key(machines, machine, event, data, size);
}

bool trp_machine_send(trp_machines *machines, trp_machine_id machine, const char *event, const void *data,
                      size_t size) {
    return send_key(machines, machine, trpi_recall_event(machines, event), data, size);
}

TRPI_INLINE void fetch_owner(const trp_machines *machines, trp_machine_id machine) {
    if (machine.index < machines->tables[TRPI_SEATS].count) {
        const void *owner;
        memcpy(&owner, &trpi_seat_at(machines, machine.index)->owner, sizeof owner);
        __builtin_prefetch(owner);
    }
}

static void fill_bundle(const trp_machines *machines, const trp_message *messages, uint32_t count,
                        trpi_bundle *bundle) {
    trpi_bundle_begin(bundle);
    for (uint32_t i = 0; i < count && trpi_bundle_add(bundle, messages[i].machine.index, messages[i].event.match);
         i++) {
        trpi_fetch_machine(machines, messages[i].machine.index);
        if (i >= SEAT_LAG && !machines->step.world) {
            fetch_owner(machines, messages[i - SEAT_LAG].machine);
        }
    }
}

bool trp_machines_send_all(trp_machines *machines, const trp_message *messages, uint32_t count) {
    trpi_bundle bundle;
    trpi_bundle_prepare(&bundle);
    bool sent = true;
    for (; count > 0; messages += bundle.count, count -= bundle.count) {
        fill_bundle(machines, messages, count, &bundle);
        for (uint32_t group = 0; group < TRPI_BUNDLE_GROUPS; group++) {
            for (uint32_t i = 0; i < bundle.group_sizes[group]; i++) {
                const trp_message *message = &messages[bundle.groups[group][i]];
                trpi_bundle_release(&bundle, message->machine.index);
                sent &= send_key(machines, message->machine, message->event, NULL, 0);
            }
        }
    }
    return sent;
}
