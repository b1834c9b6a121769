// Running one of the built programs, as a user would.
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

#include <stdio.h>
#include <sys/types.h>

typedef struct program {
    pid_t id;
    FILE *files[2];

    // Once it has ended.
    int status;
    char output[8192];
    char errors[8192];
} program;

// The first argument names the program in the build's bin folder: program_run(&result, "zombies", "--help").
#define program_run(result, ...) (program_start((result), __VA_ARGS__), program_wait(result))
#define program_start(running, ...) program_start_with((running), (const char *const[]){__VA_ARGS__, NULL})

void program_start_with(program *running, const char *const *arguments);

// Returns the exit status, or 128 plus the signal that ended it.
int program_wait(program *running);

// The number after a key in the JSON that it printed. A hash, which is text, is read as hexadecimal.
double program_figure(const program *ended, const char *key);
unsigned long long program_hash(const program *ended);

// A path in a folder that lasts until the test program ends, good until the next eight calls.
const char *scratch_path(const char *name);

#endif
