#include "rollback/duel.h"
#include "troupe/prefab.h"

static trp_error error;

static uint32_t true_inputs(void *user, uint64_t tick, trp_input inputs[TRP_MAX_PLAYERS]) {
    (void)user;
    inputs[0] = duel_input(0, tick);
    inputs[1] = duel_input(1, tick);
    return DUEL_PLAYERS;
}

TEST(a_history_goes_back_and_runs_again_with_corrected_input) {
    trp_world *world = duel_create();
    trp_history *history = trp_history_create(world, 8, &error);
    for (int tick = 1; tick <= 30; tick++) {
        assert_ok(trp_history_save(history, &error), &error);
        if (tick <= 24) {
            duel_tick(world);
        } else {
            trp_world_tick(world, NULL, 0);
        }
    }
    assert_int_not_equal(trp_world_hash(world), duel_hash_at(30));
    assert_false(trp_history_load(history, 20, &error));
    assert_contains(error.message, "tick 20 was not saved, or is more than 8 ticks back");
    assert_ok(trp_history_run_again(history, 24, true_inputs, NULL, &error), &error);
    assert_int_equal(trp_world_hash(world), duel_hash_at(30));
    assert_ok(trp_history_load(history, 27, &error), &error);
    assert_int_equal(trp_world_hash(world), duel_hash_at(27));
    assert_false(trp_history_run_again(history, 29, true_inputs, NULL, &error));
    assert_contains(error.message, "tick 29 lies ahead of the world, which is at tick 27");

    assert_ok(trp_history_save(history, &error), &error);
    assert_false(trp_history_load(history, 28, &error));
    trp_history_destroy(history);
    trp_world_destroy(world);
}

typedef struct side {
    trp_world *world;
    trp_netplay *netplay;
} side;

static side join(trp_world *world) {
    side joined = {world, trp_netplay_create(world, &(trp_netplay_options){DUEL_PLAYERS}, &error)};
    assert_ok(joined.netplay, &error);
    return joined;
}

static void leave(side left) {
    trp_netplay_destroy(left.netplay);
    trp_world_destroy(left.world);
}

static void give(side to, uint32_t player, uint64_t tick) {
    trp_input input = duel_input(player, tick);
    assert_ok(trp_netplay_receive(to.netplay, player, tick, &input, &error), &error);
}

// Each side has its own input at once. The other's comes late, out of order, twice or only when it is sent again.
static void play_over_a_bad_link(side sides[DUEL_PLAYERS], uint64_t last_tick, trp_random *link) {
    while (trp_netplay_confirmed_tick(sides[0].netplay) < last_tick ||
           trp_netplay_confirmed_tick(sides[1].netplay) < last_tick) {
        uint32_t me = trp_random_below(link, DUEL_PLAYERS);
        side other = sides[1 - me];
        uint64_t next = trp_tick_count(sides[me].world) + 1;
        if (next <= last_tick) {
            give(sides[me], me, next);
            assert_ok(trp_netplay_advance(sides[me].netplay, &error), &error);
        }
        assert_ok(trp_netplay_correct(sides[me].netplay, &error), &error);
        for (uint64_t tick = trp_netplay_received_until(other.netplay, me); tick <= next; tick++) {
            const trp_input *sent = trp_netplay_input(sides[me].netplay, me, tick);
            if (sent && trp_random_chance(link, 0.2f)) {
                assert_ok(trp_netplay_receive(other.netplay, me, tick, sent, &error), &error);
            }
        }
    }
}

TEST(two_peers_on_a_bad_link_end_as_if_nothing_had_been_late) {
    uint64_t expected = duel_hash_at(700);
    for (uint64_t seed = 0; seed < 10; seed++) {
        side sides[] = {join(duel_create()), join(duel_create())};
        trp_random link = trp_random_seeded(seed);
        play_over_a_bad_link(sides, 700, &link);
        for (int i = 0; i < DUEL_PLAYERS; i++) {
            assert_int_equal(trp_world_hash(sides[i].world), expected);
            leave(sides[i]);
        }
    }
}

TEST(a_guess_holds_on_but_never_repeats_a_command_and_stops_at_the_window) {
    uint64_t first_command = 1;
    while (duel_input(1, first_command).command_count == 0) {
        first_command++;
    }
    side me = join(duel_create());
    for (uint64_t tick = 1; tick <= first_command + 20; tick++) {
        give(me, 0, tick);
        give(me, 1, tick < first_command ? tick : first_command);
        assert_ok(trp_netplay_advance(me.netplay, &error), &error);
    }
    assert_false(trp_netplay_can_advance(me.netplay));
    assert_int_equal(trp_tick_count(me.world), first_command + 8);
    assert_int_equal(trp_netplay_confirmed_tick(me.netplay), first_command);
    assert_int_equal(trp_get(me.world, trp_find(me.world, "Right"), Runner)->drops, 1);
    assert_near(trp_axis(me.world, 1, "run"), duel_input(1, first_command).axes[0], 0);

    assert_false(trp_netplay_receive(me.netplay, 1, first_command + 1000, &(trp_input){0}, &error));
    assert_contains(error.message, "more than 256 ticks ahead");
    assert_false(trp_netplay_receive(me.netplay, 2, 1, &(trp_input){0}, &error));
    leave(me);
}

