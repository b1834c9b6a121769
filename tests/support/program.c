#include "support/program.h"

#include "support/test.h"

#include <ftw.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { LONGEST_PATH = 512, PATHS_KEPT = 8, OPEN_FOLDERS = 8 };

extern char **environ;

void program_start_with(program *running, const char *const *arguments) {
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s/%s", PROGRAM_FOLDER, arguments[0]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 2; i++) {
        running->files[i] = tmpfile();
        assert_non_null(running->files[i]);
        posix_spawn_file_actions_adddup2(&actions, fileno(running->files[i]), i + 1);
    }
    assert_int_equal(posix_spawn(&running->id, path, &actions, NULL, (char *const *)arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
}

int program_wait(program *running) {
    int status;
    assert_int_equal(waitpid(running->id, &status, 0), running->id);
    char *texts[] = {running->output, running->errors};
    for (int i = 0; i < 2; i++) {
        rewind(running->files[i]);
        texts[i][fread(texts[i], 1, sizeof running->output - 1, running->files[i])] = '\0';
        fclose(running->files[i]);
    }
    running->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    return running->status;
}

static const char *value_of(const program *ended, const char *key) {
    char quoted[LONGEST_PATH];
    int length = snprintf(quoted, sizeof quoted, "\"%s\": ", key);
    const char *found = strstr(ended->output, quoted);
    if (!found) {
        fail_msg("there is no %s in: %s%s", key, ended->output, ended->errors);
    }
    return found ? found + length : "";
}

double program_figure(const program *ended, const char *key) {
    const char *value = value_of(ended, key);
    return *value == 't' ? 1 : strtod(value, NULL);
}

unsigned long long program_hash(const program *ended) {
    return strtoull(value_of(ended, "hash") + 1, NULL, 16);
}

static char scratch_folder[] = "/tmp/troupe-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

static void remove_scratch_folder(void) {
    nftw(scratch_folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    static char paths[PATHS_KEPT][LONGEST_PATH];
    static unsigned calls;
    if (calls == 0) {
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
    }
    char *path = paths[calls++ % PATHS_KEPT];
    snprintf(path, LONGEST_PATH, "%s/%s", scratch_folder, name);
    return path;
}
