# A stranger's project that wants only the core.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
set(TROUPE_FILES OFF)
FetchContent_Declare(troupe GIT_REPOSITORY ${TROUPE_REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(troupe)

add_executable(game ../../../examples/two_states.c)
target_link_libraries(game PRIVATE troupe::core)
