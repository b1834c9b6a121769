pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)

troupe_library(host .)
target_link_libraries(troupe_host PUBLIC troupe::files troupe::view PRIVATE PkgConfig::JANSSON PkgConfig::SDL2)
