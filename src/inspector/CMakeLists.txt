troupe_library(inspector . MODULES libmicrohttpd jansson yaml-0.1)
target_link_libraries(troupe_inspector PUBLIC troupe::files)
troupe_embed(troupe_inspector page page.h "const trpi_page_file trpi_page_files[]")
