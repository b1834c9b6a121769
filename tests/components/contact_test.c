// Enters, stays and exits, and who hears them.
#include "collider_props.h"
#include "troupe/prefab.h"

static const trp_vec3 HERE = {0};
static const trp_vec3 AWAY = {50, 0, 0};

static trp_object victim;

TEST(a_trigger_needs_no_body_and_gives_enter_stay_and_exit_to_both_sides) {
    trp_object zone = make_zone("zone", HERE);
    trp_object ball = make_ball("ball", (trp_vec3){1.25f, 0, 0});
    trp_add(world, ball, Ear);
    run_ticks(3);
    assert_journal("zone+ball ball+zone");
    assert_int_equal(trp_get(world, zone, Ear)->stays, 2);
    assert_vec3_near(trp_get(world, ball, Ear)->last.point, 1, 0, 0, 1e-5);
    assert_vec3_near(trp_get(world, ball, Ear)->last.normal, 1, 0, 0, 1e-6);
    assert_vec3_near(trp_get(world, zone, Ear)->last.normal, -1, 0, 0, 1e-6);
    trp_set_position(world, ball, AWAY);
    run_ticks(3);
    assert_journal("zone-ball ball-zone");
    assert_int_equal(trp_get(world, zone, Ear)->stays, 2);
}

TEST(solid_colliders_with_no_body_give_nothing) {
    trp_add(world, make_ball("a", HERE), Ear);
    trp_add(world, make_ball("b", HERE), Ear);
    run_ticks(2);
    assert_journal("");
}

TEST(exit_fires_with_its_reason_however_the_other_side_goes) {
    make_zone("zone", HERE);
    trp_object balls[] = {make_ball("a", HERE), make_ball("b", HERE), make_ball("c", HERE), make_ball("d", HERE)};
    run_ticks(1);
    assert_journal("zone+a zone+b zone+c zone+d");
    trp_set_active(world, balls[0], false);
    trp_set_enabled(world, balls[1], trp_collider, false);
    trp_destroy(world, balls[2]);
    trp_remove(world, balls[3], trp_collider);
    run_ticks(3);
    assert_journal("zone-a:disabled zone-b:disabled zone-c:destroyed zone-d:destroyed");
}

TEST(a_destroyed_side_gets_its_own_exit) {
    trp_object zone = make_zone("zone", HERE);
    make_ball("ball", HERE);
    run_ticks(1);
    trp_destroy(world, zone);
    run_ticks(2);
    assert_journal("zone+ball zone-ball:destroyed");
}

TEST(disabling_and_enabling_in_place_gives_an_exit_and_a_new_enter) {
    make_zone("zone", HERE);
    trp_object ball = make_ball("ball", HERE);
    run_ticks(1);
    trp_set_active(world, ball, false);
    trp_set_active(world, ball, true);
    run_ticks(2);
    assert_journal("zone+ball zone-ball:disabled zone+ball");
}

static void destroy_self_on_enter(const trp_self *self, const trp_contact *contact, bool entering) {
    (void)contact;
    if (entering && trp_same(self->object, victim)) {
        trp_destroy(world, victim);
    }
}

TEST(a_bullet_that_destroys_itself_is_still_felt_once_and_exits_in_the_same_tick) {
    victim = make_zone("bullet", HERE);
    trp_add(world, make_ball("a", HERE), Ear);
    trp_add(world, make_ball("b", HERE), Ear);
    ear_hook = destroy_self_on_enter;
    run_ticks(1);
    ear_hook = NULL;
    assert_journal("bullet+a a+bullet bullet-a:destroyed a-bullet:destroyed");
    run_ticks(1);
    assert_journal("");
}

typedef struct Bomb {
    int32_t unused;
} Bomb;

static void take_victim_along(const trp_self *self, trp_ending reason) {
    (void)self, (void)reason;
    trp_destroy(world, victim);
}

TRP_COMPONENT(Bomb, .fields = TRP_FIELDS(TRP_FIELD(Bomb, unused)), .destroy = take_victim_along);

TEST(what_is_destroyed_during_removal_exits_while_it_can_still_be_read) {
    make_zone("zone", HERE);
    victim = make_ball("ball", HERE);
    trp_object bomb = trp_create(world, "bomb", TRP_NO_OBJECT);
    trp_add(world, bomb, Bomb);
    trp_destroy(world, bomb);
    run_ticks(1);
    assert_journal("zone+ball zone-ball:destroyed");
}

