cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()

# troupe comes from a git repository if you name one, and otherwise from where it is installed.
set(TROUPE_REPOSITORY "" CACHE STRING "The git URL of troupe")
set(TROUPE_TAG main CACHE STRING "Its branch, tag or commit")
if(TROUPE_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(troupe GIT_REPOSITORY ${TROUPE_REPOSITORY} GIT_TAG ${TROUPE_TAG})
    FetchContent_MakeAvailable(troupe)
else()
    find_package(troupe REQUIRED COMPONENTS host)
endif()

# The rules are every C file but main.c and the tests. Both the program and the tests use them.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(main|[^/]*_test)\\.c$")
add_library(rules STATIC ${sources})
target_link_libraries(rules PUBLIC troupe::host)

add_executable(game main.c)
target_link_libraries(game PRIVATE rules)

# The program looks for its assets beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/assets SYMBOLIC)

enable_testing()
file(GLOB tests CONFIGURE_DEPENDS *_test.c)
foreach(source IN LISTS tests)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE rules)
    add_test(NAME ${name} COMMAND ${name})
endforeach()
add_test(NAME files COMMAND game --check)
add_test(NAME sync COMMAND game --headless --ticks 600 --sync-test)
