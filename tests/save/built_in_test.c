// A game made of troupe's own components goes on from a save, in a world that has only been set up.
#include "files/sandbox.h"

static const trp_save_options GAME = {"yard"};

static void write_the_game(const sandbox *box) {
    sandbox_write(
        box, "dog.chart.yaml",
        "variables: {naps: 0}\n"
        "states:\n"
        "  Run: {after: {0.3s..0.9s: Nap}, on: {trigger_enter: Sniff}}\n"
        "  Sniff: {when: {Health.max < 90: Run}, update: Health.max -= 1}\n"
        "  Nap: {enter: [Agent.stopped = true, naps += 1], exit: Agent.stopped = false, after: {0.2s: Run}}\n");
    sandbox_write(box, "dog.animator.yaml",
                  "clips: {Pant: {seconds: 0.4, tracks: [{object: ., scale: {0: 1, 0.4: 1.5}}]}}\n"
                  "chart: {states: {Calm: {after: {0.1s..0.5s: Pant}}, Pant: {on: {finished: Calm}}}}\n");
    sandbox_write(box, "dog.prefab.yaml",
                  "components:\n"
                  "  Agent: {speed: 6, radius: 0.3}\n"
                  "  Collider: {shape: sphere, radius: 0.6, trigger: true}\n"
                  "  Lifetime: {seconds: 3}\n"
                  "  Machine: {chart: dog.chart.yaml}\n"
                  "  Animator: {animation: dog.animator.yaml}\n"
                  "  Health:\n"
                  "  Visual:\n");
    sandbox_write(
        box, "yard.scene.yaml",
        "objects:\n"
        "  - position: [0, -0.5, 0]\n"
        "    components: {Collider: {size: [16, 1, 16], scenery: true}}\n"
        "  - position: [0, 1, 0]\n"
        "    components: {Collider: {size: [10, 2, 1], scenery: true}, Link: {from: [-3, -1, -2], to: [-3, -1, 2]}}\n"
        "  - {name: Gate, position: [6, 1, 0], components: {Obstacle: {size: [4, 2, 1]}}}\n"
        "  - {name: Ball, position: [0, 1, 5], components: {Collider: {shape: sphere}, Body: {velocity: [3, 4, 0]}}}\n"
        "  - position: [0, 0, -5]\n"
        "    components:\n"
        "      Spawner: {prefab: dog.prefab.yaml, count: 2, interval: 0.2, size: [9, 0, 2], target: Ball}\n");
}

static void set_up_the_game(sandbox *box) {
    sandbox_renew(box);
    assert_true(trp_scene_load(box->world, sandbox_load(box, "yard.scene.yaml", NULL)));
    assert_ok(trp_navigation_bake(box->world, NULL, &box->error), &box->error);
}

static void play(const sandbox *box, int ticks) {
    enum { GATE_TICKS = 50 };
    for (int i = 0; i < ticks; i++) {
        trp_set_active(box->world, trp_find(box->world, "Gate"), trp_tick_count(box->world) / GATE_TICKS % 2);
        trp_world_tick(box->world, NULL, 0);
    }
}

SANDBOX_TEST(machines_agents_obstacles_links_and_bodies_carry_on) {
    enum { SAVES = 24, TICKS_APART = 13, STEPS_AFTER = 8 };
    uint64_t hashes[SAVES + STEPS_AFTER];
    trp_save saves[SAVES] = {0};
    write_the_game(box);
    set_up_the_game(box);
    for (int i = 0; i < SAVES + STEPS_AFTER; i++) {
        hashes[i] = trp_world_hash(box->world);
        assert_ok(i >= SAVES || trp_save_take(box->world, &GAME, &saves[i], &box->error), &box->error);
        play(box, TICKS_APART);
    }
    assert_true(trp_world_counters(box->world).objects > 30);

    // By turns into a fresh world, and over the game that has been running.
    for (int i = 0; i < SAVES; i++) {
        if (i % 2) {
            set_up_the_game(box);
        }
        assert_ok(trp_save_restore(box->world, &GAME, saves[i].bytes, saves[i].size, &box->error), &box->error);
        trp_save_free(&saves[i]);
        assert_true(trp_world_hash(box->world) == hashes[i]);
        play(box, STEPS_AFTER * TICKS_APART);
        assert_true(trp_world_hash(box->world) == hashes[i + STEPS_AFTER]);
        assert_string_equal(box->reports, "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_SANDBOX(machines_agents_obstacles_links_and_bodies_carry_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
