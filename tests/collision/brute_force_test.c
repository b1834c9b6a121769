// Every query and the pairs, in spaces that keep changing, against brute force.
#include "model.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

// Shapes that are nearer than this to touching may count either way. It covers the floats at 5 km.
static const double DOUBT = 2e-3;

static uint64_t seed_count(void) {
    const char *asked = getenv("TROUPE_TEST_SEEDS");
    return asked ? strtoull(asked, NULL, 10) : 6;
}

static bool is_a_tenth(void *user, trp_object object) {
    (void)user;
    return object.index % 10 == 0;
}

static trp_space_filter random_filter(trp_random *random) {
    trp_space_filter filter = {.layers = {trp_random_below(random, 1 << MODEL_LAYERS)}};
    filter.triggers = trp_random_chance(random, 0.5f);
    filter.ignores = trp_random_chance(random, 0.5f) ? is_a_tenth : NULL;
    return filter;
}

static bool passes(const model *scene, uint32_t shape, const trp_space_filter *filter) {
    return scene->present[shape] && (filter->triggers || !scene->shapes[shape].shape.trigger) &&
           (!filter->layers.bits || trp_layers_have(filter->layers, scene->layers[shape / MODEL_KEYS])) &&
           !(filter->ignores && filter->ignores(NULL, model_id(shape).object));
}

static uint32_t check_overlap(model *scene, trp_random *random) {
    oracle_shape asked = model_convex(scene, random);
    trp_space_filter filter = random_filter(random);
    trp_object found[MODEL_OBJECTS];
    uint32_t count = trp_space_overlap(scene->space, &asked.shape, &asked.pose, &filter, found, MODEL_OBJECTS);
    uint32_t next = 0;
    for (uint32_t object = 0; object < MODEL_OBJECTS; object++) {
        double gap = 1;
        for (uint32_t shape = object * MODEL_KEYS; shape < (object + 1) * MODEL_KEYS; shape++) {
            gap = passes(scene, shape, &filter) ? trp_min(gap, oracle_gap(&asked, &scene->shapes[shape])) : gap;
        }
        bool listed = next < count && found[next].index == object;
        assert_true(listed ? gap < DOUBT : gap > -DOUBT && gap != 0);
        next += listed;
    }
    assert_int_equal(next, count);

    trp_object few[2];
    assert_int_equal(trp_space_overlap(scene->space, &asked.shape, &asked.pose, &filter, few, 2), count);
    assert_memory_equal(few, found, (count < 2 ? count : 2) * sizeof *few);
    return count;
}

static void check_hit(const oracle_shape *asked, trp_vec3 direction, const oracle_shape *other,
                      const trp_cast_hit *hit) {
    oracle_shape arrived = oracle_moved(*asked, direction, hit->distance);
    assert_true(oracle_gap(&arrived, other) < DOUBT);
    assert_true(oracle_distance_from(hit->point, other) < DOUBT);
    assert_true(oracle_distance_from(hit->point, &arrived) < DOUBT);
    assert_near(trp_vec3_length(hit->normal), 1, 1e-5);
    assert_true(trp_vec3_dot(hit->normal, direction) <= 1e-5);
    if (hit->distance > 0.01f) {
        // It met nothing sooner, and the normal is the quickest way out.
        assert_true(oracle_least_gap(asked, direction, hit->distance - 0.01f, other) > -DOUBT);
        oracle_shape backed_off = oracle_moved(arrived, hit->normal, 0.008);
        assert_true(other->shape.kind == TRP_MESH || oracle_gap(&backed_off, other) > 0.008 - DOUBT);
    }
}

static bool comes_before(const trp_cast_hit *a, const trp_cast_hit *b) {
    return a->distance < b->distance ||
           (a->distance == b->distance && model_shape_of(a->object, a->key) < model_shape_of(b->object, b->key));
}

