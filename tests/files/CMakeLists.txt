troupe_tests(troupe::files)
add_dependencies(files_check_test troupe)
