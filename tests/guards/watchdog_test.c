// Every transition of the watchdog's chart.
#include "guards/lane.h"

#include "guards/heist.h"

TEST(idle_goes_to_chase_on_sight_and_the_bark_brings_a_guard) {
    trp_object guard = pin(add("guard", -9));
    trp_object dog = pin(add("watchdog", 0));
    put_thief(4.6f);
    run(30);
    assert_state(dog, "Idle");
    put_thief(4.4f);
    run_until(dog, "Chase", NOTICE_TICKS);
    assert_string_equal(trp_previous_state(world, dog), "Idle");
    assert_state(guard, "Caution");
}

TEST(idle_goes_to_search_on_noise_and_back_to_its_kennel_after_7_seconds) {
    trp_object dog = add("watchdog", 0);
    make_noise(-9.1f, 6);
    assert_state(dog, "Idle");
    make_noise(-8.9f, 6);
    assert_state(dog, "Search");
    run(220);
    assert_near(x_of(dog), -8.9, 0.4);
    assert_int_equal(run_until(dog, "Idle", 1000), 420 - 220);
    run(700);
    assert_true(trp_vec3_distance(trp_position(world, dog), lane(0)) < 3);
}

TEST(search_goes_to_chase_on_sight) {
    trp_object dog = add("watchdog", 0);
    put_thief(8);
    make_noise(8, 6);
    run_until(dog, "Chase", 120);
    assert_string_equal(trp_previous_state(world, dog), "Search");
}

TEST(chase_goes_to_search_on_losing_sight) {
    trp_object dog = add("watchdog", 0);
    put_thief(4.4f);
    run_until(dog, "Chase", NOTICE_TICKS);
    hide_thief();
    run_until(dog, "Search", NOTICE_TICKS);
    run(110);
    assert_vec3_near(trp_position(world, dog), 4.4f, 0, lane(0).z, 0.4);
}

TEST(chase_goes_to_kill_within_reach_which_ends_the_game) {
    trp_object dog = add("watchdog", 0);
    put_thief(4);
    run_until(dog, "Kill", 90);
    assert_near(trp_distance(world, dog, the_thief()), 1, 0.11);
    const Heist *heist = trp_singleton(world, Heist);
    assert_true(heist->outcome == CAUGHT && trp_same(heist->captor, dog));
    run(600);
    assert_state(dog, "Kill");
    assert_int_equal(figures().caught, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lane_test(idle_goes_to_chase_on_sight_and_the_bark_brings_a_guard),
        lane_test(idle_goes_to_search_on_noise_and_back_to_its_kennel_after_7_seconds),
        lane_test(search_goes_to_chase_on_sight),
        lane_test(chase_goes_to_search_on_losing_sight),
        lane_test(chase_goes_to_kill_within_reach_which_ends_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