TEST(a_player_joins_late_from_a_save_of_the_confirmed_tick) {
    side host = join(duel_create());
    for (uint64_t tick = 1; tick <= 105; tick++) {
        give(host, 0, tick);
        give(host, 1, tick <= 100 ? tick : 100);
        assert_ok(trp_netplay_advance(host.netplay, &error), &error);
    }
    uint64_t guessed = trp_world_hash(host.world);
    uint64_t confirmed;
    trp_save save = {0};
    const trp_save_options options = {.game = "duel"};
    assert_ok(trp_netplay_confirmed_hash(host.netplay, &confirmed, &error), &error);
    assert_ok(trp_netplay_save_confirmed(host.netplay, &options, &save, &error), &error);
    assert_int_equal(confirmed, duel_hash_at(100));
    assert_int_equal(trp_world_hash(host.world), guessed);

    trp_world *late = duel_create();
    assert_int_equal(trp_world_fingerprint(late), trp_world_fingerprint(host.world));
    assert_ok(trp_save_restore(late, &options, save.bytes, save.size, &error), &error);
    side sides[] = {host, join(late)};
    play_over_a_bad_link(sides, 300, &(trp_random){1});
    for (int i = 0; i < DUEL_PLAYERS; i++) {
        assert_int_equal(trp_world_hash(sides[i].world), duel_hash_at(300));
        leave(sides[i]);
    }
    trp_save_free(&save);
}

static uint64_t fingerprint_with(const char *const prefabs[2], int32_t steps, const char *layer) {
    trp_world *world = duel_create();
    for (int i = 0; i < 2; i++) {
        trp_prefab *prefab = trp_prefab_create(world);
        trp_prefab_add(prefab, trp_prefab_add_object(prefab, TRP_NO_OBJECT, prefabs[i]), Runner)->steps = steps;
        assert_ok(trp_prefab_finish(prefab, prefabs[i], &trp_prefab_kind, &error).id, &error);
    }
    trp_layer_define(world, layer, NULL);
    uint64_t fingerprint = trp_world_fingerprint(world);
    trp_world_destroy(world);
    return fingerprint;
}

TEST(a_fingerprint_tells_different_assets_apart_but_not_their_order) {
    uint64_t usual = fingerprint_with((const char *[]){"a", "b"}, 1, "Track");
    assert_int_equal(fingerprint_with((const char *[]){"b", "a"}, 1, "Track"), usual);
    assert_int_not_equal(fingerprint_with((const char *[]){"a", "c"}, 1, "Track"), usual);
    assert_int_not_equal(fingerprint_with((const char *[]){"a", "b"}, 2, "Track"), usual);
    assert_int_not_equal(fingerprint_with((const char *[]){"a", "b"}, 1, "Field"), usual);
}

// The clock stands half a tick past the last, and the runner has gone a metre in each.
static void assert_drawn_halfway(const trp_world *world, const trp_clock *clock) {
    trp_object runner = trp_find(world, "Left");
    assert_near(trp_clock_pose(clock, runner).position.x, trp_position(world, runner).x - 0.5, 1e-3);
}

TEST(poses_are_still_blended_after_a_visit_to_the_confirmed_tick_and_after_a_correction) {
    trp_world *world = duel_create();
    trp_clock *clock = trp_clock_create(world, &error);
    side me = {world, trp_netplay_create(world, &(trp_netplay_options){DUEL_PLAYERS, .clock = clock}, &error)};
    for (uint64_t tick = 1; tick <= 3; tick++) {
        trp_netplay_receive(me.netplay, 0, tick, &(trp_input){.axes[0] = 1}, &error);
        trp_netplay_advance(me.netplay, &error);
    }
    trp_clock_advance(clock, 0.5 * trp_delta(world));
    uint64_t hash;
    assert_ok(trp_netplay_confirmed_hash(me.netplay, &hash, &error), &error);
    assert_drawn_halfway(world, clock);
    trp_save save = {0};
    assert_ok(trp_netplay_save_confirmed(me.netplay, &(trp_save_options){"duel"}, &save, &error), &error);
    assert_drawn_halfway(world, clock);
    give(me, 1, 1);
    assert_ok(trp_netplay_correct(me.netplay, &error), &error);
    assert_drawn_halfway(world, clock);
    trp_save_free(&save);
    trp_clock_destroy(clock);
    leave(me);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_history_goes_back_and_runs_again_with_corrected_input),
        cmocka_unit_test(two_peers_on_a_bad_link_end_as_if_nothing_had_been_late),
        cmocka_unit_test(a_guess_holds_on_but_never_repeats_a_command_and_stops_at_the_window),
        cmocka_unit_test(a_player_joins_late_from_a_save_of_the_confirmed_tick),
        cmocka_unit_test(a_fingerprint_tells_different_assets_apart_but_not_their_order),
        cmocka_unit_test(poses_are_still_blended_after_a_visit_to_the_confirmed_tick_and_after_a_correction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
