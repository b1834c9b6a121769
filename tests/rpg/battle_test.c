// The auto-battle, and the conditions that run beside it.
#include "rpg/companion.h"
#include "rpg/fighter.h"
#include "rpg/meadow.h"

static const char *const BOOLS[] = {"idle", "move", "wind_up", "strike", "die", "fly", NULL};

static void assert_state(trp_object fighter, const char *state, const char *animator_bool, const char *clip) {
    assert_true(trp_in_state(world, fighter, state));
    assert_string_equal(bools_of(fighter, BOOLS), animator_bool);
    assert_string_equal(trp_animator_state(world, fighter), clip);
}

static void put_player_at(float x) {
    trp_agent_warp(world, the_player(), (trp_vec3){x, 0, 0});
}

static void fight_the_player(trp_object slime) {
    put_player_at(-4.1f);
    run(30);
    assert_state(slime, "Idle", "idle", "Idle");
    put_player_at(0);
    run(1);
    assert_state(slime, "Move", "move", "Move");
    put_player_at(-5);
    run(1);
    assert_state(slime, "Idle", "idle", "Idle");

    put_player_at(0);
    run_until(slime, "Attack");
    assert_state(slime, "WindUp", "wind_up", "WindUp");
    assert_int_equal(run_until(slime, "Recovery"), 24);
    assert_state(slime, "Recovery", "strike", "Strike");
    assert_near(wounds_of(the_player()), 40, 0);
    assert_int_equal(run_until(slime, "WindUp"), 30); // By way of Idle.

    slay(the_player());
    run(1);
    assert_state(slime, "Idle", "idle", "Idle");
    slay(slime);
    run(1);
    assert_state(slime, "Die", "die", "Die");
}

TEST(a_monster_idles_moves_attacks_and_dies_by_what_is_around_it) {
    fight_the_player(add_monster("slime", 5, 0));
}

TEST(the_battle_chart_does_the_same_with_no_conditions_beside_it) {
    trp_error error;
    trp_asset battle = trp_load(world, "charts/battle.chart.yaml", &error);
    assert_ok(battle.id, &error);
    trp_spawn_options options = {
        {5, 0, 0}, .inactive = true, .overrides = TRP_OVERRIDES(TRP_OVERRIDE(trp_machine, chart, battle))};
    trp_object slime = trp_spawn(world, trp_asset_named("prefabs/slime.prefab.yaml"), &options);
    trp_components_remove(world, slime, trp_type_find(world, "Badges", NULL));
    trp_set_active(world, slime, true);
    fight_the_player(slime);
}

TEST(a_blow_can_be_dodged_and_death_stops_it) {
    trp_object slime = add_monster("slime", 0.9f, 0);
    run_until(slime, "WindUp");
    put_player_at(-0.5f);
    run_until(slime, "Recovery");
    run_until(slime, "WindUp");
    run(23);
    slay(slime);
    run(10);
    assert_near(wounds_of(the_player()), 0, 0);
}

TEST(a_foe_that_is_lost_in_the_last_tick_of_a_wind_up_is_not_struck) {
    trp_set_active(world, the_companion(), true);
    trp_object orc = add_dummy("orc", 2, 0);
    run_until(the_companion(), "WindUp");
    run(29);
    trp_destroy(world, orc);
    run(1);
    assert_true(trp_in_state(world, the_companion(), "Idle"));
}

TEST(the_companion_wins_a_fight_alone_and_then_comes_to_heel) {
    trp_set_active(world, the_companion(), true);
    trp_get(world, the_companion(), Companion)->freeze_chance = 0;
    trp_object slime = add_dummy("slime", -7.5f, 0);
    put_player_at(4);
    run_until(the_companion(), "Move");
    run_until(the_companion(), "Recovery");
    assert_near(wounds_of(slime), 40, 0);
    assert_true(trp_in_state(world, slime, "Slowed"));
    trp_get(world, the_companion(), Companion)->freeze_chance = 1;
    run_until(slime, "Frozen");
    run_until(slime, "Die");
    run(240);
    assert_true(trp_in_state(world, the_companion(), "Idle"));
    assert_near(trp_position(world, the_companion()).x, 2, 0.3);
}

TEST(each_condition_lasts_its_time_to_the_tick_and_starts_afresh_when_it_comes_again) {
    const struct {
        const char *event, *state, *after;
        uint32_t ticks, badge;
    } conditions[] = {{"stun", "Stunned", "Steady", 60, 2},
                      {"freeze", "Frozen", "Warm", 90, 1},
                      {"slow", "Slowed", "Brisk", 120, 4},
                      {"confuse", "Confused", "Sane", 240, 3}};
    trp_object orc = add_dummy("orc", 5, 0);
    trp_object badge = trp_find_child(world, orc, "Badge");
    for (size_t i = 0; i < TRP_COUNT(conditions); i++) {
        trp_send(world, orc, conditions[i].event, NULL);
        run(conditions[i].ticks - 1);
        assert_true(trp_in_state(world, orc, conditions[i].state));
        assert_int_equal(trp_get(world, badge, trp_visual)->frame, conditions[i].badge);
        trp_send(world, orc, conditions[i].event, NULL);
        assert_int_equal(run_until(orc, conditions[i].after), conditions[i].ticks);
        const Fighter *fighter = trp_get(world, orc, Fighter);
        assert_true(fighter->holds == 0 && fighter->pace == 1 && !fighter->confused);
        assert_int_equal(trp_get(world, badge, trp_visual)->frame, 0);
    }
}

TEST(stun_and_freeze_break_a_wind_up_and_hold_until_the_last_of_them_ends) {
    trp_object slime = add_monster("slime", 0.9f, 0);
    run_until(slime, "WindUp");
    run(23);
    trp_send(world, slime, "freeze", NULL);
    trp_send(world, slime, "stun", NULL);
    put_player_at(-3);
    run(90);
    assert_true(trp_in_state(world, slime, "Idle"));
    assert_near(trp_position(world, slime).x, 0.9, 1e-3);
    assert_int_equal(run_until(slime, "Move"), 1);
    assert_near(wounds_of(the_player()), 0, 0);
}

TEST(slow_halves_the_speed) {
    trp_object slime = add_monster("slime", 8, 0);
    run(30);
    assert_near(trp_vec3_length(trp_agent_velocity(world, slime)), 2.4, 0.01);
    trp_send(world, slime, "slow", NULL);
    run(30);
    assert_near(trp_vec3_length(trp_agent_velocity(world, slime)), 1.2, 0.01);
}

TEST(the_confused_fight_their_own_side) {
    trp_object slime = add_monster("slime", 0.9f, 0);
    trp_object orc = add_dummy("orc", 3, 0);
    trp_send(world, slime, "confuse", NULL);
    run_until(slime, "Recovery");
    assert_true(wounds_of(orc) == 40 && wounds_of(the_player()) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        meadow_test(a_monster_idles_moves_attacks_and_dies_by_what_is_around_it),
        meadow_test(the_battle_chart_does_the_same_with_no_conditions_beside_it),
        meadow_test(a_blow_can_be_dodged_and_death_stops_it),
        meadow_test(a_foe_that_is_lost_in_the_last_tick_of_a_wind_up_is_not_struck),
        meadow_test(the_companion_wins_a_fight_alone_and_then_comes_to_heel),
        meadow_test(each_condition_lasts_its_time_to_the_tick_and_starts_afresh_when_it_comes_again),
        meadow_test(stun_and_freeze_break_a_wind_up_and_hold_until_the_last_of_them_ends),
        meadow_test(slow_halves_the_speed),
        meadow_test(the_confused_fight_their_own_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
