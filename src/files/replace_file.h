// Writing a whole file so that a failure or a crash leaves either the old one or the new one.
#ifndef TRPI_FILES_REPLACE_FILE_H
#define TRPI_FILES_REPLACE_FILE_H

#include "troupe/base.h"

// An existing file keeps its permissions, and a link is followed. A pipe or a device is simply written to.
bool trpi_file_replace(const char *path, const void *bytes, size_t size, trp_error *error);

#endif