static uint32_t check_cast(model *scene, trp_random *random, bool is_ray) {
    oracle_shape asked = model_convex(scene, random);
    asked.shape = is_ray ? (trp_shape){TRP_SPHERE} : asked.shape;
    trp_vec3 direction = trp_random_direction(random);
    direction = scene->on_a_grid && direction.y > 0
                    ? TRP_RIGHT
                    : trp_vec3_normalize(trp_vec3_mul(direction, (trp_vec3){1, 0.2f, 1}));
    trp_ray ray = {asked.pose.position, trp_vec3_scale(direction, 4), trp_random_range(random, 0, is_ray ? 30 : 8)};
    trp_space_filter filter = random_filter(random);
    const trp_shape *shape = is_ray ? NULL : &asked.shape;
    trp_cast_hit hits[MODEL_SHAPES], first;
    uint32_t count = trp_space_cast_all(scene->space, shape, asked.pose.rotation, ray, &filter, hits, MODEL_SHAPES);

    bool was_hit[MODEL_SHAPES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = model_shape_of(hits[i].object, hits[i].key);
        assert_true(passes(scene, index, &filter) && !was_hit[index] && hits[i].distance <= ray.length);
        assert_true(i == 0 || comes_before(&hits[i - 1], &hits[i]));
        check_hit(&asked, direction, &scene->shapes[index], &hits[i]);
        was_hit[index] = true;
    }
    for (uint32_t i = 0; i < MODEL_SHAPES; i++) {
        if (passes(scene, i, &filter) && !was_hit[i]) {
            double gap = oracle_least_gap(&asked, direction, ray.length, &scene->shapes[i]);
            // A point has no depth to be inside by, so a ray through a box or a triangle shows as next to no gap.
            assert_true(gap > -DOUBT && (scene->on_a_grid || scene->center.x != 0 || gap < 0 || gap > 2e-5));
        }
    }
    assert_int_equal(trp_space_cast(scene->space, shape, asked.pose.rotation, ray, &filter, &first), count > 0);
    assert_memory_equal(&first, hits, count > 0 ? sizeof first : 0);
    return count;
}

TEST(queries_match_brute_force) {
    uint32_t overlaps = 0, ray_hits = 0, shape_hits = 0;
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        model *scene = model_create(seed, NULL);
        trp_random random = trp_random_seeded(seed + 1000);
        for (int round = 0; round < 150; round++) {
            for (int i = 0; i < 4; i++) {
                model_change(scene);
            }
            overlaps += check_overlap(scene, &random);
            ray_hits += check_cast(scene, &random, true);
            shape_hits += round % 3 ? 0 : check_cast(scene, &random, false);
        }
        model_destroy(scene);
    }
    assert_true(overlaps > 200 && ray_hits > 200 && shape_hits > 200);
}

static bool may_pair(const model *scene, uint32_t a, uint32_t b) {
    const trp_shape *first = &scene->shapes[a].shape, *second = &scene->shapes[b].shape;
    return scene->present[a] && scene->present[b] && a / MODEL_KEYS != b / MODEL_KEYS &&
           (first->trigger || second->trigger) && (first->kind != TRP_MESH || second->kind != TRP_MESH) &&
           trp_layers_have(trp_space_touching(scene->space, scene->layers[a / MODEL_KEYS]),
                           scene->layers[b / MODEL_KEYS]);
}

// Follows the steps of the pairs, which must run enter, stay, exit.
static uint32_t follow_pairs(const model *scene, bool touching[MODEL_SHAPES][MODEL_SHAPES]) {
    uint32_t count, enters = 0;
    const trp_pair *pairs = trp_space_pairs(scene->space, &count);
    for (uint32_t i = 0; i < count; i++) {
        const trp_touch *touch = &pairs[i].touch;
        uint32_t a = model_shape_of(touch->sides[0].object, touch->sides[0].key);
        uint32_t b = model_shape_of(touch->sides[1].object, touch->sides[1].key);
        assert_true(a < b);
        assert_int_equal(touching[a][b], pairs[i].step != TRP_PAIR_ENTER);
        touching[a][b] = pairs[i].step != TRP_PAIR_EXIT;
        enters += pairs[i].step == TRP_PAIR_ENTER;
        if (touching[a][b]) {
            assert_true(oracle_distance_from(touch->point, &scene->shapes[a]) < DOUBT);
            assert_true(oracle_distance_from(touch->point, &scene->shapes[b]) < DOUBT);
            assert_near(trp_vec3_length(touch->normal), 1, 1e-5);
        }
    }
    return enters;
}

