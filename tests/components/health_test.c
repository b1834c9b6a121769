#include "support/stage.h"
#include "troupe/collider.h"
#include "troupe/health.h"

#include <math.h>

typedef struct Witness {
    bool strikes_back;
} Witness;

static void see(const trp_self *self, const trp_event *event) {
    const trp_health *health = trp_get(world, self->object, trp_health);
    note("%s:%g%s", event->type->name, *(const float *)event->data, health && health->dead ? ":dead" : "");
    if (((const Witness *)self->data)->strikes_back) {
        trp_damage(world, self->object, &(trp_hit){.amount = 500});
    }
}

TRP_COMPONENT(Witness, .fields = TRP_FIELDS(TRP_FIELD(Witness, strikes_back)), .any_event = see);

static trp_object make_victim(void) {
    trp_object object = trp_create(world, "victim", TRP_NO_OBJECT);
    trp_add(world, object, trp_health);
    trp_add(world, object, Witness);
    return object;
}

TEST(healing_stops_at_the_maximum) {
    trp_object victim = make_victim();
    trp_damage(world, victim, &(trp_hit){.amount = 20});
    trp_heal(world, victim, 30);
    assert_journal("hit:20 healed:20");
    assert_near(trp_get(world, victim, trp_health)->current, 100, 0);
}

TEST(the_dead_are_neither_hurt_nor_healed_until_they_are_enabled_again) {
    trp_object victim = make_victim();
    assert_true(trp_damage(world, victim, &(trp_hit){.amount = 100}));
    assert_false(trp_damage(world, victim, &(trp_hit){.amount = 1}) || trp_heal(world, victim, 1));
    assert_false(trp_living(world, victim));
    assert_journal("hit:100:dead died:100:dead");
    trp_set_active(world, victim, false);
    trp_set_active(world, victim, true);
    assert_true(trp_living(world, victim));
    assert_near(trp_get(world, victim, trp_health)->current, 100, 0);
}

TEST(death_comes_once_even_if_a_listener_deals_more_damage) {
    trp_object victim = make_victim();
    trp_get(world, victim, Witness)->strikes_back = true;
    trp_damage(world, victim, &(trp_hit){.amount = 10});
    assert_journal("hit:10 hit:500:dead died:500:dead");
}

TEST(anything_may_listen_for_hits_without_having_health) {
    trp_object wall = trp_create(world, "wall", TRP_NO_OBJECT);
    trp_add(world, wall, Witness);
    trp_damage(world, wall, &(trp_hit){.amount = 25});
    assert_journal("hit:25");
    assert_false(trp_living(world, wall));
}

TEST(a_faulty_amount_and_a_forged_death_are_reported) {
    trp_object victim = make_victim();
    assert_false(trp_damage(world, victim, &(trp_hit){.amount = NAN}));
    assert_reported("trp_damage takes an amount of 0 or more");
    assert_false(trp_raise(world, victim, &trp_died, &(trp_hit){0}));
    assert_reported("only Health can raise 'died'");
    assert_journal("");
}

typedef struct Armour {
    trp_health health;
} Armour;
TRP_DECLARE_COMPONENT(Armour);

static void halve(const trp_self *self, const trp_hit *hit) {
    TRP_BASE_METHOD(Armour, trp_health_methods, damage)(self, &(trp_hit){.amount = hit->amount / 2});
}

static void clatter(const trp_self *self, const trp_hit *hit) {
    TRP_BASE_METHOD(Armour, trp_health_methods, die)(self, hit);
    note("clatter");
}

TRP_COMPONENT(Armour,
    .extends = TRP_TYPE(trp_health),
    .fields = TRP_FIELDS(TRP_EXTENDS(Armour, health, trp_health)),
    .methods = TRP_METHODS(trp_health_methods, .damage = halve, .die = clatter));

TEST(a_type_that_extends_health_overrides_its_methods_and_calls_the_base) {
    trp_object knight = trp_create(world, "knight", TRP_NO_OBJECT);
    trp_add(world, knight, Armour);
    trp_add(world, knight, Witness);
    trp_damage(world, knight, &(trp_hit){.amount = 100});
    trp_heal(world, knight, 10);
    trp_damage(world, knight, &(trp_hit){.amount = 120});
    assert_journal("hit:50 healed:10 hit:60:dead died:60:dead clatter");
}

// Its callbacks come before those of Health.
typedef struct Gauge {
    char unused;
} Gauge;

static void read_health(const trp_self *self) {
    note("%g", trp_get(world, self->object, trp_health)->current);
}

TRP_COMPONENT(Gauge, .needs = TRP_TYPES(trp_health), .enable = read_health);

TEST(a_new_health_is_full_before_anything_is_enabled_and_even_if_it_is_disabled) {
    for (int enabled = 0; enabled <= 1; enabled++) {
        trp_object boss = trp_create(world, "boss", TRP_NO_OBJECT);
        trp_set_active(world, boss, false);
        trp_add(world, boss, Gauge);
        trp_get(world, boss, trp_health)->max = 500;
        trp_set_enabled(world, boss, trp_health, enabled);
        trp_set_active(world, boss, true);
        assert_journal("500");
    }
}

TEST(the_nearest_of_many_is_found_and_a_second_search_allocates_nothing) {
    trp_object hunter = trp_create(world, "hunter", TRP_NO_OBJECT);
    trp_object nearest = TRP_NO_OBJECT;
    for (int metres = 500; metres > 0; metres--) {
        nearest = trp_create(world, "prey", TRP_NO_OBJECT);
        trp_set_position(world, nearest, (trp_vec3){(float)metres, 0, 0});
        trp_add(world, nearest, trp_health);
        trp_add(world, nearest, trp_collider);
    }
    assert_true(trp_same(trp_nearest_living(world, hunter, 1000, TRP_ALL_LAYERS), nearest));
    uint64_t allocations = world_heap.allocations;
    assert_true(trp_same(trp_nearest_living(world, hunter, 1000, TRP_ALL_LAYERS), nearest));
    assert_int_equal(world_heap.allocations, allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(healing_stops_at_the_maximum),
        stage_test(the_dead_are_neither_hurt_nor_healed_until_they_are_enabled_again),
        stage_test(death_comes_once_even_if_a_listener_deals_more_damage),
        stage_test(anything_may_listen_for_hits_without_having_health),
        stage_test(a_faulty_amount_and_a_forged_death_are_reported),
        stage_test(a_type_that_extends_health_overrides_its_methods_and_calls_the_base),
        stage_test(a_new_health_is_full_before_anything_is_enabled_and_even_if_it_is_disabled),
        stage_test(the_nearest_of_many_is_found_and_a_second_search_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
