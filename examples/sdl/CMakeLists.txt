pkg_check_modules(SDL2 IMPORTED_TARGET sdl2)
if(SDL2_FOUND)
    troupe_program(example_own_loop FOLDER examples SOURCES own_loop.c LIBRARIES troupe::core PkgConfig::SDL2)
    add_test(NAME examples/own_loop COMMAND example_own_loop --demo)
    set_tests_properties(examples/own_loop PROPERTIES
        ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software" TIMEOUT 30)
endif()
