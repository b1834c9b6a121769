// Where the server's threads leave questions for the game's thread, which looks in once a frame and never waits.
#ifndef TRPI_INSPECTOR_MAILBOX_H
#define TRPI_INSPECTOR_MAILBOX_H

#include <jansson.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

// It holds one question at a time. Whoever else has one waits their turn.
typedef struct trpi_mailbox {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    _Atomic(const json_t *) question; // NULL again once it has been answered.
    json_t *answer;
    bool taken; // From the asking until the asker has collected the answer.
    bool closed;
} trpi_mailbox;

#define TRPI_EMPTY_MAILBOX ((trpi_mailbox){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER})

// For the server: waits for the answer, which is the caller's. NULL if there is none, or the box has been closed.
json_t *trpi_mailbox_ask(trpi_mailbox *box, const json_t *question);

// For the game: the question that waits, or NULL. It must be answered, and the answer is taken over.
const json_t *trpi_mailbox_question(trpi_mailbox *box);
void trpi_mailbox_answer(trpi_mailbox *box, json_t *answer);

// Sends away those who wait, and any who come later.
void trpi_mailbox_close(trpi_mailbox *box);

#endif
