// Bodies that sleep must do exactly what they would have done awake.
#include "collider_props.h"

enum { CRATES = 24, PROPS = 6 };

static trp_random chance;
static trp_object crates[CRATES], props[PROPS];

static trp_vec3 somewhere(void) {
    trp_vec3 place = trp_vec3_scale(trp_random_in_disc(&chance), 4);
    place.y = trp_random_range(&chance, 0, 2);
    return place;
}

static trp_object make_crate(void) {
    trp_collider collider = {trp_random_below(&chance, 3), .size = {1, 1, 1}, .radius = 0.5f, .height = 1.5f};
    trp_object crate = make_solid("crate", somewhere(), collider);
    trp_add(world, crate, trp_body);
    return crate;
}

static void meddle_with_a_crate(trp_object *crate, trp_object prop) {
    trp_body *body = trp_get(world, *crate, trp_body);
    switch (trp_random_below(&chance, 9)) {
    case 0: trp_body_add_impulse(world, *crate, trp_random_in_ball(&chance)); break;
    case 1: body->kinematic = !body->kinematic && body->grounded; break;
    case 2: body->gravity = body->gravity > 0 ? 0 : 10; break;
    case 3: trp_set_enabled(world, *crate, trp_body, trp_random_chance(&chance, 0.7f)); break;
    case 4: trp_set_position(world, *crate, somewhere()); break;
    case 5: trp_get(world, *crate, trp_collider)->size.y = trp_random_range(&chance, 0.5f, 1.5f); break;
    case 6: trp_set_parent(world, prop, *crate, TRP_KEEP_WORLD_POSE); break;
    case 7: body->step_height = trp_random_unit(&chance); break;
    default: trp_destroy(world, *crate); *crate = make_crate();
    }
}

static void meddle_with_a_prop(trp_object prop) {
    switch (trp_random_below(&chance, 7)) {
    case 0: trp_set_position(world, prop, somewhere()); break;
    case 1: trp_rotate(world, prop, TRP_UP, 0.1f, TRP_WORLD_AXES); break;
    case 2: trp_set_active(world, prop, !trp_active_itself(world, prop)); break;
    case 3: trp_set_layer(world, prop, (trp_layer){trp_random_chance(&chance, 0.5f)}); break;
    case 4: trp_layers_set_touching(world, (trp_layer){0}, (trp_layer){1}, trp_random_chance(&chance, 0.5f)); break;
    case 5: trp_get(world, prop, trp_collider)->trigger ^= true; break;
    default: trp_set_parent(world, prop, TRP_NO_OBJECT, TRP_KEEP_WORLD_POSE);
    }
}

static void meddle(void) {
    trp_object *prop = &props[trp_random_below(&chance, PROPS)];
    if (!trp_alive(world, *prop)) {
        *prop = make_box("prop", somewhere(), (trp_vec3){2, 0.4f, 2});
    } else if (trp_random_chance(&chance, 0.5f)) {
        meddle_with_a_prop(*prop);
    } else {
        meddle_with_a_crate(&crates[trp_random_below(&chance, CRATES)], *prop);
    }
}

// A restore wakes every body. Returns a hash of every tick's hash.
static uint64_t play(uint64_t seed, bool restores) {
    chance = trp_random_seeded(seed);
    make_ground();
    for (int i = 0; i < CRATES; i++) {
        crates[i] = make_crate();
        props[i % PROPS] = TRP_NO_OBJECT;
    }
    trp_snapshot snapshot = {0};
    uint64_t hash = 0;
    for (int tick = 0; tick < 1500; tick++) {
        if (tick % 10 == 0) {
            meddle();
        }
        assert_true(!restores ||
                    (trp_world_snapshot(world, &snapshot, NULL) && trp_world_restore(world, &snapshot, NULL)));
        run_ticks(1);
        hash = hash * 3 + trp_world_hash(world);
    }
    trp_snapshot_free(&snapshot);
    assert_int_equal(stage_close(NULL) + stage_open(NULL), 0);
    return hash;
}

TEST(whatever_is_done_to_a_heap_of_crates_sleep_changes_nothing) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        uint64_t asleep = play(seed, false);
        assert_int_equal(asleep, play(seed, true));
    }
}

TEST(a_sleeping_body_keeps_its_contacts_and_falls_when_its_ground_goes) {
    trp_object ground = make_ground();
    trp_object walker = make_walker((trp_vec3){0, 0, 0});
    trp_add(world, walker, Ear);
    run_ticks(100);
    assert_int_equal(trp_get(world, walker, Ear)->stays, 99);
    trp_destroy(world, ground);
    run_ticks(1);
    assert_journal("!walker+ground !walker-ground:destroyed");
    assert_true(trp_position(world, walker).y < TRP_SKIN && !trp_get(world, walker, trp_body)->grounded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(whatever_is_done_to_a_heap_of_crates_sleep_changes_nothing),
        stage_test(a_sleeping_body_keeps_its_contacts_and_falls_when_its_ground_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
