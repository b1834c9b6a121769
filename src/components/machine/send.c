// Sends events to objects' machines. An object that has just one gets them by a quick way, and calls.c has the other.
#include "chart/run/bundle.h"
#include "chart/run/hop.h"
#include "components/machine/charts.h"

enum { MEMOS = 64 };

// A bundle of messages that is being sent. Those for one chart's machines may hop, and have a component here.
typedef struct mailing {
    trp_machines *machines;
    const trp_machine *components[TRPI_BUNDLE_MESSAGES];
    trp_name names[TRPI_BUNDLE_MESSAGES];
    uint32_t matches[TRPI_BUNDLE_MESSAGES];
    trpi_bundle bundle;
    struct memo {
        const char *text;
        trp_event_key key;
    } memos[MEMOS]; // By the text's address, so that each is read only once.
} mailing;

TRPI_INLINE trp_event_key key_for(mailing *mail, const char *text) {
    struct memo *memo = &mail->memos[(uintptr_t)text % MEMOS];
    if (TRPI_RARELY(memo->text != text)) {
        *memo = (struct memo){text, trpi_recall_event(mail->machines, text)};
    }
    return memo->key;
}

static bool wants_telling(const void *component) {
    const trp_machine *machine = component;
    return machine->log || machine->announce;
}

// Most often it is the chart of the last send. The processor guesses so, and runs on while the component is fetched.
TRPI_INLINE trp_machines *set_for(const trp_world *world, trpi_chart_list *charts, const trp_machine *component) {
    if (TRPI_RARELY(charts->latest.id.id != component->running_chart.id)) {
        const trpi_chart_asset *asset = trp_asset_data(world, component->running_chart, &trp_chart_kind);
        charts->latest = (struct trpi_latest_chart){component->running_chart, asset ? asset->machines : NULL};
    }
    return charts->latest.machines;
}

// The object may be stale, in which case the seat will not be its own.
TRPI_INLINE bool try_hop(trp_machines *machines, const trp_machine *component, trp_object object, trp_event_key event,
                         trp_time now, const void *data, size_t size) {
    trpi_hop hop;
    if (!trpi_find_hop(machines, component->running, event.match, &hop) ||
        TRPI_RARELY(memcmp(&hop.seat->owner, &object, sizeof object) != 0)) {
        return false;
    }
    void *owner = hop.answer->finder ? trp_finder_peek(hop.answer->finder, object) : NULL;
    if (TRPI_RARELY(hop.answer->finder && !owner)) {
        return false;
    }
    machines->step.owner = owner;
    machines->owner_type = hop.answer->owner;
    machines->step.object = object;
    machines->time = now;
    trpi_set_event(machines, event.name, data, size);
    trpi_take_hop(machines, &hop, component->running, wants_telling, component);
    return true;
}

TRPI_INLINE const trp_machine *first_machine_of(const trpi_chart_list *charts, trp_object object) {
    return charts && charts->first ? trp_finder_peek(&charts->components, object) : NULL;
}

bool trp_send(trp_world *world, trp_object object, const char *event, const void *data) {
    trpi_chart_list *charts = trp_system_data(world, &trpi_machine_system);
    const trp_machine *component = data ? NULL : first_machine_of(charts, object);
    trp_machines *machines = component && !component->accompanied ? set_for(world, charts, component) : NULL;
    if (!machines) {
        return trpi_send_to_each(world, object, event, data);
    }
    trp_event_key key = trpi_recall_event(machines, event);
    if (try_hop(machines, component, object, key, trp_now(world), NULL, 0)) {
        return true;
    }
    return trpi_machine_is_on(machines, component->running, object)
               ? trpi_send_to_engine(machines, component->running, key, NULL, 0)
               : trpi_send_to_each(world, object, event, NULL);
}

