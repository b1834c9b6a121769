// The waves, the two ends and the restart.
#include "rpg/meadow.h"
#include "rpg/monster.h"
#include "rpg/quest.h"

static trp_object the_quest(void) {
    return trp_find_with(world, Quest);
}

// Returns how many there were.
static uint32_t slay_the_wave(void) {
    uint32_t count = 0;
    TRP_EACH (query, world, Monster) {
        assert_true(trp_vec3_distance(trp_position(world, query.object), trp_position(world, the_player())) > 5.9f);
        slay(query.object);
        count++;
    }
    return count;
}

TEST(five_waves_with_a_rest_before_each_win_and_that_outlasts_a_restart) {
    const uint32_t sizes[] = {6, 5, 9, 5, 5};
    for (size_t i = 0; i < TRP_COUNT(sizes); i++) {
        run_until(the_quest(), "Resting");
        assert_int_equal(run_until(the_quest(), "Fighting"), 240);
        assert_int_equal(slay_the_wave(), sizes[i]);
        assert_false(figures().won);
    }
    run_until(the_quest(), "Won");
    tap("restart");
    assert_true(trp_in_state(world, the_quest(), "Resting"));
    assert_int_equal(trp_singleton(world, Quest)->cleared, 0);
    assert_true(figures().won && figures().kills == 30);
}

TEST(a_fallen_companion_gets_up_when_the_wave_is_cleared) {
    run_until(the_quest(), "Fighting");
    slay(the_companion());
    slay_the_wave();
    run(20);
    assert_true(trp_in_state(world, the_companion(), "Die"));
    run_until(the_quest(), "Resting");
    assert_near(wounds_of(the_companion()), 0, 0);
    assert_true(trp_in_state(world, the_companion(), "Idle"));
    assert_false(trp_animator_bool(world, the_companion(), "die"));
}

TEST(a_player_who_stands_still_loses_and_can_start_again) {
    for (int second = 0; second < 180 && !trp_in_state(world, the_quest(), "Lost"); second++) {
        run(60);
    }
    assert_true(trp_in_state(world, the_quest(), "Lost"));
    tap("restart");
    assert_true(trp_living(world, the_player()) && !trp_find_with(world, Monster).index);
    assert_false(figures().won);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        quest_test(five_waves_with_a_rest_before_each_win_and_that_outlasts_a_restart),
        quest_test(a_fallen_companion_gets_up_when_the_wave_is_cleared),
        quest_test(a_player_who_stands_still_loses_and_can_start_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
