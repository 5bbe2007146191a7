/* Listens, and takes each request through the guard, its route and its handler. */
#ifndef DESK_HTTP_SERVER_H
#define DESK_HTTP_SERVER_H

#include "desk/desk.h"

struct server;

struct server *server_start(struct desk *desk, struct error *error);

/* Where a browser finds it, such as "http://127.0.0.1:8780". */
const char *server_address(const struct server *server);

/* Returns once every request has ended. */
void server_stop(struct server *server);

#endif
