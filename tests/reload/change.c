#include "change.h"

void change(sandbox *box, const char *name, const char *text) {
    sandbox_write(box, name, text);
    assert_ok(trp_reload(box->world, &name, 1, &box->error), &box->error);
    assert_string_equal(box->reports, "");
}

const char *spoil(sandbox *box, const char *name, const char *text) {
    uint64_t hash = trp_world_hash(box->world);
    uint64_t fingerprint = trp_world_fingerprint(box->world);
    trp_snapshot before = {0};
    assert_true(trp_world_snapshot(box->world, &before, NULL));
    sandbox_write(box, name, text);
    assert_false(trp_reload(box->world, &name, 1, &box->error));
    assert_true(hash == trp_world_hash(box->world) && fingerprint == trp_world_fingerprint(box->world));
    assert_true(trp_world_restore(box->world, &before, NULL));
    trp_snapshot_free(&before);
    return box->error.message;
}

void run_for(sandbox *box, float seconds) {
    for (int left = trp_round_to_int(seconds * (float)trp_tick_rate(box->world)); left > 0; left--) {
        trp_world_tick(box->world, NULL, 0);
    }
}
