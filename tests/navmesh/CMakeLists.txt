if(TARGET troupe::files)
    troupe_tests(troupe::files)
endif()
