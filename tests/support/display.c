#include "support/display.h"

#include "support/test.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static pid_t server;

// Xvfb takes the first free display, and writes its number once it is ready.
static void become_server(int answer) {
    char descriptor[16];
    snprintf(descriptor, sizeof descriptor, "%d", answer);
    prctl(PR_SET_PDEATHSIG, SIGTERM); // A test that crashes must not leave it running.
    execlp("Xvfb", "Xvfb", "-displayfd", descriptor, "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset",
           NULL);
    _exit(EXIT_FAILURE);
}

int display_open(void **state) {
    (void)state;
    int ends[2];
    if (pipe(ends) != 0) {
        return -1;
    }
    server = fork();
    if (server == 0) {
        become_server(ends[1]);
    }
    close(ends[1]);
    char name[16] = ":";
    FILE *answer = fdopen(ends[0], "r");
    bool started = fgets(name + 1, sizeof name - 1, answer) != NULL;
    fclose(answer);
    if (!started) {
        print_error("cannot start Xvfb; ./dev test installs it\n");
        return -1;
    }
    name[strcspn(name, "\n")] = '\0';
    // In the programs that a test starts, the graphics driver keeps memory to the end, which would count as a leak.
    return setenv("DISPLAY", name, true) | setenv("SDL_VIDEODRIVER", "x11", true) |
           setenv("SDL_AUDIODRIVER", "dummy", true) | setenv("ASAN_OPTIONS", "detect_leaks=0", true);
}

int display_close(void **state) {
    (void)state;
    return server > 0 && kill(server, SIGTERM) == 0 && waitpid(server, NULL, 0) == server ? 0 : -1;
}

void display_run(const char *const *arguments) {
    pid_t child;
    int status;
    assert_int_equal(posix_spawnp(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}
