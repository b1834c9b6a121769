troupe_add_subdirectories()
