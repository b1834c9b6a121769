# The whole build has -fsanitize=fuzzer-no-link, from the preset.
file(GLOB targets CONFIGURE_DEPENDS *_fuzz.c)
add_library(fuzz_support STATIC support.c ../matrix/scene.c)
troupe_configure(fuzz_support)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/matrix ${PROJECT_SOURCE_DIR}/src)
target_include_directories(fuzz_support SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
target_link_libraries(fuzz_support PUBLIC troupe::files)

foreach(source IN LISTS targets)
    cmake_path(GET source STEM name)
    add_library(${name}_entry OBJECT ${source})
    troupe_configure(${name}_entry)
    target_link_libraries(${name}_entry PUBLIC fuzz_support)
    # Any compiler can check that the targets still build.
    if(TROUPE_FUZZ)
        troupe_program(${name} LIBRARIES ${name}_entry)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    endif()
endforeach()
