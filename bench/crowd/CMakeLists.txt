if(RECAST_INCLUDE_DIR)
    troupe_bench(troupe_bench_recast)
endif()
