#include "files/replace_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DRAFT_NAMES = 100, DRAFT_SUFFIX_BYTES = 32, PERMISSIONS = 0777 };

// Closes the file, and leaves the cause of a failure in errno.
static bool write_and_close(FILE *file, const void *bytes, size_t size, bool to_disk) {
    bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && (!to_disk || fsync(fileno(file)) == 0);
    int cause = errno;
    bool closed = fclose(file) == 0;
    errno = written ? errno : cause;
    return written && closed;
}

static FILE *open_draft(const char *target, char *name, size_t capacity) {
    FILE *file = NULL;
    errno = EEXIST;
    for (int i = 0; !file && errno == EEXIST && i < MOST_DRAFT_NAMES; i++) {
        snprintf(name, capacity, "%s.%ld-%d.new", target, (long)getpid(), i);
        file = fopen(name, "wbx");
    }
    return file;
}

// Makes the new name last. The file is in place already, so a folder that refuses is no failure.
static void flush_folder(char *path) {
    int folder = open(dirname(path), O_RDONLY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool replace(const char *target, const struct stat *old, const void *bytes, size_t size) {
    char draft[PATH_MAX + DRAFT_SUFFIX_BYTES];
    FILE *file = open_draft(target, draft, sizeof draft);
    if (!file) {
        return false;
    }
    if (old) {
        fchmod(fileno(file), old->st_mode & PERMISSIONS);
    }
    if (!write_and_close(file, bytes, size, true) || rename(draft, target) != 0) {
        int cause = errno;
        remove(draft);
        errno = cause;
        return false;
    }
    flush_folder(draft);
    return true;
}

bool trpi_file_replace(const char *path, const void *bytes, size_t size, trp_error *error) {
    struct stat old;
    char resolved[PATH_MAX];
    bool written;
    if (stat(path, &old) != 0) {
        written = errno == ENOENT && replace(path, NULL, bytes, size);
    } else if (S_ISREG(old.st_mode)) {
        written = realpath(path, resolved) && replace(resolved, &old, bytes, size);
    } else {
        FILE *file = fopen(path, "wb");
        written = file && write_and_close(file, bytes, size, false);
    }
    return written || trp_fail(error, TRP_ERROR_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}
