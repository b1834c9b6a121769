// A component that writes each of its callbacks in the journal, as "name.callback".
#ifndef TESTS_WORLD_PROBE_H
#define TESTS_WORLD_PROBE_H

#include "support/stage.h"
#include "troupe/prefab.h"

typedef struct Probe {
    int32_t value;
    trp_object link;
    bool notes_updates;
} Probe;
TRP_DECLARE_COMPONENT(Probe);

// Called after each entry, so that a test can act from inside a callback. It is cleared when the world closes.
extern void (*probe_hook)(const trp_self *self, const char *callback);

// Makes an object with a Probe, and forgets what that put in the journal.
trp_object make_probe(const char *name, trp_object parent);

// A prefab named "pair": a root "a" with a child "b", each with a Probe that links to the other.
trp_asset make_pair_prefab(void);

// Whether a hook was called for this entry.
bool is_entry(const trp_self *self, const char *callback, const char *entry);

#define probe_test(name) cmocka_unit_test_setup_teardown(name, stage_open, probe_close)
int probe_close(void **state);

#endif
