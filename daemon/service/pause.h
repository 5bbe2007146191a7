/* Work that has stopped for a reason that is no file's fault, and is tried again ever slower. */
#ifndef SERVICE_PAUSE_H
#define SERVICE_PAUSE_H

#include <stdbool.h>
#include <stdint.h>

/* `{0}` is no pause. */
struct pause {
    char *reason; /* NULL unless paused */
    int64_t until;
    int64_t delay;
};

/* Starts or prolongs a pause. Only its start is logged. `what` is "publishing" or a queue. */
void pause_begin(struct pause *pause, const char *what, const char *reason);

/* Whether it is too early to try again. */
bool pause_holds(const struct pause *pause, int64_t now);

/* Ends the pause, if there is one and it has run its time. */
void pause_end(struct pause *pause, const char *what);

#endif
