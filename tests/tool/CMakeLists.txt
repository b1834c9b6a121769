pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
troupe_tests(troupe::files files_test_helpers PkgConfig::JANSSON)
add_dependencies(tool_nav_test troupe)
add_dependencies(tool_chart_test troupe)
