#include "support/game_checks.h"

enum { MOST_WORDS = 32, LONGEST_NUMBER = 16 };

const char *const TEN_SEEDS[10] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "10"};

void game_play_with(program *result, const char *const *command, const char *const *more) {
    const char *const *lists[] = {command, more, WORDS("--headless", "--json")};
    const char *words[MOST_WORDS + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < TRP_COUNT(lists); i++) {
        for (const char *const *word = lists[i]; *word; word++) {
            assert_true(count < MOST_WORDS);
            words[count++] = *word;
        }
    }
    program_start_with(result, words);
    program_wait(result);
    assert_string_equal(result->errors, "");
    assert_int_equal(result->status, 0);
}

static unsigned long long hash_after(const char *const *command, const char *const *more) {
    program result;
    game_play_with(&result, command, more);
    return program_hash(&result);
}

void check_threads_of(program *result, const char *const *command) {
    game_play_with(result, command, WORDS("--threads", "3"));
    assert_int_equal(hash_after(command, WORDS("--threads", "1")), program_hash(result));
}

void check_sync_test_and_replay_of(const char *const *command) {
    const char *recording = scratch_path("checked.replay");
    unsigned long long hash = hash_after(command, WORDS("--sync-test", "--record", recording));
    assert_int_equal(hash_after(WORDS(command[0]), WORDS("--replay", recording)), hash);
}

void check_save_of(unsigned saved_at, unsigned ends_at, const char *const *command) {
    const char *save = scratch_path("checked.save");
    const char *recording = scratch_path("checked.replay");
    char middle[LONGEST_NUMBER];
    char end[LONGEST_NUMBER];
    snprintf(middle, sizeof middle, "%u", saved_at);
    snprintf(end, sizeof end, "%u", ends_at);

    unsigned long long hash = hash_after(command, WORDS("--ticks", end));
    hash_after(command, WORDS("--ticks", middle, "--save", save));
    assert_int_equal(hash_after(command, WORDS("--ticks", end, "--load", save, "--record", recording)), hash);
    assert_int_equal(hash_after(WORDS(command[0]), WORDS("--replay", recording)), hash);
}
