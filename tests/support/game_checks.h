// What every game's program must pass. Each check takes the program's name and then its arguments, and runs it with
// --headless and --json.
#ifndef TESTS_SUPPORT_GAME_CHECKS_H
#define TESTS_SUPPORT_GAME_CHECKS_H

#include "support/program.h"
#include "support/test.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

extern const char *const TEN_SEEDS[10];

// It succeeds, and writes nothing to standard error: game_play(&result, "zombies", "--bot", "--ticks", "600").
#define game_play(result, ...) game_play_with((result), WORDS(__VA_ARGS__), WORDS(NULL))
void game_play_with(program *result, const char *const *command, const char *const *more);

// It ends with one hash on one thread and on several. `result` is left with the last run.
#define check_threads(result, ...) check_threads_of((result), WORDS(__VA_ARGS__))
void check_threads_of(program *result, const char *const *command);

// It passes --sync-test, and a recording of that run replays to the same hash.
#define check_sync_test_and_replay(...) check_sync_test_and_replay_of(WORDS(__VA_ARGS__))
void check_sync_test_and_replay_of(const char *const *command);

// Saved at one tick and loaded in a new process, it reaches a later one as if it had never stopped, and so does a
// recording of the loaded run. Leave --ticks out of the arguments.
#define check_save(saved_at, ends_at, ...) check_save_of((saved_at), (ends_at), WORDS(__VA_ARGS__))
void check_save_of(unsigned saved_at, unsigned ends_at, const char *const *command);

#endif
