#include "support/test.h"
#include "towers/link.h"

#include <stdlib.h>

static trp_error error;

static trp_input building(Cell cell) {
    trp_input input = {0};
    assert_ok(trp_input_add_command(&input, &build_tower, &cell, &error), &error);
    return input;
}

static uint32_t count_towers(const trp_world *world) {
    uint32_t count = 0;
    TRP_EACH (towers, world, Tower) {
        count++;
    }
    return count;
}

static trp_path route(const trp_world *world) {
    trp_navquery *query = trp_navquery_create(trp_world_navmesh(world), NULL);
    trp_path path;
    assert_true(trp_navquery_path(query, cell_center(GATE), cell_center(KEEP), NULL, &path));
    trp_navquery_destroy(query);
    return path;
}

TEST(towers_carve_the_navmesh_but_never_block_the_route) {
    trp_world *world = match_create(&error);
    float straight = route(world).length;
    for (int32_t row = 1; row < ROWS - 1; row++) {
        trp_input inputs[PLAYERS] = {0};
        inputs[row % PLAYERS] = building((Cell){5, row});
        trp_world_tick(world, inputs, PLAYERS);
    }
    assert_true(route(world).length > straight + 3);

    // The last two gaps, in one tick.
    trp_world_tick(world, (const trp_input[]){building((Cell){5, 0}), building((Cell){5, ROWS - 1})}, PLAYERS);
    assert_int_equal(count_towers(world), ROWS - 1);
    assert_int_equal(route(world).status, TRP_PATH_COMPLETE);

    const Cell forbidden[] = {GATE, KEEP, {5, 3}, {-1, 0}, {INT32_MAX, INT32_MIN}};
    for (size_t i = 0; i < TRP_COUNT(forbidden); i++) {
        trp_world_tick(world, (const trp_input[]){building(forbidden[i])}, 1);
    }
    assert_int_equal(trp_singleton(world, Match)->refusals, 1 + TRP_COUNT(forbidden));
    assert_int_equal(trp_world_counters(world).reports, 0);
    trp_world_destroy(world);
}

TEST(an_undefended_keep_falls) {
    trp_world *world = match_create(&error);
    while (!match_over(world) && trp_tick_count(world) < 3000) {
        trp_world_tick(world, NULL, 0);
    }
    assert_int_equal(trp_singleton(world, Match)->lives, 0);
    trp_world_destroy(world);
}

TEST(both_worlds_end_with_one_hash_over_a_link_that_delays_reorders_and_loses) {
    enum { LAST_TICK = 2400 };
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Link *link = calloc(1, sizeof *link);
        *link = (Link){.shortest_delay = 1, .longest_delay = 6 * seed, .loss = 0.3f, .chance = trp_random_seeded(seed)};
        assert_ok(link_open(link, &error), &error);
        trp_random hands = trp_random_seeded(100 + seed);
        uint32_t frames_apart = 0;
        while (trp_netplay_confirmed_tick(link->peers[0].netplay) < LAST_TICK ||
               trp_netplay_confirmed_tick(link->peers[1].netplay) < LAST_TICK) {
            Cell cell = {trp_random_int(&hands, 0, COLUMNS - 1)};
            cell.row = trp_random_int(&hands, 2, ROWS - 3);
            if (trp_random_chance(&hands, 0.02f)) {
                link->peers[trp_random_below(&hands, PLAYERS)].pending = building(cell);
            }
            assert_ok(link_frame(link, LAST_TICK, &error), &error);
            frames_apart += count_towers(link->peers[0].world) != count_towers(link->peers[1].world);
        }
        assert_true(frames_apart > 10 && count_towers(link->peers[0].world) > 10);
        assert_int_equal(trp_world_hash(link->peers[0].world), trp_world_hash(link->peers[1].world));
        assert_int_equal(trp_world_counters(link->peers[0].world).reports, 0);
        link_close(link);
        free(link);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(towers_carve_the_navmesh_but_never_block_the_route),
        cmocka_unit_test(an_undefended_keep_falls),
        cmocka_unit_test(both_worlds_end_with_one_hash_over_a_link_that_delays_reorders_and_loses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
