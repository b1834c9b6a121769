#include "site.h"
#include "troupe/navmesh_file.h"

#include <stdio.h>

#define SCRATCH_FILE PROGRAM_FOLDER "/../navmesh_file_test.navmesh"

enum { SMALL_FILE_BYTES = 1024 };

TEST(a_mesh_comes_back_from_its_file_the_same) {
    test_level level = level_storeys(20, 2, 3, 1);
    site place = site_baked(&level, NULL);
    uint64_t uncarved = site_fingerprint(&place);
    site_add_box(&place, 10, 10, 2, 2);
    trp_error error;
    assert_ok(trp_navmesh_write(place.navmesh, SCRATCH_FILE, &error), &error);
    site copy = site_of(trp_navmesh_read(SCRATCH_FILE, NULL, &error), &error);
    assert_true(site_fingerprint(&copy) == uncarved);
    assert_near(trp_navmesh_summarize(copy.navmesh).radius, 0.6, 1e-6);
    remove(SCRATCH_FILE);
    site_free(&copy);
    site_free(&place);
}

TEST(errors_name_the_file) {
    site place = site_open(1);
    trp_error error;
    assert_false(trp_navmesh_write(place.navmesh, SCRATCH_FILE "/nowhere/level.navmesh", &error));
    assert_contains(error.message, "nowhere/level.navmesh");
    assert_null(trp_navmesh_read(SOURCE_FOLDER "/LICENSE", NULL, &error));
    assert_contains(error.message, "LICENSE: this is not a navmesh");
    site_free(&place);
}

static size_t encode_square(uint8_t *bytes) {
    site place = site_open(1);
    size_t size = trp_navmesh_encode(place.navmesh, bytes, SMALL_FILE_BYTES);
    site_free(&place);
    return size;
}

TEST(any_cut_or_damaged_byte_is_noticed) {
    uint8_t bytes[SMALL_FILE_BYTES];
    size_t size = encode_square(bytes);
    trp_error error;
    for (size_t i = 0; i < size; i++) {
        assert_null(trp_navmesh_decode(bytes, i, NULL, &error));
        assert_contains(error.message, i < 8 ? "not a navmesh" : "cut short");
        bytes[i] ^= 0x10;
        assert_null(trp_navmesh_decode(bytes, size, NULL, &error));
        assert_contains(error.message, i < 8 ? "not a navmesh" : i < 12 ? "newer troupe" : "damaged");
        bytes[i] ^= 0x10;
    }
}

TEST(a_file_of_version_1_opens) {
    trp_error error;
    site place = site_of(trp_navmesh_read(SOURCE_FOLDER "/tests/navmesh/version1.navmesh", NULL, &error), &error);
    assert_near(trp_navmesh_summarize(place.navmesh).area, 11, 0);
    assert_near(site_path(&place, AT(0, 1), AT(0, 2), NULL).length, 9, 1e-5);
    site_free(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_comes_back_from_its_file_the_same),
        cmocka_unit_test(errors_name_the_file),
        cmocka_unit_test(any_cut_or_damaged_byte_is_noticed),
        cmocka_unit_test(a_file_of_version_1_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
