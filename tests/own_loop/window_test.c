// The examples with loops of their own, through their real windows.
#include "support/display.h"
#include "support/program.h"
#include "support/test.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_POLLS = 3000, POLL_NANOSECONDS = 20000000 };

static bool has_said(const program *running, const char *word) {
    char said[sizeof running->errors] = "";
    return pread(fileno(running->files[1]), said, sizeof said - 1, 0) > 0 && strstr(said, word);
}

static void jump_and_quit(const char *name) {
    program game;
    program_start(&game, name);
    display_do("search", "--sync", "--onlyvisible", "--name", "crate", "windowfocus", "--sync");
    // A window may be shown before it listens, so the key is pressed until it is heard.
    for (int polls = 0; !has_said(&game, "boing"); polls++) {
        assert_true(polls < MOST_POLLS);
        display_do(polls % 2 == 0 ? "keydown" : "keyup", "space");
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    display_do("keyup", "space", "keydown", "Escape");
    assert_int_equal(program_wait(&game), 0);
    display_do("keyup", "Escape");
}

TEST(space_makes_the_crate_jump_in_sdl) {
    jump_and_quit("crate_sdl");
}

TEST(space_makes_the_crate_jump_in_raylib) {
    if (access(PROGRAM_FOLDER "/crate_raylib", X_OK) != 0) {
        print_message("raylib is not installed\n");
        skip();
    }
    jump_and_quit("crate_raylib");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(space_makes_the_crate_jump_in_sdl),
        cmocka_unit_test(space_makes_the_crate_jump_in_raylib),
    };
    return cmocka_run_group_tests(tests, display_open, display_close);
}
