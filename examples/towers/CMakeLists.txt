# The rules and the link need only the core. The window is plain SDL2, with none of troupe's view or host.
add_library(towers_rules STATIC rules.c link.c)
troupe_configure(towers_rules)
target_include_directories(towers_rules INTERFACE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(towers_rules PUBLIC troupe::core)

pkg_check_modules(SDL2 IMPORTED_TARGET sdl2)
if(SDL2_FOUND)
    troupe_program(towers FOLDER bin SOURCES main.c draw.c LIBRARIES towers_rules PkgConfig::SDL2)
endif()
