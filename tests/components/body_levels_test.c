// A player's Body on the real levels.
#include "collider_props.h"
#include "troupe/bake.h"
#include "troupe/files.h"

static const char *const LEVELS[] = {"levels/arena.obj", "levels/dungeon.obj", "levels/nav_test.obj",
                                     "levels/tower.obj", "levels/undulating.obj"};

static const float SPEED = 5; // Metres per second.
static const float RADIUS = 0.4f;

typedef struct outing {
    trp_navmesh *navmesh;
    trp_navpoint home;
    trp_object walker;
    trp_random random;
} outing;

static trp_navpoint somewhere(outing *trip) {
    trp_navpoint point;
    assert_true(trp_navmesh_random_point(trip->navmesh, trip->home, 200, &trip->random, &point));
    return point;
}

static void drop_at(const outing *trip, trp_vec3 position) {
    trp_set_position(world, trip->walker, trp_vec3_along(position, TRP_UP, 0.3f));
    trp_get(world, trip->walker, trp_body)->velocity = (trp_vec3){0};
    run_ticks(30);
}

static void on_each_level(void (*play)(outing *trip), trp_shape_kind shape) {
    for (size_t i = 0; i < TRP_COUNT(LEVELS); i++) {
        trp_mesh mesh;
        trp_error error;
        assert_ok(trp_mesh_read(&mesh, public_data(LEVELS[i]), NULL, &error), &error);
        trp_object level = make_level(LEVELS[i], mesh.triangles);
        outing trip = {trp_navmesh_bake(mesh.triangles, NULL, &error), .walker = make_walker((trp_vec3){0})};
        trp_mesh_free(&mesh);
        assert_ok(trip.navmesh, &error);
        trip.home = trp_navmesh_largest_part(trip.navmesh);
        trp_get(world, trip.walker, trp_body)->step_height = trp_bake_defaults().step;
        trp_get(world, trip.walker, trp_collider)->shape = shape;
        trp_get(world, trip.walker, trp_collider)->size = (trp_vec3){0.6f, 1.8f, 0.6f};
        play(&trip);
        trp_navmesh_destroy(trip.navmesh);
        trp_destroy(world, trip.walker);
        trp_destroy(world, level);
    }
}

// Returns how far it got in one tick, seen from above.
static float run(trp_object walker, trp_vec3 direction, float speed) {
    trp_body *body = trp_get(world, walker, trp_body);
    body->velocity.x = direction.x * speed;
    body->velocity.z = direction.z * speed;
    trp_vec3 before = trp_position(world, walker);
    run_ticks(1);
    return trp_vec3_length(trp_vec3_flat(trp_vec3_sub(trp_position(world, walker), before)));
}

static void run_to(trp_object walker, trp_vec3 corner) {
    float stride = SPEED * trp_delta(world);
    for (;;) {
        trp_vec3 way = trp_vec3_sub(corner, trp_position(world, walker));
        if (trp_vec3_length(trp_vec3_flat(way)) < stride) {
            assert_near(way.y, 0, 1.2);
            return;
        }
        assert_true(run(walker, trp_vec3_normalize(trp_vec3_flat(way)), SPEED) > stride / 2);
        assert_true(trp_get(world, walker, trp_body)->grounded);
    }
}

static void follow_paths(outing *trip) {
    trp_navquery *query = trp_navquery_create(trip->navmesh, NULL);
    trp_navpoint from = somewhere(trip);
    drop_at(trip, from.position);
    for (float walked = 0; walked < 400;) {
        trp_navpoint to = somewhere(trip);
        trp_path path;
        assert_true(trp_navquery_path_between(query, from, to, NULL, &path));
        for (uint32_t i = 1; i < path.point_count; i++) {
            run_to(trip->walker, path.points[i]);
        }
        walked += path.length;
        from = to;
    }
    trp_navquery_destroy(query);
}

TEST(it_runs_wherever_a_zombie_can_without_snagging_or_leaving_the_ground) {
    on_each_level(follow_paths, TRP_CAPSULE);
}

TEST(a_box_does_so_too) {
    on_each_level(follow_paths, TRP_BOX);
}

static void assert_clear_of_the_level(trp_object walker) {
    trp_shape inner = {TRP_CAPSULE, .center.y = 0.9f, .radius = RADIUS, .height = 1.8f};
    trp_pose pose = trp_world_pose(world, walker);
    assert_int_equal(trp_overlap_shape(world, &inner, &pose, &(trp_filter){.ignore = walker}, NULL, 0), 0);
}

static void assert_can_get_away(trp_object walker) {
    static const trp_vec3 WAYS[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    trp_vec3 start = trp_position(world, walker);
    float furthest = 0;
    for (int tick = 0; tick < 40; tick++) {
        run(walker, WAYS[tick / 10], SPEED);
        furthest = trp_max(furthest, trp_vec3_distance(trp_position(world, walker), start));
    }
    assert_true(furthest > 0.3f);
}

// Going back and forth would show as trembling.
static void assert_presses_on_steadily(trp_object walker, trp_vec3 direction) {
    const trp_body *body = trp_get(world, walker, trp_body);
    trp_vec3 before = trp_position(world, walker);
    bool was_grounded = body->grounded;
    run(walker, direction, SPEED);
    float progress = trp_vec3_dot(trp_vec3_sub(trp_position(world, walker), before), direction);
    assert_true(!was_grounded || !trp_get(world, walker, trp_body)->grounded || progress > -1e-3f);
}

static void charge_about(outing *trip) {
    for (int life = 0; life < 8; life++) {
        drop_at(trip, somewhere(trip).position);
        for (int dash = 0; dash < 8; dash++) {
            trp_vec3 direction = trp_vec3_normalize(trp_random_in_disc(&trip->random));
            trp_body *body = trp_get(world, trip->walker, trp_body);
            body->velocity.y = body->grounded && dash % 3 == 0 ? 6 : body->velocity.y;
            for (int tick = 0; tick < 40; tick++) {
                run(trip->walker, direction, dash % 4 ? SPEED : 4 * SPEED);
                assert_clear_of_the_level(trip->walker);
            }
        }
        trp_vec3 direction = trp_vec3_normalize(trp_random_in_disc(&trip->random));
        for (int tick = 0; tick < 200; tick++) {
            assert_presses_on_steadily(trip->walker, direction);
        }
        assert_can_get_away(trip->walker);
    }
}

TEST(charging_into_walls_and_jumping_never_leaves_it_inside_the_level_trembling_or_stuck) {
    on_each_level(charge_about, TRP_CAPSULE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(it_runs_wherever_a_zombie_can_without_snagging_or_leaving_the_ground),
        stage_test(a_box_does_so_too),
        stage_test(charging_into_walls_and_jumping_never_leaves_it_inside_the_level_trembling_or_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
