#include "support/test.h"
#include "troupe/random.h"

#include <float.h>
#include <math.h>

static void assert_within_last_place(float actual, double expected) {
    assert_near(actual, expected, fmax(fabs(expected) * FLT_EPSILON, FLT_TRUE_MIN));
}

static trp_quat random_rotation(trp_random *random) {
    trp_vec3 axis = trp_random_direction(random);
    return trp_quat_from_axis(axis, trp_random_range(random, -TRP_PI, TRP_PI));
}

TEST(functions_match_libm_to_the_last_place) {
    trp_random random = trp_random_seeded(1);
    for (int i = 0; i < 100000; i++) {
        float angle = trp_random_range(&random, -1, 1) * (i % 2 ? 7 : 1e6f);
        float unit = trp_random_range(&random, -1, 1);
        float other = trp_random_range(&random, -80, 80);
        assert_within_last_place(trp_sin(angle), sin((double)angle));
        assert_within_last_place(trp_cos(angle), cos((double)angle));
        assert_within_last_place(trp_tan(angle), tan((double)angle));
        assert_within_last_place(trp_atan2(other, angle), atan2((double)other, angle));
        assert_within_last_place(trp_asin(unit), asin((double)unit));
        assert_within_last_place(trp_acos(unit), acos((double)unit));
        assert_within_last_place(trp_exp(other), exp((double)other));
        assert_within_last_place(trp_log(trp_abs(angle)), log((double)trp_abs(angle)));
        assert_within_last_place(trp_pow(trp_abs(other), unit * 9), pow((double)trp_abs(other), unit * 9));
    }
}

TEST(no_function_gives_nan) {
    const float awkward[] = {0, -0.0f, 1, -1, -2.5f, FLT_MAX, -FLT_MAX, FLT_MIN, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < TRP_COUNT(awkward); i++) {
        float x = awkward[i];
        assert_false(isnan(trp_sin(x)) || isnan(trp_cos(x)) || isnan(trp_tan(x)) || isnan(trp_asin(x)));
        assert_false(isnan(trp_acos(x)) || isnan(trp_exp(x)) || isnan(trp_log(x)));
        for (size_t j = 0; j < TRP_COUNT(awkward); j++) {
            assert_false(isnan(trp_atan2(x, awkward[j])) || isnan(trp_pow(x, awkward[j])));
        }
    }
    assert_near(trp_pow(-2, 3), -8, 0);
}

TEST(rounding_sends_halves_to_even_and_saturates) {
    assert_int_equal(trp_round_to_int(10.5f), 10);
    assert_int_equal(trp_round_to_int(13.5f), 14);
    assert_int_equal(trp_round_to_int(1e30f), INT32_MAX);
    assert_int_equal(trp_floor_to_int(-1e30f), INT32_MIN);
    assert_int_equal(trp_floor_to_int(NAN), 0);
}

TEST(rotations_survive_euler_angles_and_look) {
    trp_random random = trp_random_seeded(2);
    for (int i = 0; i < 2000; i++) {
        trp_quat q = random_rotation(&random);
        assert_near(trp_quat_angle(q, trp_quat_from_euler(trp_quat_to_euler(q))), 0, 1e-4);
        assert_near(trp_quat_angle(q, trp_quat_look(trp_quat_rotate(q, TRP_FORWARD), trp_quat_rotate(q, TRP_UP))), 0,
                    1e-5);
    }
    assert_vec3_near(trp_quat_rotate(trp_quat_from_euler((trp_vec3){0, TRP_PI / 2, 0}), TRP_FORWARD), 1, 0, 0, 1e-6);
    assert_vec3_near(trp_quat_rotate(trp_quat_look(TRP_UP, TRP_UP), TRP_FORWARD), 0, 1, 0, 1e-6);
    assert_vec3_near(trp_quat_rotate(trp_quat_between(TRP_UP, (trp_vec3){0, -1, 0}), TRP_UP), 0, -1, 0, 1e-6);
}

TEST(turning_takes_the_short_way_and_stops_at_the_goal) {
    trp_quat from = trp_quat_from_axis(TRP_UP, 3);
    trp_quat to = trp_quat_from_axis(TRP_UP, -3);
    assert_near(trp_quat_angle(trp_quat_slerp(from, to, 0.5f), trp_quat_from_axis(TRP_UP, TRP_PI)), 0, 1e-5);
    assert_near(trp_quat_angle(from, trp_quat_turn_towards(from, to, 0.1f)), 0.1, 1e-5);
    assert_near(trp_quat_angle(to, trp_quat_turn_towards(from, to, 1)), 0, 1e-6);
}

TEST(a_relative_pose_combines_back) {
    trp_random random = trp_random_seeded(3);
    trp_pose parent = {{1, 2, 3}, random_rotation(&random), {2, 3, 4}};
    trp_pose outer = {{-5, 0, 7}, random_rotation(&random), {1, 1, 2}};
    trp_pose child = trp_pose_relative(&parent, &outer);
    trp_pose again = trp_pose_combine(&parent, &child);
    assert_vec3_near(again.position, -5, 0, 7, 1e-5);
    assert_vec3_near(again.scale, 1, 1, 2, 1e-6);
    assert_near(trp_quat_angle(again.rotation, outer.rotation), 0, 1e-5);
}

TEST(random_draws_are_even_and_follow_their_weights) {
    trp_random random = trp_random_seeded(4);
    int faces[6] = {0};
    int picks[4] = {0};
    for (int i = 0; i < 60000; i++) {
        faces[trp_random_int(&random, 1, 6) - 1]++;
        picks[trp_random_weighted(&random, (const float[]){1, 0, 3}, 3)]++;
    }
    for (int i = 0; i < 6; i++) {
        assert_near(faces[i], 10000, 400);
    }
    assert_near(picks[0], 15000, 500);
    assert_int_equal(picks[1] + picks[3], 0);
    assert_int_equal(trp_random_weighted(&random, (const float[]){0, -1}, 2), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_match_libm_to_the_last_place),
        cmocka_unit_test(no_function_gives_nan),
        cmocka_unit_test(rounding_sends_halves_to_even_and_saturates),
        cmocka_unit_test(rotations_survive_euler_angles_and_look),
        cmocka_unit_test(turning_takes_the_short_way_and_stops_at_the_goal),
        cmocka_unit_test(a_relative_pose_combines_back),
        cmocka_unit_test(random_draws_are_even_and_follow_their_weights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
