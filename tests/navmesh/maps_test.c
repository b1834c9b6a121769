// The public maps, whose shortest lengths are known.
#include "maps.h"
#include "site.h"

#include <stdlib.h>

// Asserts each exact length against its answer, which is the true one or only a bound, and each default one against
// that.
static void check_map(const char *polygons_file, const char *queries_file, const char *answers_file, bool only_bounds) {
    trp_navpolygons polygons = map_read_polygons(public_data(polygons_file));
    trp_error error;
    site place = site_of(trp_navmesh_import(&polygons, NULL, &error), &error);
    uint32_t count;
    float *queries = map_read_numbers(public_data(queries_file), &count);
    float *answers = map_read_numbers(public_data(answers_file), &count);
    double excess = 0;
    for (size_t i = 0; i < count; i++) {
        const float *q = &queries[6 * i];
        trp_vec3 from = {q[0], q[1], q[2]};
        trp_vec3 to = {q[3], q[4], q[5]};
        trp_path exact;
        trp_path quick;
        assert_true(trp_navquery_path(place.query, from, to, EXACT, &exact));
        assert_int_equal(exact.status, TRP_PATH_COMPLETE);
        float tolerance = trp_max(answers[i] * 1e-4f, 1e-3f);
        assert_near(only_bounds ? trp_max(exact.length, answers[i]) : exact.length, answers[i], tolerance);
        if (i % 32 == 0) {
            quick = site_path(&place, from, to, NULL);
        } else {
            assert_true(trp_navquery_path(place.query, from, to, NULL, &quick));
        }
        assert_true(quick.length >= exact.length - tolerance && quick.length <= exact.length * 1.02f);
        excess += exact.length > 0 ? quick.length / exact.length - 1 : 0;
    }
    assert_true(count > 800 && excess / count <= 0.005);
    free(queries);
    free(answers);
    map_free_polygons(&polygons);
    site_free(&place);
}

TEST(iron_harvest_has_its_true_lengths) {
    check_map("paths/iron_harvest.obj", "paths/iron_harvest.queries", "paths/iron_harvest.lengths", false);
}

TEST(grid_maps_stay_within_their_bounds) {
    check_map("paths/den520d.obj", "paths/den520d.queries", "paths/den520d.bounds", true);
    check_map("paths/brc202d.obj", "paths/brc202d.queries", "paths/brc202d.bounds", true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(iron_harvest_has_its_true_lengths),
        cmocka_unit_test(grid_maps_stay_within_their_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
