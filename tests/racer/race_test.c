// The cars and their Spawner, the road, and every transition of charts/race.chart.yaml.
#include "racer/highway.h"

#include "racer/car.h"

#include <stdio.h>

enum { CARS = 100, LONGEST_RACE = 4500 };

TEST(an_empty_object_makes_car0_to_car99_as_its_children_spread_out) {
    trp_object pack = trp_find(world, "Pack");
    assert_int_equal(trp_components_of(world, pack, NULL, 0), 1);
    run(1);
    int count = 0;
    for (trp_object car = trp_first_child(world, pack); car.index; car = trp_next_sibling(world, car)) {
        char name[16];
        snprintf(name, sizeof name, "Car%d", count++);
        assert_string_equal(trp_object_name(world, car), name);
        assert_int_equal(trp_object_prefab(world, car).id, trp_asset_named("prefabs/car.prefab.yaml").id);
        for (trp_object other = trp_next_sibling(world, car); other.index; other = trp_next_sibling(world, other)) {
            assert_true(trp_vec3_distance(trp_position(world, car), trp_position(world, other)) > 1.3f);
        }
    }
    assert_true(count == CARS && figures().cars == CARS);
}

// Only a car's `start` tells its Agent what to follow.
TEST(each_car_has_its_target_before_its_start) {
    run(1);
    TRP_EACH (query, world, Car, trp_agent) {
        assert_true(trp_same(((const trp_agent *)query.data[1])->target, the_bike()));
    }
}

TEST(moving_the_spawner_moves_all_the_cars) {
    run(30);
    trp_vec3 before[CARS];
    int count = 0;
    TRP_EACH (query, world, Car) {
        before[count++] = trp_position(world, query.object);
    }
    trp_translate(world, trp_find(world, "Pack"), (trp_vec3){0.2f, 0, 12}, TRP_WORLD_AXES);
    run(30);
    count = 0;
    TRP_EACH (query, world, Car) {
        assert_vec3_near(trp_vec3_sub(trp_position(world, query.object), before[count++]), 0.2f, 0, 12, 0.05);
    }
    assert_int_equal(count, CARS);
}

TEST(the_cars_wait_until_the_bike_sets_off) {
    run(1);
    trp_object car = car_nearest(world, the_bike());
    float line = trp_position(world, car).z;
    run(300);
    assert_in(the_rules(), "Waiting");
    assert_near(trp_position(world, car).z, line, 0.01);
    ride(60, "go");
    assert_in(the_rules(), "Chase");
    assert_true(trp_position(world, car).z < line - 2);
}

TEST(a_rider_who_never_uses_the_turbo_is_caught_and_can_try_again) {
    trp_destroy(world, trp_find(world, "Barriers"));
    ride(300, "go");
    assert_in(the_rules(), "Chase");
    ride(1200, "go");
    assert_in(the_rules(), "Caught");
    assert_vec3_near(ride(10, "go", "turbo"), 0, 0, 0, 0);
    assert_false(figures().finished);
    ride(2, "restart");
    assert_in(the_rules(), "Waiting");
    assert_true(figures().cars == CARS && trp_position(world, the_bike()).z == 0);
}

TEST(a_rider_has_over_a_second_to_fire_the_turbo_once_it_has_cooled) {
    trp_destroy(world, trp_find(world, "Barriers"));
    ride(90, "go");
    for (int cycle = 0; cycle < 3; cycle++) {
        ride(900, "turbo");
        ride(90, NULL);
    }
    assert_in(the_rules(), "Chase");
}

TEST(the_finish_ends_the_race_and_finished_outlasts_a_restart) {
    for (int ticks = 0; !trp_in_state(world, the_rules(), "Over"); ticks++) {
        assert_true(ticks < LONGEST_RACE);
        run_bot(1);
    }
    assert_in(the_rules(), "Finished");
    assert_near(trp_position(world, the_bike()).z, -500.2, 0.2);
    assert_near(trp_singleton(world, Tally)->best_seconds, 60, 0.2);
    int32_t turbos = figures().turbos;
    ride(2, "restart");
    assert_in(the_rules(), "Waiting");
    assert_true(figures().finished && figures().turbos == turbos && turbos >= 4);
}

static trp_object put_ahead(const char *prefab) {
    trp_vec3 ahead = trp_vec3_along(trp_position(world, the_bike()), trp_forward(world, the_bike()), 2);
    return trp_spawn(world, trp_asset_named(prefab), &(trp_spawn_options){.position = ahead});
}

TEST(a_coin_is_taken_and_a_barrier_is_a_crash_that_the_turbo_can_make_up_for) {
    trp_destroy(world, trp_find(world, "Barriers"));
    trp_destroy(world, trp_find(world, "Coins"));
    ride(120, "go", "turbo");
    trp_object coin = put_ahead("prefabs/coin.prefab.yaml");
    ride(15, "go");
    assert_true(!trp_alive(world, coin) && trp_singleton(world, Race)->coins == 1 && figures().barriers == 0);
    trp_object barrier = put_ahead("prefabs/barrier.prefab.yaml");
    ride(15, "go");
    assert_true(!trp_alive(world, barrier) && figures().barriers == 1);
    assert_in(the_bike(), "Idle");
    ride(120, "go");
    assert_in(the_rules(), "Chase");
}

TEST(each_of_20_rows_of_barriers_has_a_gap_that_narrows_from_4_lanes_to_2) {
    run(1);
    int in_row[20] = {0};
    trp_object barriers = trp_find(world, "Barriers");
    for (trp_object each = trp_first_child(world, barriers); each.index; each = trp_next_sibling(world, each)) {
        in_row[trp_round_to_int((0.5f - trp_local_pose(world, each).position.z / 448) * 19)]++;
    }
    assert_true(in_row[0] == 4 && in_row[19] == 6);
    for (int row = 1; row < 20; row++) {
        assert_true(in_row[row] >= in_row[row - 1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        race_test(an_empty_object_makes_car0_to_car99_as_its_children_spread_out),
        race_test(each_car_has_its_target_before_its_start),
        race_test(moving_the_spawner_moves_all_the_cars),
        race_test(the_cars_wait_until_the_bike_sets_off),
        race_test(a_rider_who_never_uses_the_turbo_is_caught_and_can_try_again),
        race_test(a_rider_has_over_a_second_to_fire_the_turbo_once_it_has_cooled),
        race_test(the_finish_ends_the_race_and_finished_outlasts_a_restart),
        race_test(a_coin_is_taken_and_a_barrier_is_a_crash_that_the_turbo_can_make_up_for),
        race_test(each_of_20_rows_of_barriers_has_a_gap_that_narrows_from_4_lanes_to_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
