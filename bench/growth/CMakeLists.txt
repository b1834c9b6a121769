if(TROUPE_FILES)
    troupe_bench(troupe::files)
endif()
