# Each example is one file. It checks what it shows, and the tests run it.
file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS examples)
    cmake_path(GET source STEM name)
    troupe_program(example_${name} FOLDER examples SOURCES ${source} LIBRARIES troupe::core)
    add_test(NAME examples/${name} COMMAND example_${name})
endforeach()

# Those with a window have folders, and tests of their own.
troupe_add_subdirectories()
