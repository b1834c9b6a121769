pkg_check_modules(VIEW REQUIRED IMPORTED_TARGET sdl2 SDL2_mixer SDL2_ttf SDL2_image epoxy fontconfig)
# SDL2_mixer passes on the flags of its own dependencies, among them an _XOPEN_SOURCE that clashes with ours.
set_property(TARGET PkgConfig::VIEW PROPERTY INTERFACE_COMPILE_OPTIONS "")

troupe_library(view .)
target_link_libraries(troupe_view PUBLIC troupe::files PRIVATE PkgConfig::VIEW)
