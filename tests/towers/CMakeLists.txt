if(TARGET towers)
    troupe_tests(towers_rules)
    add_dependencies(towers_window_test towers)
endif()
