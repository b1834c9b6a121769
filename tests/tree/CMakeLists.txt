troupe_tests()

# The public headers must also compile as C++.
enable_language(CXX)
add_library(headers_as_cpp OBJECT headers.cpp)
target_link_libraries(headers_as_cpp PRIVATE troupe::core)
troupe_configure(headers_as_cpp)

# The drawings in the games' READMEs are made by the tool and the games.
file(GLOB readmes CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/games ${PROJECT_SOURCE_DIR}/games/*/README.md)
list(TRANSFORM readmes REPLACE "/README.md" "" OUTPUT_VARIABLE games)
if(TROUPE_FILES AND TROUPE_VIEW)
    add_dependencies(tree_drawings_test troupe ${games})
else()
    set_tests_properties(tree/drawings PROPERTIES DISABLED TRUE)
endif()

add_test(NAME tree/ratios WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND sh -c "awk -f scripts/ratios.awk docs/performance.md | diff docs/images/ratios.svg -")
