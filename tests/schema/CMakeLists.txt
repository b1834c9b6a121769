if(TARGET troupe::host)
    add_test(NAME schema/files COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/files_test.py ${PROJECT_BINARY_DIR}/bin)
endif()
