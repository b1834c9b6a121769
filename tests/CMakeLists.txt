pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
# The system's own, which sees the modules that apt installs.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(troupe_test_support STATIC ${support})
troupe_configure(troupe_test_support)
target_include_directories(troupe_test_support PUBLIC .)
target_link_libraries(troupe_test_support PUBLIC troupe::core PkgConfig::CMOCKA)
target_compile_definitions(troupe_test_support PUBLIC
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin")

# Makes a test program of each NAME_test.c in this folder, which also gets the folder's other C files and the given
# libraries. A program that exits with 77 was skipped.
function(troupe_tests)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME part)
    file(GLOB tests CONFIGURE_DEPENDS *_test.c)
    file(GLOB helpers CONFIGURE_DEPENDS *.c)
    list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
    set(libraries troupe_test_support ${ARGN})
    if(helpers)
        add_library(${part}_test_helpers STATIC ${helpers})
        troupe_configure(${part}_test_helpers)
        target_link_libraries(${part}_test_helpers PUBLIC ${libraries})
        list(PREPEND libraries ${part}_test_helpers)
    endif()
    foreach(source IN LISTS tests)
        cmake_path(GET source STEM name)
        troupe_program(${part}_${name} FOLDER tests/bin SOURCES ${source} LIBRARIES ${libraries})
        string(REGEX REPLACE "_test$" "" topic ${name})
        add_test(NAME ${part}/${topic} COMMAND ${part}_${name})
        set_tests_properties(${part}/${topic} PROPERTIES SKIP_RETURN_CODE 77)
    endforeach()
endfunction()

troupe_add_subdirectories()
