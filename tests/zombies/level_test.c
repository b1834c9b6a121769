// The game on real levels.
#include "zombies/yard.h"

#include "zombies/arena.h"
#include "zombies/waves.h"

#include <math.h>
#include <stdio.h>

enum { CHASERS = 8, MOST_CHASE_TICKS = 60 * 240 };

static void open_level(const char *name, uint64_t seed) {
    Options options = {0};
    snprintf(options.level, sizeof options.level, "%s", public_data(name));
    yard_open(&options, seed, 1);
}

// Of many places that can be walked to, the one that lies furthest above or below the player.
static trp_vec3 place_on_another_storey(void) {
    trp_vec3 player = trp_position(world, the_player());
    trp_vec3 best = player;
    for (int i = 0; i < 40; i++) {
        trp_vec3 place;
        assert_true(trp_navigation_random_place(world, player, INFINITY, &place));
        best = trp_abs(place.y - player.y) >= trp_abs(best.y - player.y) ? place : best;
    }
    return best;
}

static bool has_arrived(trp_object zombie) {
    return trp_vec3_distance(trp_position(world, zombie), trp_position(world, the_player())) < 1.5f;
}

// Each zombie is taken away as it arrives, so that none keeps another from the player.
static void check_chase(const char *name, float least_climb, const trp_vec3 *start) {
    open_level(name, 1);
    if (start) {
        trp_set_position(world, the_player(), *start);
    }
    trp_set_enabled(world, trp_find_with(world, Waves), Waves, false);
    trp_get(world, the_player(), trp_health)->invulnerable = true;
    run(120);
    trp_object zombies[CHASERS];
    float climb = 0;
    for (int i = 0; i < CHASERS; i++) {
        trp_vec3 offset = trp_vec3_sub(place_on_another_storey(), trp_position(world, the_player()));
        climb = trp_max(climb, trp_abs(offset.y));
        zombies[i] = add_zombie("runner", offset);
    }
    int left = CHASERS;
    for (int tick = 0; left > 0 && tick < MOST_CHASE_TICKS; tick += 30) {
        int32_t bites = figures().bites;
        run(30);
        for (int i = 0; i < CHASERS && figures().bites > bites; i++) {
            if (trp_alive(world, zombies[i]) && has_arrived(zombies[i])) {
                trp_destroy(world, zombies[i]);
                left--;
            }
        }
    }
    assert_int_equal(left, 0);
    assert_true(climb > least_climb);
    playing_close(NULL);

    open_level(name, 2);
    run_bot(5400);
    assert_true(figures().wave >= 2);
}

// Its stairs have steps of over a metre, so its largest part is flat. The player stands on the ramp of another.
TEST(zombies_take_the_ramp_of_nav_test) {
    check_chase("levels/nav_test.obj", 3, &(trp_vec3){40, 12, 22});
}

TEST(zombies_take_the_stairs_of_the_dungeon) {
    check_chase("levels/dungeon.obj", 3, NULL);
}

TEST(zombies_cross_undulating_ground) {
    check_chase("levels/undulating.obj", 1, NULL);
}

TEST(zombies_take_the_ramps_of_the_arena) {
    check_chase("levels/arena.obj", 2, NULL);
}

// Most of its flights are too steep, so its largest part is flat too.
TEST(zombies_climb_the_tower) {
    check_chase("levels/tower.obj", 3, &(trp_vec3){-15, 25.2f, -6});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(zombies_take_the_ramp_of_nav_test), yard_test(zombies_take_the_stairs_of_the_dungeon),
        yard_test(zombies_cross_undulating_ground),   yard_test(zombies_take_the_ramps_of_the_arena),
        yard_test(zombies_climb_the_tower),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
