#include "zombies/yard.h"

#include "zombies/zombie.h"

static const trp_vec3 EAST = {1, 0, 0};

static trp_object target_of(trp_object zombie) {
    return trp_get(world, zombie, Zombie)->target;
}

static float distance_to_player(trp_object zombie) {
    return trp_vec3_distance(trp_position(world, zombie), trp_position(world, the_player()));
}

TEST(the_kinds_have_their_health_damage_speed_and_colour) {
    const struct {
        const char *name;
        float health, damage, speed;
        trp_color color;
    } kinds[] = {{"walker", 100, 20, 2, {255, 255, 255, 255}},
                 {"runner", 50, 10, 4, {255, 0, 0, 255}},
                 {"brute", 250, 50, 1, {0, 0, 0, 255}}};
    for (size_t i = 0; i < TRP_COUNT(kinds); i++) {
        trp_object zombie = add_zombie(kinds[i].name, trp_vec3_scale(EAST, 15));
        assert_near(health_of(zombie), kinds[i].health, 0);
        assert_near(trp_get(world, zombie, Zombie)->damage, kinds[i].damage, 0);
        assert_memory_equal(&trp_get(world, zombie, trp_visual)->color, &kinds[i].color, sizeof(trp_color));
        run(60);
        float before = distance_to_player(zombie);
        run(60);
        assert_near(before - distance_to_player(zombie), kinds[i].speed, 0.05);
        trp_destroy(world, zombie);
    }
}

TEST(a_zombie_takes_a_target_within_20_metres_and_looks_every_quarter_second) {
    trp_object zombie = add_zombie("brute", trp_vec3_scale(EAST, -22));
    trp_get(world, zombie, trp_agent)->speed = 0;
    run(100);
    assert_true(trp_in_state(world, zombie, "Roaming") && !target_of(zombie).index);

    uint64_t found_at[2];
    for (int i = 0; i < 2; i++) {
        trp_set_position(world, the_player(), trp_vec3_along(trp_position(world, zombie), EAST, 19.9f));
        trp_get(world, zombie, Zombie)->target = TRP_NO_OBJECT;
        while (!target_of(zombie).index && trp_tick_count(world) < 200) {
            run(1);
        }
        found_at[i] = trp_tick_count(world);
    }
    assert_int_equal(found_at[1] - found_at[0], 15);
    assert_true(trp_same(target_of(zombie), the_player()) && trp_in_state(world, zombie, "Chasing"));
}

TEST(a_new_zombie_roams_and_its_animation_follows_whether_it_has_a_target) {
    trp_object zombie = add_zombie("walker", trp_vec3_scale(EAST, -25));
    trp_vec3 start = trp_position(world, zombie);
    run(90);
    assert_true(!target_of(zombie).index && trp_vec3_distance(trp_position(world, zombie), start) > 1);
    trp_name roaming = trp_name_of(trp_animator_state(world, zombie));
    while (!target_of(zombie).index && trp_tick_count(world) < 3000) {
        run(1);
    }
    run(2);
    assert_true(trp_same(target_of(zombie), the_player()));
    assert_int_not_equal(trp_name_of(trp_animator_state(world, zombie)).id, roaming.id);
}

TEST(a_zombie_bites_every_half_second_with_a_box_in_front_of_it) {
    trp_object zombie = add_zombie("walker", trp_vec3_scale(EAST, 4));
    const trp_collider *jaws = trp_component_at(world, zombie, TRP_TYPE(trp_collider), 1).data;
    assert_true(jaws->trigger && jaws->shape == TRP_BOX);
    assert_vec3_near(jaws->center, 0, 1, 0.76f, 0);
    assert_vec3_near(jaws->size, 0.5f, 0.5f, 0.5f, 0);
    while (figures().bites == 0 && trp_tick_count(world) < 300) {
        run(1);
    }
    for (int bites = 1; bites < 4; bites++) {
        run(29);
        assert_near(health_of(the_player()), 100 - 20 * bites, 0);
        run(1);
        assert_int_equal(figures().bites, bites + 1);
    }
}

TEST(a_zombie_whose_target_has_died_stands_still) {
    trp_object zombie = add_zombie("walker", trp_vec3_scale(EAST, 12));
    run(60);
    slay(the_player());
    run(60);
    trp_vec3 place = trp_position(world, zombie);
    run(600);
    assert_true(trp_in_state(world, zombie, "Standing"));
    assert_vec3_near(trp_position(world, zombie), place.x, place.y, place.z, 1e-3);
}

TEST(a_hit_sprays_particles_at_the_point_along_the_normal_with_a_sound) {
    trp_object zombie = add_zombie("walker", trp_vec3_scale(EAST, 12));
    trp_cue cue;
    count_cues(NULL, NULL);
    trp_damage(world, zombie, &(trp_hit){10, {1, 2, 3}, TRP_RIGHT});
    assert_int_equal(count_cues(&trp_particles_played, &cue), 1);
    assert_vec3_near(((const trp_particles_cue *)cue.data)->point, 1, 2, 3, 0);
    assert_vec3_near(((const trp_particles_cue *)cue.data)->direction, -1, 0, 0, 0);
    trp_damage(world, zombie, &(trp_hit){10});
    assert_int_equal(count_cues(&trp_sound_played, NULL), 1);
    assert_near(health_of(zombie), 80, 0);
}

TEST(death_stops_the_chase_and_the_colliders_and_the_body_goes_after_10_seconds) {
    trp_object zombie = add_zombie("runner", trp_vec3_scale(EAST, 8));
    run(30);
    count_cues(NULL, NULL);
    slay(zombie);
    assert_int_equal(count_cues(&trp_sound_played, NULL), 2);
    trp_vec3 place = trp_position(world, zombie);
    trp_filter zombies = {trp_layers_only(trp_layer_named(world, "Zombie")), .triggers = true};
    assert_int_equal(trp_overlap_sphere(world, place, 3, &zombies, NULL, 0), 0);
    run(599);
    assert_vec3_near(trp_position(world, zombie), place.x, place.y, place.z, 0);
    assert_true(trp_in_state(world, zombie, "Dead"));
    assert_string_equal(trp_animator_state(world, zombie), "Fall");
    run(1);
    assert_false(trp_alive(world, zombie));
    assert_int_equal(figures().score, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        quiet_test(the_kinds_have_their_health_damage_speed_and_colour),
        quiet_test(a_zombie_takes_a_target_within_20_metres_and_looks_every_quarter_second),
        quiet_test(a_new_zombie_roams_and_its_animation_follows_whether_it_has_a_target),
        quiet_test(a_zombie_bites_every_half_second_with_a_box_in_front_of_it),
        quiet_test(a_zombie_whose_target_has_died_stands_still),
        quiet_test(a_hit_sprays_particles_at_the_point_along_the_normal_with_a_sound),
        quiet_test(death_stops_the_chase_and_the_colliders_and_the_body_goes_after_10_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
