if(TARGET zombies_game AND RECAST_INCLUDE_DIR)
    troupe_bench(zombies_game troupe_bench_recast)
    target_sources(bench_game PRIVATE ../crowd/detour.cpp)
endif()
