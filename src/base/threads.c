#include "troupe/base.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

// A tick runs several short jobs close together, and waking a thread costs more than some of them. So a thread polls
// this many times, about 20 microseconds, before it sleeps.
enum { POLLS_BEFORE_SLEEP = 40000 };

typedef struct helper {
    trp_threads *threads;
    pthread_t thread;
    uint32_t worker;
} helper;

struct trp_threads {
    trp_allocator allocator;
    pthread_mutex_t lock;
    pthread_cond_t job_posted;
    pthread_cond_t job_left;

    // Written under the lock, and only while no helper is inside a job.
    trp_task *task;
    void *context;
    uint32_t count;
    bool open; // Helpers may still join the job. One that wakes too late is not waited for.
    bool closing;

    atomic_uint job_number;
    atomic_uint next_index;
    atomic_uint helpers_inside;

    uint32_t helper_count;
    helper helpers[TRP_MAX_WORKERS - 1];
};

static void poll_while(const atomic_uint *value, bool equal, unsigned expected) {
    for (int polls = 0; polls < POLLS_BEFORE_SLEEP; polls++) {
        if ((atomic_load_explicit(value, memory_order_relaxed) == expected) != equal) {
            return;
        }
    }
}

static void take_pieces(trp_threads *threads, uint32_t worker) {
    for (;;) {
        uint32_t index = atomic_fetch_add_explicit(&threads->next_index, 1, memory_order_relaxed);
        if (index >= threads->count) {
            return;
        }
        threads->task(threads->context, index, worker);
    }
}

static void *help(void *argument) {
    const helper *self = argument;
    trp_threads *threads = self->threads;
    unsigned seen = 0;
    for (bool closing = false; !closing;) {
        poll_while(&threads->job_number, true, seen);
        pthread_mutex_lock(&threads->lock);
        while (threads->job_number == seen) {
            pthread_cond_wait(&threads->job_posted, &threads->lock);
        }
        seen = threads->job_number;
        closing = threads->closing;
        if (threads->open) {
            threads->helpers_inside++;
            pthread_mutex_unlock(&threads->lock);
            take_pieces(threads, self->worker);
            pthread_mutex_lock(&threads->lock);
            threads->helpers_inside--;
            pthread_cond_signal(&threads->job_left);
        }
        pthread_mutex_unlock(&threads->lock);
    }
    return NULL;
}

static void run_job(void *user, trp_task *task, void *context, uint32_t count) {
    trp_threads *threads = user;
    pthread_mutex_lock(&threads->lock);
    threads->task = task;
    threads->context = context;
    threads->count = count;
    threads->next_index = 0;
    threads->open = true;
    threads->job_number++;
    pthread_mutex_unlock(&threads->lock);
    pthread_cond_broadcast(&threads->job_posted);

    take_pieces(threads, 0);

    poll_while(&threads->helpers_inside, false, 0);
    pthread_mutex_lock(&threads->lock);
    threads->open = false;
    while (threads->helpers_inside > 0) {
        pthread_cond_wait(&threads->job_left, &threads->lock);
    }
    pthread_mutex_unlock(&threads->lock);
}

trp_threads *trp_threads_create(const trp_allocator *allocator, uint32_t workers, trp_error *error) {
    if (workers < 1 || workers > TRP_MAX_WORKERS) {
        trp_fail(error, TRP_ERROR_LIMIT, "cannot use %u threads: the number must be 1 to %d", workers, TRP_MAX_WORKERS);
        return NULL;
    }
    trp_threads *threads = trp_allocate(allocator, 1, sizeof *threads);
    if (!threads) {
        trp_fail(error, TRP_ERROR_MEMORY, "out of memory for a pool of threads");
        return NULL;
    }
    threads->allocator = allocator ? *allocator : (trp_allocator){0};
    pthread_mutex_init(&threads->lock, NULL);
    pthread_cond_init(&threads->job_posted, NULL);
    pthread_cond_init(&threads->job_left, NULL);
    for (uint32_t worker = 1; worker < workers; worker++) {
        helper *next = &threads->helpers[threads->helper_count];
        *next = (helper){.threads = threads, .worker = worker};
        if (pthread_create(&next->thread, NULL, help, next) != 0) {
            trp_threads_destroy(threads);
            trp_fail(error, TRP_ERROR_SYSTEM, "the system refused thread %u of %u; ask for fewer", worker + 1, workers);
            return NULL;
        }
        threads->helper_count++;
    }
    return threads;
}

void trp_threads_destroy(trp_threads *threads) {
    if (!threads) {
        return;
    }
    pthread_mutex_lock(&threads->lock);
    threads->closing = true;
    threads->job_number++;
    pthread_mutex_unlock(&threads->lock);
    pthread_cond_broadcast(&threads->job_posted);
    for (uint32_t i = 0; i < threads->helper_count; i++) {
        pthread_join(threads->helpers[i].thread, NULL);
    }
    pthread_cond_destroy(&threads->job_left);
    pthread_cond_destroy(&threads->job_posted);
    pthread_mutex_destroy(&threads->lock);
    trp_allocator allocator = threads->allocator;
    trp_free(&allocator, threads, 1, sizeof *threads);
}

trp_tasks trp_threads_tasks(trp_threads *threads) {
    return (trp_tasks){.run = run_job, .user = threads, .workers = threads->helper_count + 1};
}

uint32_t trp_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : count > TRP_MAX_WORKERS ? TRP_MAX_WORKERS : (uint32_t)count;
}
