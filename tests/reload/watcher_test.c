// Saving files under a game that keeps running.
#include "change.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define MONSTER trp_get(box->world, orc, Monster)

// Runs the game until the watcher reloads or reports something. Returns whether it reloaded.
static bool play_until_news(sandbox *box, trp_watcher *watcher) {
    enum { MOST_FRAMES = 10000, FRAME_NANOSECONDS = 2000000 };
    box->reports[0] = '\0';
    for (int frame = 0; frame < MOST_FRAMES; frame++) {
        trp_world_tick(box->world, NULL, 0);
        bool reloaded = trp_watcher_poll(watcher);
        if (reloaded || box->reports[0]) {
            return reloaded;
        }
        nanosleep(&(struct timespec){.tv_nsec = FRAME_NANOSECONDS}, NULL);
    }
    fail_msg("the watcher noticed nothing");
    return false;
}

static float growth_in_a_second(sandbox *box, trp_object orc) {
    float before = MONSTER->damage;
    run_for(box, 1);
    return MONSTER->damage - before;
}

SANDBOX_TEST(saved_files_take_effect_and_broken_ones_leave_the_game_running) {
    sandbox_write(box, "orc.chart.yaml", "states: {Grow: {update: Monster.damage += Monster.speed}}");
    trp_object orc =
        sandbox_spawn(box, "orc.prefab.yaml", "components: {Monster: {}, Machine: {chart: orc.chart.yaml}}");
    trp_watcher *watcher = trp_watcher_create(box->world, NULL);
    assert_near(growth_in_a_second(box, orc), 60, 0);

    sandbox_write(box, "orc.prefab.yaml", "components: {Monster: {speed: 2}, Machine: {chart: orc.chart.yaml}}");
    assert_true(play_until_news(box, watcher));
    assert_near(growth_in_a_second(box, orc), 120, 0);
    sandbox_write(box, "orc.chart.yaml", "states: {Grow: {update: Monster.damage += 3 * Monster.speed}}");
    assert_true(play_until_news(box, watcher));
    assert_near(growth_in_a_second(box, orc), 360, 0);

    sandbox_write(box, "orc.chart.yaml", "states: {Grow: {update: Monster.dmg += 1}}");
    assert_false(play_until_news(box, watcher));
    assert_contains(box->reports, "orc.chart.yaml:1:");
    sandbox_write(box, "orc.prefab.yaml", "");
    assert_false(play_until_news(box, watcher));
    assert_contains(box->reports, "the file is empty");
    assert_near(growth_in_a_second(box, orc), 360, 0);

    sandbox_write(box, "orc.prefab.yaml", "components: {Monster: {speed: 10}, Machine: {chart: orc.chart.yaml}}");
    assert_true(play_until_news(box, watcher));
    assert_near(growth_in_a_second(box, orc), 1800, 0);
    trp_watcher_destroy(watcher);
}

SANDBOX_TEST(a_change_that_waits_for_another_file_takes_effect_once_that_is_mended) {
    trp_object orc = sandbox_spawn(box, "orc.prefab.yaml", "components: {Monster: {}}");
    trp_watcher *watcher = trp_watcher_create(box->world, NULL);
    sandbox_write(box, "orc.prefab.yaml", "{components: {Monster: {}}, children: [{prefab: hat.prefab.yaml}]}");
    assert_false(play_until_news(box, watcher));
    assert_contains(box->reports, "hat.prefab.yaml");
    sandbox_write(box, "hat.prefab.yaml", "name: Hat");
    assert_true(play_until_news(box, watcher));
    assert_true(trp_alive(box->world, trp_find_child(box->world, orc, "Hat")));
    trp_watcher_destroy(watcher);
}

SANDBOX_TEST(one_broken_file_among_many_holds_up_no_other) {
    enum { FILES = 9, BROKEN = 6 };
    char names[FILES][32];
    trp_object orcs[FILES];
    for (int i = 0; i < FILES; i++) {
        snprintf(names[i], sizeof names[i], "%d.prefab.yaml", i);
        orcs[i] = sandbox_spawn(box, names[i], "components: {Monster}");
    }
    trp_watcher *watcher = trp_watcher_create(box->world, NULL);
    for (int i = 0; i < FILES; i++) {
        sandbox_write(box, names[i], i == BROKEN ? "components: {Monstr}" : "components: {Monster: {speed: 2}}");
    }
    assert_true(play_until_news(box, watcher));
    assert_contains(box->reports, "6.prefab.yaml:1:14: ");
    for (int i = 0; i < FILES; i++) {
        assert_near(trp_get(box->world, orcs[i], Monster)->speed, i == BROKEN ? 1 : 2, 0);
    }
    trp_watcher_destroy(watcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(saved_files_take_effect_and_broken_ones_leave_the_game_running),
        IN_SANDBOX(a_change_that_waits_for_another_file_takes_effect_once_that_is_mended),
        IN_SANDBOX(one_broken_file_among_many_holds_up_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
