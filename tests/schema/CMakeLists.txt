pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
troupe_tests(troupe::files PkgConfig::JANSSON)

if(TARGET troupe::host)
    add_test(NAME schema/files COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/files_test.py ${PROJECT_BINARY_DIR}/bin)
endif()