TEST(closing_the_world_gives_the_exits) {
    make_zone("zone", HERE);
    make_ball("ball", HERE);
    run_ticks(1);
    trp_world_destroy(world);
    world = NULL;
    assert_journal("zone+ball zone-ball:destroyed");
}

TEST(the_nearest_listening_ancestor_hears_too_and_gets_the_exit_after_a_reparenting) {
    trp_object top = trp_create(world, "top", TRP_NO_OBJECT);
    trp_object near = trp_create(world, "near", top);
    trp_object deaf = trp_create(world, "deaf", near);
    trp_add(world, top, Ear);
    trp_add(world, near, Ear);
    trp_object zone = make_zone("zone", HERE);
    trp_set_parent(world, zone, deaf, TRP_KEEP_WORLD_POSE);
    trp_object ball = make_ball("ball", HERE);
    run_ticks(1);
    assert_journal("zone+ball near(zone)+ball");
    trp_set_parent(world, zone, top, TRP_KEEP_WORLD_POSE);
    run_ticks(1);
    trp_set_position(world, ball, AWAY);
    run_ticks(1);
    assert_journal("zone-ball near(zone)-ball");
}

TEST(a_former_ancestor_gets_its_exit_when_it_is_destroyed) {
    trp_object holder = trp_create(world, "holder", TRP_NO_OBJECT);
    trp_add(world, holder, Ear);
    trp_object ball = make_ball("ball", HERE);
    trp_set_parent(world, ball, holder, TRP_KEEP_WORLD_POSE);
    make_zone("zone", HERE);
    run_ticks(1);
    trp_set_parent(world, ball, TRP_NO_OBJECT, TRP_KEEP_WORLD_POSE);
    trp_destroy(world, holder);
    run_ticks(2);
    assert_journal("holder(ball)+zone zone+ball holder(ball)-zone:destroyed");
}

TEST(each_of_several_colliders_has_its_own_contacts_and_none_with_its_own_object) {
    trp_object zone = make_zone("zone", HERE);
    trp_collider far = {.shape = TRP_SPHERE, .center = {2, 0, 0}, .radius = 1.5f, .trigger = true};
    trp_self second = trp_component_add(world, zone, TRP_TYPE(trp_collider), &far);
    trp_object ball = make_ball("ball", (trp_vec3){3, 0, 0});
    run_ticks(1);
    assert_int_equal(trp_get(world, zone, Ear)->last.key, second.key);
    trp_set_position(world, ball, (trp_vec3){1, 0, 0});
    run_ticks(1);
    assert_journal("zone+ball zone+ball");
    trp_component_set_enabled(&second, false);
    run_ticks(1);
    assert_journal("zone-ball:disabled");
    assert_int_equal(trp_get(world, zone, Ear)->last.other_key, 0);
}

TEST(colliders_of_one_body_do_not_touch_until_they_part_company) {
    trp_object walker = make_walker(HERE);
    trp_get(world, walker, trp_body)->gravity = 0;
    trp_object aura = make_zone("aura", HERE);
    trp_set_parent(world, aura, walker, TRP_KEEP_WORLD_POSE);
    run_ticks(2);
    assert_journal("");
    trp_set_parent(world, aura, TRP_NO_OBJECT, TRP_KEEP_WORLD_POSE);
    run_ticks(1);
    assert_journal("aura+walker");
}

TEST(the_layer_matrix_and_a_change_of_layer_act_on_resting_colliders) {
    trp_layer ghosts = {3};
    make_zone("zone", HERE);
    trp_object ball = make_ball("ball", HERE);
    trp_layers_set_touching(world, ghosts, (trp_layer){0}, false);
    assert_false(trp_layers_have(trp_layers_touching(world, (trp_layer){0}), ghosts));
    run_ticks(2);
    trp_set_layer(world, ball, ghosts);
    run_ticks(2);
    assert_journal("zone+ball zone-ball");
    trp_layers_set_touching(world, (trp_layer){0}, ghosts, true);
    run_ticks(1);
    assert_journal("zone+ball");
}

TEST(a_body_gives_collisions_for_as_long_as_it_rests_on_something) {
    trp_add(world, make_ground(), Ear);
    trp_object walker = make_walker((trp_vec3){3, 0.5f, 0});
    trp_add(world, walker, Ear);
    run_ticks(100);
    assert_journal("!ground+walker !walker+ground");
    const Ear *ear = trp_get(world, walker, Ear);
    assert_true(ear->stays > 70);
    assert_vec3_near(ear->last.point, 3, 0, 0, 1e-5);
    assert_vec3_near(ear->last.normal, 0, 1, 0, 1e-6);
    trp_body_add_impulse(world, walker, (trp_vec3){0, 5, 0});
    run_ticks(2);
    assert_journal("!ground-walker !walker-ground");
}

