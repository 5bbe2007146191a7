/* The daemon's end of its link to the courier. With no broker in the config, it does nothing. */
#ifndef WORKERS_RELAY_H
#define WORKERS_RELAY_H

#include "base/json.h"
#include "workers/errand.h"

#include <uv.h>

struct relay;

/* Unless it `is_patient`, no errand waits. `on_change` is called when there may be more room. */
struct relay *relay_new(uv_loop_t *loop, bool is_patient, void (*on_change)(void *context),
                        void *context);

/* Whether the files that the settings name can be read. */
bool relay_check(const struct config_remote *remote, struct error *error);

/* It starts another courier only if something has changed. */
void relay_configure(struct relay *relay, const struct config_remote *remote);

/* Whether the config has a broker. It takes NULL too. */
bool relay_is_on(const struct relay *relay);

/* How many errands of a kind keep the machines that there are now busy. */
size_t relay_width(const struct relay *relay, const char *kind);

/* Whether another should be sent. With no machine, one that may wait is sent to wait for the first.
 */
bool relay_has_room(const struct relay *relay, const char *kind, bool may_wait);

/* Its `on_end` is called once, from the loop and never from this call. */
void relay_send(struct relay *relay, struct errand *errand);

/* Borrowed: its "machines", each with "name", "slots", "busy", "done" and "kinds"; and any
 * "trouble". */
const json_t *relay_report(const struct relay *relay);

/* All errands, and any sent later, end as cancelled. */
void relay_stop(struct relay *relay);

/* It is freed from the loop. No errand may be left. */
void relay_close(struct relay *relay);

#endif
