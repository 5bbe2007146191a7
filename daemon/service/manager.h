/* Talks to systemd. Where the daemon wasn't started by it, none of this does anything. */
#ifndef SERVICE_MANAGER_H
#define SERVICE_MANAGER_H

#include <uv.h>

/* Comes first. If standard error leads to the journal, the log then goes there, with fields. */
void manager_connect(void);

/* Feeds the watchdog from the loop, so that a loop that hangs is noticed. The caller closes it. */
void manager_start_watchdog(uv_loop_t *loop, uv_timer_t *timer);

/* `status` is the line that systemctl shows. */
void manager_say_ready(const char *status);
void manager_say_reloading(void);
void manager_say_stopping(void);

#endif
