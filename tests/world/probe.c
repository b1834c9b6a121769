#include "world/probe.h"

#include <stdio.h>
#include <string.h>

void (*probe_hook)(const trp_self *self, const char *callback);

static void record(const trp_self *self, const char *callback, bool noted) {
    if (noted) {
        note("%s.%s", name_of(self), callback);
    }
    if (probe_hook) {
        probe_hook(self, callback);
    }
}

static void awake(const trp_self *self) {
    record(self, "awake", true);
}

static void enable(const trp_self *self) {
    record(self, "enable", true);
}

static void start(const trp_self *self) {
    record(self, "start", true);
}

static void update(const trp_self *self) {
    record(self, "update", ((const Probe *)self->data)->notes_updates);
}

static void late_update(const trp_self *self) {
    record(self, "late", ((const Probe *)self->data)->notes_updates);
}

static void disable(const trp_self *self) {
    record(self, "disable", true);
}

static void destroy(const trp_self *self, trp_ending reason) {
    static const char *const ENTRIES[] = {"destroy", "unload", "close"};
    record(self, ENTRIES[reason], true);
}

TRP_COMPONENT(Probe,
    .defaults = &(const Probe){.value = 1},
    .fields = TRP_FIELDS(TRP_FIELD(Probe, value), TRP_FIELD(Probe, link), TRP_FIELD(Probe, notes_updates)),
    .awake = awake, .enable = enable, .start = start, .update = update, .late_update = late_update,
    .disable = disable, .destroy = destroy);

trp_object make_probe(const char *name, trp_object parent) {
    trp_object object = trp_create(world, name, parent);
    assert_non_null(trp_add(world, object, Probe));
    journal_take();
    return object;
}

trp_asset make_pair_prefab(void) {
    trp_prefab *prefab = trp_prefab_create(world);
    trp_object a = trp_prefab_add_object(prefab, TRP_NO_OBJECT, "a");
    trp_object b = trp_prefab_add_object(prefab, a, "b");
    trp_prefab_add(prefab, a, Probe)->link = b;
    trp_prefab_add(prefab, b, Probe)->link = a;
    trp_prefab_edit(prefab, b)->pose.position = TRP_FORWARD;
    trp_error error;
    trp_asset pair = trp_prefab_finish(prefab, "pair", &trp_prefab_kind, &error);
    assert_ok(pair.id, &error);
    return pair;
}

bool is_entry(const trp_self *self, const char *callback, const char *entry) {
    char text[128];
    snprintf(text, sizeof text, "%s.%s", name_of(self), callback);
    return strcmp(text, entry) == 0;
}

int probe_close(void **state) {
    probe_hook = NULL;
    return stage_close(state);
}
