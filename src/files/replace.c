#include "files/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DRAFTS = 1000, USUAL_PERMISSIONS = 0666, PERMISSION_BITS = 0777 };

// Other writers, and those that were killed, may have drafts of their own here.
static int create_draft(char draft[PATH_MAX], const char *target) {
    for (int number = 0; number < MOST_DRAFTS; number++) {
        if (snprintf(draft, PATH_MAX, "%s.%d.part", target, number) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, USUAL_PERMISSIONS);
        if (file >= 0 || errno != EEXIST) {
            return file;
        }
    }
    return -1;
}

// Returns 0, or the cause of the failure.
static int fill_and_close(int file, const char *bytes, size_t size) {
    int cause = 0;
    while (size > 0 && cause == 0) {
        ssize_t written = write(file, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            cause = errno;
        }
    }
    cause = cause == 0 && fsync(file) != 0 ? errno : cause;
    return close(file) != 0 && cause == 0 ? errno : cause;
}

// This makes the rename itself last. Where a folder cannot be flushed, the file is whole all the same.
static void flush_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool fail_to_write(const char *path, const char *cause, trp_error *error) {
    return trp_fail(error, TRP_ERROR_SYSTEM, "cannot write %s: %s", path, cause);
}

bool trpi_file_replace(const char *path, const void *bytes, size_t size, trp_error *error) {
    char linked[PATH_MAX], draft[PATH_MAX];
    const char *target = realpath(path, linked) ? linked : path;
    struct stat old;
    bool exists = stat(target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return fail_to_write(path, "it is not an ordinary file", error);
    }
    int file = create_draft(draft, target);
    if (file < 0) {
        return fail_to_write(path, strerror(errno), error);
    }
    if (exists) {
        fchmod(file, old.st_mode & PERMISSION_BITS);
    }
    int cause = fill_and_close(file, bytes, size);
    cause = cause == 0 && rename(draft, target) != 0 ? errno : cause;
    if (cause != 0) {
        unlink(draft);
        return fail_to_write(path, strerror(cause), error);
    }
    flush_folder_of(draft);
    return true;
}