TEST(a_fast_body_sets_off_a_trigger_that_it_jumps_over) {
    make_zone("zone", HERE);
    for (int kinematic = 0; kinematic < 2; kinematic++) {
        trp_object bullet = make_ball("bullet", (trp_vec3){-8, 0, 0});
        trp_add_with(world, bullet, trp_body, .velocity = {1000, 0, 0}, .kinematic = kinematic);
        run_ticks(3);
        assert_journal("zone+bullet zone-bullet");
    }
}

TEST(turning_a_solid_into_a_trigger_ends_the_collision_and_begins_a_trigger_contact) {
    trp_object ground = make_ground();
    trp_add(world, ground, Ear);
    make_walker(HERE);
    run_ticks(3);
    trp_get(world, ground, trp_collider)->trigger = true;
    run_ticks(5);
    assert_journal("!ground+walker !ground-walker ground+walker");
}

// Every Ear must end with as many exits as enters, whatever callbacks do meanwhile.

static trp_random dice;
static trp_object crowd[24];
static int64_t balance, entered;

static void meddle(void) {
    trp_object *object = &crowd[trp_random_below(&dice, TRP_COUNT(crowd))];
    trp_vec3 spot = trp_vec3_scale(trp_random_in_disc(&dice), 5);
    trp_object other = crowd[trp_random_below(&dice, TRP_COUNT(crowd))];
    if (!trp_alive(world, *object)) {
        *object = make_zone("zone", spot);
        return;
    }
    switch (trp_random_below(&dice, 8)) {
    case 0: trp_destroy(world, *object); break;
    case 1: trp_set_active(world, *object, trp_random_chance(&dice, 0.7f)); break;
    case 2: trp_set_enabled(world, *object, trp_collider, trp_random_chance(&dice, 0.7f)); break;
    case 3: trp_get(world, *object, trp_collider)->trigger ^= true; break;
    case 4:
        if (trp_alive(world, other) && !trp_is_within(world, other, *object)) {
            trp_set_parent(world, *object, other, TRP_KEEP_WORLD_POSE);
        }
        break;
    default: trp_set_position(world, *object, spot); break;
    }
}

static void count_and_meddle(const trp_self *self, const trp_contact *contact, bool entering) {
    (void)contact;
    const Ear *ear = self->data;
    assert_true(ear->exits <= ear->enters);
    balance += entering ? 1 : -1;
    entered += entering;
    if (trp_tick_count(world) < 400 && trp_random_chance(&dice, 0.05f)) {
        meddle();
    }
}

TEST(every_enter_gets_exactly_one_exit_whatever_callbacks_do) {
    ear_hook = count_and_meddle;
    for (int tick = 0; tick < 400; tick++) {
        meddle();
        meddle();
        run_ticks(1);
        journal_take();
    }
    assert_true(entered > 1000 && balance > 0);
    trp_world_destroy(world);
    world = NULL;
    ear_hook = NULL;
    assert_int_equal(balance, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_trigger_needs_no_body_and_gives_enter_stay_and_exit_to_both_sides),
        stage_test(solid_colliders_with_no_body_give_nothing),
        stage_test(exit_fires_with_its_reason_however_the_other_side_goes),
        stage_test(a_destroyed_side_gets_its_own_exit),
        stage_test(disabling_and_enabling_in_place_gives_an_exit_and_a_new_enter),
        stage_test(a_bullet_that_destroys_itself_is_still_felt_once_and_exits_in_the_same_tick),
        stage_test(what_is_destroyed_during_removal_exits_while_it_can_still_be_read),
        stage_test(closing_the_world_gives_the_exits),
        stage_test(the_nearest_listening_ancestor_hears_too_and_gets_the_exit_after_a_reparenting),
        stage_test(a_former_ancestor_gets_its_exit_when_it_is_destroyed),
        stage_test(each_of_several_colliders_has_its_own_contacts_and_none_with_its_own_object),
        stage_test(colliders_of_one_body_do_not_touch_until_they_part_company),
        stage_test(the_layer_matrix_and_a_change_of_layer_act_on_resting_colliders),
        stage_test(a_body_gives_collisions_for_as_long_as_it_rests_on_something),
        stage_test(a_fast_body_sets_off_a_trigger_that_it_jumps_over),
        stage_test(turning_a_solid_into_a_trigger_ends_the_collision_and_begins_a_trigger_contact),
        stage_test(every_enter_gets_exactly_one_exit_whatever_callbacks_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
