// troupe check: loads files into an empty world, and says what is wrong with them.
#include "commands.h"
#include "troupe/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// With no program name in front, so that editors can jump to the place.
static void print_failure(void *user, const trp_error *error) {
    (void)user;
    fprintf(stderr, "%s\n", error->message);
}

// Each path gets a world of its own, since two games may each have their own layers.
static trp_check_counts check_path(const char *path) {
    trp_check_counts counts = {.failed = 1};
    char *absolute = realpath(path, NULL);
    if (!absolute) {
        fprintf(stderr, "cannot open %s: %s\n", path, strerror(errno));
        return counts;
    }
    trp_error error;
    trp_world *world = trp_world_create(NULL, &error);
    if (world && trp_files_attach(world, ".", &error)) {
        counts = trp_files_check(world, absolute, &(trp_reporter){print_failure});
    } else {
        fail_with(&error);
    }
    trp_world_destroy(world);
    free(absolute);
    return counts;
}

static int check(const command *self, int count, char **paths) {
    if (count == 0) {
        return fail_usage(self, "name at least one file or folder");
    }
    for (int i = 0; i < count; i++) {
        if (paths[i][0] == '-') {
            return fail_usage(self, "unknown option '%s'", paths[i]);
        }
    }
    trp_check_counts total = {0};
    for (int i = 0; i < count; i++) {
        trp_check_counts counts = check_path(paths[i]);
        total.checked += counts.checked;
        total.failed += counts.failed;
        total.skipped += counts.skipped;
    }
    printf("%u checked, %u failed", total.checked, total.failed);
    if (total.skipped > 0) {
        printf(", %u YAML of no known kind skipped", total.skipped);
    }
    puts("");
    return total.failed > 0 ? STATUS_FAILED : STATUS_OK;
}

const command check_command = {
    .name = "check",
    .arguments = "PATH...",
    .summary = "Checks prefabs, scenes, charts and other files, or whole folders of them.",
    .help = "It first reads the layers and input maps beside each path, and above it up to the current folder.\n"
            "It knows the built-in components alone: a game's --check knows the game's own as well.\n",
    .run = check,
};
