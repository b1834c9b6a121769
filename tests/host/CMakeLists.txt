if(TARGET troupe::host)
    troupe_tests(troupe::host)
endif()
