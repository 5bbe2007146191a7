/*
 * What all of the desk's requests share. Each connection has a thread of its own, so a handler is a
 * plain function that may wait for the disk.
 */
#ifndef DESK_DESK_H
#define DESK_DESK_H

#include "config/config.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    SECRET_LENGTH = 48 /* hexadecimal digits of a token or a session's name */
};

struct desk {
    const struct config *_Atomic config; /* for its queues; an earlier one stays usable */
    const struct config_desk *settings;
    const char *const *roots;
    char owner_token[SECRET_LENGTH + 1];
    atomic_bool is_stopping;

    pthread_mutex_t exams_lock;
    struct live_exam *exams; /* a list that only grows */
};

#endif
