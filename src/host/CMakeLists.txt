troupe_library(host . MODULES jansson sdl2)
target_link_libraries(troupe_host PUBLIC troupe::files troupe::view)
