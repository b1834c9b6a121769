# The sanitizers would add nothing to compiling the same blocks again.
if(TARGET troupe::host AND NOT TROUPE_SANITIZE)
    troupe_program(docs_load FOLDER tests/bin SOURCES load.c LIBRARIES troupe::files)
    add_test(NAME docs/blocks
        COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/blocks_test.py ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER})
endif()
