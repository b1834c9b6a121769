if(RECAST_INCLUDE_DIR AND TROUPE_FILES)
    troupe_bench(troupe_bench_recast troupe::files)
endif()
