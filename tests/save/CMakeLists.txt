troupe_tests(troupe::files files_test_helpers)
target_include_directories(save_damage_test SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
add_dependencies(save_file_test troupe)
