# Each loop is built if its library is installed.
pkg_check_modules(SDL2 IMPORTED_TARGET sdl2)
if(SDL2_FOUND)
    troupe_program(crate_sdl FOLDER bin SOURCES sdl.c crate.c LIBRARIES troupe::core PkgConfig::SDL2)
endif()

pkg_check_modules(RAYLIB QUIET IMPORTED_TARGET raylib)
if(RAYLIB_FOUND)
    troupe_program(crate_raylib FOLDER bin SOURCES raylib.c crate.c LIBRARIES troupe::core PkgConfig::RAYLIB)
endif()