void trpi_machine_hear(const trp_self *self, const trp_event *event) {
    trp_machine_id id;
    trp_machines *machines = event->type == &trp_state_changed ? NULL : trp_machines_of(self, &id);
    if (!machines) {
        return;
    }
    trp_event_key key = trpi_recall_event(machines, event->type->name);
    size_t size = event->type->data ? event->type->data->size : 0;
    if (trpi_hears(machines->chart, key) &&
        !try_hop(machines, self->data, self->object, key, trp_now(self->world), event->data, size)) {
        trpi_send_to_engine(machines, id, key, event->data, size);
    }
}

// Each read on the way to a machine needs the one before. So this pass asks for the components, and the next for what
// they lead to.
static void sort_messages(const trpi_chart_list *charts, const trp_object_message *messages, uint32_t count,
                          mailing *mail) {
    TRPI_FINDER_COPY(finder, &charts->components);
    trpi_bundle_begin(&mail->bundle);
    for (uint32_t i = 0; i < count; i++) {
        trp_event_key key = key_for(mail, messages[i].event);
        if (!trpi_bundle_add(&mail->bundle, messages[i].object.index, key.match)) {
            return;
        }
        const trp_machine *component = trp_finder_peek(&finder, messages[i].object);
        __builtin_prefetch(component ? &component->running_chart : NULL);
        mail->components[i] = component;
        mail->names[i] = key.name;
        mail->matches[i] = key.match;
    }
}

static void fetch_machines(const trp_object_message *messages, trp_asset chart, mailing *mail) {
    const trp_machines *machines = mail->machines;
    for (uint32_t i = 0; i < mail->bundle.count; i++) {
        const trp_machine *component = mail->components[i];
        if (TRPI_RARELY(!component || component->running_chart.id != chart.id)) {
            mail->components[i] = NULL;
            continue;
        }
        trpi_fetch_machine(machines, component->running.index);
        const trp_finder *owners = machines->chart->events[mail->matches[i]].answers->finder;
        __builtin_prefetch(owners ? trp_finder_peek(owners, messages[i].object) : NULL);
    }
}

static bool send_bundle(trp_world *world, const trp_object_message *messages, mailing *mail) {
    trp_time now = trp_now(world);
    bool sent = true;
    for (uint32_t group = 0; group < TRPI_BUNDLE_GROUPS; group++) {
        const uint8_t *places = mail->bundle.groups[group];
        for (const uint8_t *end = places + mail->bundle.group_sizes[group]; places < end; places++) {
            trp_object object = messages[*places].object;
            const trp_machine *component = mail->components[*places];
            trp_event_key key = {mail->names[*places], mail->matches[*places]};
            trpi_bundle_release(&mail->bundle, object.index);
            if (TRPI_RARELY(!component || component->accompanied ||
                            !try_hop(mail->machines, component, object, key, now, NULL, 0))) {
                sent &= trp_send(world, object, messages[*places].event, NULL);
            }
        }
    }
    return sent;
}

bool trp_send_all(trp_world *world, const trp_object_message *messages, uint32_t count) {
    trpi_chart_list *charts = trp_system_data(world, &trpi_machine_system);
    mailing mail;
    mail.machines = NULL;
    trpi_bundle_prepare(&mail.bundle);
    bool sent = true;
    for (uint32_t done; count > 0; messages += done, count -= done) {
        const trp_machine *first = first_machine_of(charts, messages->object);
        trp_machines *machines = first ? set_for(world, charts, first) : NULL;
        if (!machines) {
            sent &= trp_send(world, messages->object, messages->event, NULL);
            done = 1;
            continue;
        }
        if (machines != mail.machines) {
            mail.machines = machines;
            memset(mail.memos, 0, sizeof mail.memos);
        }
        sort_messages(charts, messages, count, &mail);
        fetch_machines(messages, first->running_chart, &mail);
        sent &= send_bundle(world, messages, &mail);
        done = mail.bundle.count;
    }
    return sent;
}
