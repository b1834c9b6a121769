// A world whose memory is capped, for going past limits.
#ifndef TESTS_LIMITS_CAPPED_H
#define TESTS_LIMITS_CAPPED_H

#include "support/stage.h"
#include "troupe/troupe.h"

enum { MOST_BYTES = 64 << 20 };

typedef struct Horn {
    float length;
} Horn;
static TRP_COMPONENT(Horn, .fields = TRP_FIELDS(TRP_FIELD(Horn, length)), .several = true);

static trp_error error;

static inline int open_capped(void **state) {
    int failed = stage_open(state);
    world_heap.most_bytes = MOST_BYTES;
    return failed;
}

static inline void assert_refused(bool succeeded, const char *limit) {
    assert_false(succeeded);
    assert_contains(error.message, limit);
    assert_int_equal(error.status, TRP_ERROR_LIMIT);
}

#endif
