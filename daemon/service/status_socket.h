/*
 * How `graderd status` and the desk learn what only the running daemon knows. They connect to a
 * socket in state/, and read one JSON object, which is private:
 *
 *     {"problems": [TEXT], "hooked": {QUEUE: true}, "files": {KEY: {"queue", "running", "reason"}}}
 *
 * "files" leaves out those that are simply in line. Its keys are hashes of the paths, so that an
 * enquirer learns nothing of files that it can't list itself.
 */
#ifndef SERVICE_STATUS_SOCKET_H
#define SERVICE_STATUS_SOCKET_H

#include "base/json.h"
#include "service/job.h"

struct status_socket;

/*
 * Returns NULL, after a warning, where there can be no socket. `*config_problem` is read at each
 * enquiry, and may be NULL.
 */
struct status_socket *status_socket_open(uv_loop_t *loop, const struct stages *stages,
                                         char *const *config_problem);

/* It is freed as the loop runs out. */
void status_socket_close(struct status_socket *server);

/* The enquirer's side. Waits a few seconds at most. The caller releases the answer. */
json_t *status_socket_ask(const struct config *config, struct error *error);

/* What an answer, which may be NULL, says of this path in the inbox; or NULL. */
const json_t *status_socket_find(const json_t *answer, const char *path);

#endif
