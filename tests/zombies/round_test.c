// Waves, pickups, the score, and the stage that they happen on.
#include "zombies/yard.h"

#include "zombies/gate.h"
#include "zombies/gun.h"
#include "zombies/pickups.h"
#include "zombies/score.h"
#include "zombies/waves.h"
#include "zombies/zombie.h"

TEST(waves_grow_by_one_and_a_half_and_start_when_no_zombie_is_alive) {
    const uint32_t sizes[] = {2, 3, 4, 6, 8, 9, 10, 12, 14, 15};
    uint32_t kinds_seen = 0;
    yard_open(NULL, 1, 1);
    for (int32_t wave = 1; wave <= 10; wave++) {
        run(2);
        assert_int_equal(figures().wave, wave);
        assert_int_equal(figures().zombies, sizes[wave - 1]);
        TRP_EACH (query, world, trp_agent) {
            run(figures().zombies == 1 ? 5 : 0);
            assert_int_equal(figures().wave, wave);
            kinds_seen |= (uint32_t)((const trp_agent *)query.data[0])->speed;
            slay(query.object);
        }
    }
    assert_int_equal(kinds_seen, 1 | 2 | 4);
    assert_int_equal(figures().kills, 83);
    assert_int_equal(figures().score, 8300);
}

TEST(pickups_come_every_2_to_7_seconds_near_the_player_and_last_5) {
    trp_set_enabled(world, trp_find_with(world, Supplies), Supplies, true);
    trp_set_enabled(world, the_player(), trp_collider, false);
    trp_get(world, the_player(), trp_body)->gravity = 0;
    uint64_t last = trp_tick_count(world) + 1;
    uint64_t shortest = UINT64_MAX;
    uint64_t longest = 0;
    trp_object newest = TRP_NO_OBJECT;
    for (int tick = 0; tick < 30000; tick++) {
        run(1);
        uint64_t now = trp_tick_count(world);
        assert_int_equal(trp_alive(world, newest), newest.index && now < last + 300);
        TRP_EACH (query, world, Pickup) {
            if (trp_lifetime_left(world, query.object) == 5) {
                trp_navpoint ground;
                trp_vec3 place = trp_position(world, query.object);
                assert_true(trp_navmesh_nearest(trp_world_navmesh(world), place, 0.01f, &ground));
                assert_true(trp_vec3_distance(place, trp_position(world, the_player())) <= 5.01f);
                shortest = now - last < shortest ? now - last : shortest;
                longest = now - last > longest ? now - last : longest;
                newest = query.object;
                last = now;
            }
        }
    }
    assert_in_range(shortest, 119, 140);
    assert_in_range(longest, 400, 421);
}

TEST(pickups_give_30_rounds_30_health_or_200_points) {
    trp_damage(world, the_player(), &(trp_hit){.amount = 50});
    trp_spawn_options underfoot = {trp_position(world, the_player())};
    const char *const kinds[] = {"ammo", "health", "coin"};
    for (int i = 0; i < 3; i++) {
        trp_object pickup = trp_factory_make(world, trp_asset_named("pickups.factory.yaml"), kinds[i], &underfoot);
        run(2);
        assert_false(trp_alive(world, pickup));
        assert_int_equal(trp_get(world, the_player(), Gun)->reserve, 130);
        assert_near(health_of(the_player()), i >= 1 ? 80 : 50, 0);
        assert_int_equal(figures().score, i == 2 ? 200 : 0);
    }
}

TEST(the_players_death_ends_the_round_and_a_restart_keeps_the_totals) {
    yard_open(NULL, 1, 1);
    for (int wave = 1; wave <= 2; wave++) {
        run(2);
        TRP_EACH (query, world, trp_agent) {
            slay(query.object);
        }
    }
    slay(the_player());
    run(60);
    assert_true(trp_singleton(world, Score)->game_over);
    assert_int_equal(figures().wave, 2);

    tap("restart");
    run(1);
    assert_false(trp_singleton(world, Score)->game_over);
    assert_int_equal(trp_singleton(world, Score)->points, 0);
    assert_int_equal(trp_singleton(world, Waves)->wave, 1);
    Figures after = figures();
    assert_true(after.wave == 2 && after.kills == 5 && after.score == 500 && after.zombies == 2 && after.health == 100);
}

