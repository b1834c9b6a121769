#include "support/test.h"

#include <stdatomic.h>

enum { WORKERS = 4, MOST_PIECES = 50 };

typedef struct job {
    uint32_t runs[MOST_PIECES];
    atomic_int busy[WORKERS];
    atomic_bool shared_a_worker;
} job;

static void do_piece(void *context, uint32_t index, uint32_t worker) {
    job *work = context;
    if (work->busy[worker]++ != 0) {
        work->shared_a_worker = true;
    }
    work->runs[index]++;
    work->busy[worker]--;
}

TEST(every_piece_of_every_job_runs_once_and_no_worker_runs_two_at_a_time) {
    trp_threads *threads = trp_threads_create(NULL, WORKERS, NULL);
    trp_tasks tasks = trp_threads_tasks(threads);
    assert_int_equal(trp_tasks_workers(&tasks), WORKERS);
    for (uint32_t round = 0; round < 3000; round++) {
        job work = {0};
        trp_tasks_run(&tasks, do_piece, &work, round % MOST_PIECES);
        for (uint32_t i = 0; i < MOST_PIECES; i++) {
            assert_int_equal(work.runs[i], i < round % MOST_PIECES);
        }
        assert_false(work.shared_a_worker);
    }
    trp_threads_destroy(threads);
}

TEST(too_many_threads_are_refused) {
    trp_error error;
    assert_null(trp_threads_create(NULL, TRP_MAX_WORKERS + 1, &error));
    assert_contains(error.message, "must be 1 to 64");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_piece_of_every_job_runs_once_and_no_worker_runs_two_at_a_time),
        cmocka_unit_test(too_many_threads_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
