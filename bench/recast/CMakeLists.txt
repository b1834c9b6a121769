# No program: the peer that the navigation benchmarks share. They link it under `if(RECAST_INCLUDE_DIR)`.
if(RECAST_INCLUDE_DIR)
    add_library(troupe_bench_recast STATIC recast.cpp)
    troupe_configure(troupe_bench_recast)
    target_include_directories(troupe_bench_recast SYSTEM PUBLIC ${RECAST_INCLUDE_DIR})
    target_link_libraries(troupe_bench_recast PUBLIC troupe_bench_harness Recast Detour DetourCrowd DetourTileCache)
endif()
