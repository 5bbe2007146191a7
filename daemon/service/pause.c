#include "service/pause.h"

#include "base/clock.h"
#include "base/log.h"
#include "lib/text.h"

enum {
    FIRST_DELAY = 250,
    LONGEST_DELAY = 4000
};

void pause_begin(struct pause *pause, const char *what, const char *reason)
{
    int64_t now = clock_now();
    if (pause->reason == NULL) {
        log_error("paused", "%s is paused: %s; nothing is lost, and it resumes by itself", what,
                  reason);
        pause->delay = FIRST_DELAY;
    } else if (pause_holds(pause, now)) {
        return; /* another job that was under way has met the same trouble */
    } else if (pause->delay < LONGEST_DELAY) {
        pause->delay *= 2;
    }
    text_replace(&pause->reason, reason);
    pause->until = now + pause->delay;
}

bool pause_holds(const struct pause *pause, int64_t now)
{
    return pause->reason != NULL && now < pause->until;
}

void pause_end(struct pause *pause, const char *what)
{
    if (pause->reason != NULL && !pause_holds(pause, clock_now())) {
        log_info("resumed", "%s has resumed", what);
        text_replace(&pause->reason, NULL);
    }
}
