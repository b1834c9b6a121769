set(modules yaml-0.1 expat)
pkg_check_modules(ASSIMP assimp)
if(ASSIMP_FOUND)
    list(APPEND modules assimp)
endif()

troupe_library(files . MODULES ${modules})
target_link_libraries(troupe_files PUBLIC troupe::core)
target_compile_definitions(troupe_files PRIVATE $<$<BOOL:${ASSIMP_FOUND}>:TRPI_HAS_ASSIMP>)