TEST(pairs_match_brute_force) {
    static bool touching[MODEL_SHAPES][MODEL_SHAPES];
    uint32_t enters = 0;
    for (uint64_t seed = 1; seed <= seed_count(); seed++) {
        memset(touching, 0, sizeof touching);
        model *scene = model_create(seed, NULL);
        for (int round = 0; round < 40; round++) {
            for (int i = 0; i < (round % 8 ? round % 8 * 2 : 300); i++) {
                model_change(scene);
            }
            trp_space_set_touching(scene->space, (trp_layer){round / 10 % MODEL_LAYERS}, (trp_layer){1},
                                   round % 20 < 7);
            assert_true(trp_space_update_pairs(scene->space, NULL));
            enters += follow_pairs(scene, touching);
            for (uint32_t i = 0; round % 4 == 3 && i < MODEL_SHAPES * MODEL_SHAPES; i++) {
                uint32_t a = i / MODEL_SHAPES, b = i % MODEL_SHAPES;
                double gap = a < b && may_pair(scene, a, b) ? oracle_gap(&scene->shapes[a], &scene->shapes[b]) : 1;
                assert_true(touching[a][b] ? gap < DOUBT : gap > -DOUBT && gap != 0);
            }
        }
        model_destroy(scene);
    }
    assert_true(enters > 500);
}

static uint64_t hash_of(const model *scene) {
    trp_state state = trp_space_state(scene->space);
    return trp_state_hash(&state, 1);
}

static trp_cast_hit probe(model *scene, trp_random *random) {
    trp_cast_hit hit = {0};
    oracle_shape asked = model_convex(scene, random);
    trp_ray ray = {asked.pose.position, trp_random_direction(random), 40};
    trp_space_cast(scene->space, &asked.shape, asked.pose.rotation, ray, NULL, &hit);
    return hit;
}

// One of two equal spaces is also queried a lot, which sorts its trees, and is rolled back on every round.
TEST(results_do_not_depend_on_queries_or_rollbacks) {
    trp_snapshot snapshot = {0};
    for (uint64_t seed = 1; seed <= 2; seed++) {
        model *plain = model_create(seed, NULL), *busy = model_create(seed, NULL);
        trp_state busy_state = trp_space_state(busy->space);
        trp_random noise = {0};
        for (int round = 0; round < 40; round++) {
            assert_true(trp_snapshot_take(&snapshot, &busy_state, 1, NULL));
            model before = *busy;
            for (int i = 0; i < 40; i++) {
                model_change(busy);
            }
            assert_true(trp_space_update_pairs(busy->space, NULL) &&
                        trp_snapshot_restore(&snapshot, &busy_state, 1, NULL));
            *busy = before;
            for (int i = 0; i < 20; i++) {
                model_change(plain);
                model_change(busy);
                for (int j = 0; j < 5; j++) {
                    probe(busy, &noise);
                }
            }
            assert_true(trp_space_update_pairs(plain->space, NULL) && trp_space_update_pairs(busy->space, NULL));
            trp_cast_hit expected = probe(plain, &plain->random), actual = probe(busy, &busy->random);
            assert_memory_equal(&expected, &actual, sizeof actual);
            assert_int_equal(hash_of(plain), hash_of(busy));
        }
        model_destroy(plain);
        model_destroy(busy);
    }
    trp_snapshot_free(&snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_match_brute_force),
        cmocka_unit_test(pairs_match_brute_force),
        cmocka_unit_test(results_do_not_depend_on_queries_or_rollbacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