static float path_length(trp_vec3 from, trp_vec3 to) {
    trp_navquery *query = trp_navquery_create(trp_world_navmesh(world), NULL);
    trp_path path;
    assert_true(trp_navquery_path(query, from, to, NULL, &path));
    assert_int_equal(path.status, TRP_PATH_COMPLETE);
    trp_navquery_destroy(query);
    return path.length;
}

TEST(the_stage_has_15_blocks_and_a_gate_that_carves_while_it_is_shut) {
    uint32_t blocks = 0;
    trp_object grid = trp_find(world, "Blocks");
    for (trp_object block = trp_first_child(world, grid); block.index; block = trp_next_sibling(world, block)) {
        blocks++;
    }
    assert_int_equal(blocks, 15);

    trp_vec3 gate = trp_position(world, trp_find_with(world, Gate));
    trp_vec3 inside = trp_vec3_along(gate, TRP_FORWARD, -2);
    trp_vec3 outside = trp_vec3_along(gate, TRP_FORWARD, 2);
    for (int round = 0; round < 2; round++) {
        assert_true(path_length(inside, outside) > 20);
        run(600);
        assert_near(path_length(inside, outside), 4, 0.01);
        run(516);
    }
}

TEST(zombies_jump_down_from_the_ledge_and_take_the_ramp_up) {
    const trp_vec3 below = {-16, 0, -9};
    const trp_vec3 above = {-16, 2.1f, -17};
    assert_true(path_length(above, below) < 10 && path_length(below, above) > 25);
    trp_set_position(world, the_player(), below);
    trp_object zombie = add_zombie("runner", trp_vec3_sub(above, below));
    run(240);
    assert_true(figures().bites > 0);

    trp_set_position(world, the_player(), above);
    run(660);
    assert_near(trp_position(world, zombie).y, 2.1, 0.25);
    assert_true(trp_vec3_distance(trp_position(world, zombie), above) < 1.5f);
}

TEST(the_horde_keeps_its_size_and_hunts_a_player_who_runs_about_and_cannot_die) {
    yard_open(&(Options){.horde = 300}, 1, 1);
    float run_metres = 0;
    for (int second = 0; second < 20; second++) {
        trp_vec3 before = trp_position(world, the_player());
        run_bot(60);
        run_metres += trp_vec3_distance(before, trp_position(world, the_player()));
        assert_int_equal(figures().zombies, 300);
    }
    assert_true(run_metres > 50 && figures().kills > 0 && figures().bites > 0 && figures().health == 100);
    uint32_t hunting = 0;
    TRP_EACH (query, world, Zombie, trp_agent) {
        hunting += trp_same(((const Zombie *)query.data[0])->target, the_player());
    }
    assert_true(hunting >= 295);
    assert_near(trp_world_pose(world, trp_find(world, "Ground")).scale.x, trp_sqrt(300 / 0.1f), 0.01);
}

TEST(restoring_a_snapshot_and_running_on_gives_the_same_hash) {
    yard_open(NULL, 1, 2);
    trp_snapshot snapshot = {0};
    for (int round = 0; round < 3; round++) {
        run_bot(437);
        assert_true(trp_world_snapshot(world, &snapshot, NULL));
        run_bot(600);
        uint64_t hash = trp_world_hash(world);
        assert_true(trp_world_restore(world, &snapshot, NULL));
        run_bot(600);
        assert_int_equal(trp_world_hash(world), hash);
    }
    trp_snapshot_free(&snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(waves_grow_by_one_and_a_half_and_start_when_no_zombie_is_alive),
        quiet_test(pickups_come_every_2_to_7_seconds_near_the_player_and_last_5),
        quiet_test(pickups_give_30_rounds_30_health_or_200_points),
        yard_test(the_players_death_ends_the_round_and_a_restart_keeps_the_totals),
        quiet_test(the_stage_has_15_blocks_and_a_gate_that_carves_while_it_is_shut),
        quiet_test(zombies_jump_down_from_the_ledge_and_take_the_ramp_up),
        yard_test(the_horde_keeps_its_size_and_hunts_a_player_who_runs_about_and_cannot_die),
        yard_test(restoring_a_snapshot_and_running_on_gives_the_same_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
