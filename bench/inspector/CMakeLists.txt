if(TROUPE_INSPECTOR AND TARGET zombies_game)
    troupe_bench(zombies_game)
endif()
