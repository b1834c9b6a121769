// A world for one test, with a journal that callbacks write to. The test fails if the world leaks, or if it reports
// something that the test did not ask about.
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include "support/test.h"
#include "troupe/component.h"

extern trp_world *world;
extern test_heap world_heap;

#define stage_test(name) cmocka_unit_test_setup_teardown(name, stage_open, stage_close)

int stage_open(void **state);
int stage_close(void **state);

// Adds an entry to the journal.
void note(const char *format, ...) TRP_PRINTF(1);

// Checks the entries since the last check, joined by spaces.
#define assert_journal(expected) assert_string_equal(journal_take(), (expected))
const char *journal_take(void);

// Checks that there was exactly one report since the last check, and what it says.
#define assert_reported(part)                                                                                          \
    do {                                                                                                               \
        assert_int_equal(reports_take(), 1);                                                                           \
        assert_contains(trp_last_report(world)->message, (part));                                                      \
    } while (0)
uint32_t reports_take(void);

void run_ticks(uint32_t count);

const char *name_of(const trp_self *self);

#endif
