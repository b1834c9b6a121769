troupe_library(view . MODULES sdl2 SDL2_mixer SDL2_ttf SDL2_image epoxy fontconfig)
target_link_libraries(troupe_view PUBLIC troupe::files)
