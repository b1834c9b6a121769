// Writing a file so that a crash or a full disk leaves the old one whole.
#ifndef TRPI_FILES_REPLACE_H
#define TRPI_FILES_REPLACE_H

#include "troupe/base.h"

// Writes beside the target, flushes, and renames over it. It follows a link, and keeps the old file's permissions.
bool trpi_file_replace(const char *path, const void *bytes, size_t size, trp_error *error);

#endif
