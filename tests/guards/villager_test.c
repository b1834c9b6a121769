// Every transition of the villager's chart.
#include "guards/lane.h"

#include "guards/thief.h"
#include "guards/villager.h"

#include <string.h>

static trp_object add_villager(const char *clan, float courage) {
    trp_object object = add("villager", 0);
    Villager *villager = trp_get(world, object, Villager);
    villager->clan = trp_name_of(clan);
    villager->courage = courage;
    strcpy(villager->greeting, "안녕하세요!");
    strcpy(villager->gossip, "Fine night.");
    strcpy(villager->outcry, "도둑이야!");
    return object;
}

#define assert_says(object, line) assert_string_equal(trp_get(world, (object), trp_label)->text, (line))

TEST(a_villager_walks_home_stopping_on_the_way_and_comes_out_again) {
    trp_object villager = add_villager("Crane", 0);
    add_stop(villager, 2, 3);
    add_stop(villager, 5, 0);
    run(200);
    assert_near(x_of(villager), 2, 0.3);
    run(100);
    assert_near(x_of(villager), 2, 0.3);
    run_until(villager, "Home", 300);
    assert_near(x_of(villager), 5, 0.3);
    put_thief(7);
    assert_in_range(run_until(villager, "Walking", 1000), 300, 540);
    hide_thief();
    run(200);
    assert_near(x_of(villager), 2, 0.3);
}

TEST(a_friend_is_greeted_and_talked_to_and_then_the_walk_goes_on) {
    trp_object villager = add_villager("Fox", 0);
    add_stop(villager, -20, 0);
    put_thief(-7);
    run_until(villager, "Greeting", 300);
    assert_says(villager, "안녕하세요!");
    assert_int_equal(run_until(villager, "Talking", 1000), 90);
    assert_says(villager, "Fine night.");
    float stood_at = x_of(villager);
    assert_int_equal(run_until(villager, "Walking", 1000), 210);
    assert_says(villager, "");
    assert_near(x_of(villager), stood_at, 0.05);
    run(60);
    assert_state(villager, "Walking");
    assert_true(x_of(villager) < stood_at - 1);
}

TEST(a_brave_villager_attacks_a_foe_and_three_blows_end_the_game) {
    trp_object villager = add_villager("Crane", 0.5f);
    put_thief(4);
    run_until(villager, "Attacking", NOTICE_TICKS);
    assert_says(villager, "도둑이야!");
    while (trp_get(world, the_thief(), trp_health)->current == 3 && trp_tick_count(world) < 300) {
        run(1);
    }
    run(2 * 72 - 1);
    assert_near(trp_get(world, the_thief(), trp_health)->current, 1, 0);
    run(1);
    assert_int_equal(figures().caught, 1);
}

TEST(a_timid_villager_flees_from_a_foe_with_a_scream_that_guards_hear) {
    trp_object guard = pin(add("guard", -9));
    trp_object villager = add_villager("Crane", 0.49f);
    put_thief(3);
    run_until(villager, "Fleeing", NOTICE_TICKS);
    assert_state(guard, "Caution");
    run(150);
    assert_true(trp_distance(world, villager, the_thief()) > 9);
}

TEST(a_villager_calms_down_3_seconds_after_it_last_saw_the_foe) {
    const char *const states[] = {"Fleeing", "Attacking"};
    for (size_t i = 0; i < TRP_COUNT(states); i++) {
        trp_object villager = pin(add_villager("Crane", (float)i));
        put_thief(4);
        run_until(villager, states[i], NOTICE_TICKS);
        hide_thief();
        run_until(villager, "Walking", 200);
        assert_near(trp_seconds_since(world, trp_get(world, villager, trp_senses)->seen_at), 3, 0);
        assert_near(trp_get(world, villager, trp_agent)->speed, 1.2, 1e-6);
        assert_false(trp_agent_has_destination(world, villager));
        trp_destroy(world, villager);
    }
}

TEST(the_disguise_changes_the_thiefs_clan_even_in_the_middle_of_a_greeting) {
    tap("change");
    assert_int_equal(trp_get(world, the_thief(), Thief)->look.clan.id, trp_name_of("Fox").id);
    trp_set_position(world, the_thief(), trp_position(world, trp_find(world, "Robe")));
    run(1);
    trp_object crane = pin(add_villager("Crane", 0));
    put_thief(4);
    run_until(crane, "Greeting", NOTICE_TICKS);
    tap("change");
    assert_state(crane, "Fleeing");
    trp_destroy(world, crane);

    tap("change");
    run_until(add_villager("Fox", 1), "Attacking", NOTICE_TICKS);
}

TEST(no_disguise_fools_a_guard) {
    thief_change_clothes(world, the_thief());
    put_thief(4);
    run_until(add("guard", 0), "Alert", NOTICE_TICKS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lane_test(a_villager_walks_home_stopping_on_the_way_and_comes_out_again),
        lane_test(a_friend_is_greeted_and_talked_to_and_then_the_walk_goes_on),
        lane_test(a_brave_villager_attacks_a_foe_and_three_blows_end_the_game),
        lane_test(a_timid_villager_flees_from_a_foe_with_a_scream_that_guards_hear),
        lane_test(a_villager_calms_down_3_seconds_after_it_last_saw_the_foe),
        lane_test(the_disguise_changes_the_thiefs_clan_even_in_the_middle_of_a_greeting),
        lane_test(no_disguise_fools_a_guard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
