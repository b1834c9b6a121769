if(RECAST_INCLUDE_DIR AND TARGET troupe::files)
    troupe_bench(troupe_bench_recast troupe::files)
    target_sources(bench_path PRIVATE ${PROJECT_SOURCE_DIR}/tests/navmesh/maps.c)
endif()
