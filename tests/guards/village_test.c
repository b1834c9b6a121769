// The village as a whole.
#include "guards/lane.h"

#include "guards/pickup.h"

static void assert_reachable(trp_vec3 place, float slack) {
    const trp_navmesh *navmesh = trp_world_navmesh(world);
    trp_navpoint start;
    assert_true(trp_navmesh_nearest(navmesh, trp_position(world, the_thief()), 1, &start));
    trp_vec3 nearest = trp_navmesh_nearest_reachable(navmesh, start, place).position;
    assert_vec3_near(nearest, place.x, place.y, place.z, slack);
}

TEST(every_stop_and_every_pickup_can_be_walked_to) {
    TRP_EACH (query, world, trp_patrol) {
        const trp_patrol *patrol = query.data[0];
        for (uint32_t i = 0; i < patrol->stops.count; i++) {
            assert_reachable(trp_list_items(world, &patrol->stops, trp_stop)[i].at, 0.3f);
        }
    }
    TRP_EACH (query, world, Pickup, trp_collider) {
        assert_reachable(trp_position(world, query.object), ((const trp_collider *)query.data[1])->radius + 0.2f);
    }
}

TEST(left_alone_everyone_keeps_moving_and_nobody_notices_the_thief_at_the_gate) {
    enum { MOST = 512, SECONDS = 90, LONGEST_REST = 12 };
    trp_vec3 places[MOST] = {0};
    int rests[MOST] = {0};
    for (int second = 0; second < SECONDS; second++) {
        run(60);
        TRP_EACH (query, world, trp_senses) {
            uint32_t index = query.object.index;
            trp_vec3 place = trp_position(world, query.object);
            assert_true(index < MOST);
            rests[index] = trp_vec3_distance(place, places[index]) < 0.1f ? rests[index] + 1 : 0;
            places[index] = place;
            assert_in_range(rests[index], 0, LONGEST_REST);
            assert_false(((const trp_senses *)query.data[0])->target.index);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        village_test(every_stop_and_every_pickup_can_be_walked_to),
        village_test(left_alone_everyone_keeps_moving_and_nobody_notices_the_thief_at_the_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
