troupe_program(matrix_scene FOLDER matrix SOURCES main.c scene.c LIBRARIES troupe::core)
