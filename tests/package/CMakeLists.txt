if(TARGET troupe::shared AND TARGET zombies)
    add_test(NAME package/install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
endif()

# So that the new game's code meets the same warnings and lint as the rest.
if(TARGET troupe::host)
    add_library(template_game OBJECT ${PROJECT_SOURCE_DIR}/tool/template/game.c ${PROJECT_SOURCE_DIR}/tool/template/main.c)
    troupe_configure(template_game)
    target_link_libraries(template_game PRIVATE troupe::host)
endif()
