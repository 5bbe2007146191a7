/* One request, and the ways to answer it. */
#ifndef DESK_HTTP_REQUEST_H
#define DESK_HTTP_REQUEST_H

#include "base/json.h"
#include "desk/access/accounts.h"
#include "desk/desk.h"

#include <microhttpd.h>

/* The pages' own routes. They may change with any release. */
#define PRIVATE "/_private/"

struct request {
    struct desk *desk;
    const struct config *config;
    struct MHD_Connection *connection;
    struct arena arena;

    /* What the guard finds. */
    const char *address; /* the client's, even behind a proxy */
    const char *origin;  /* the desk's, as the client knows it */
    bool is_secure;
    bool is_local; /* the client knows it by a loopback name */

    const struct route *route;
    const char *path;   /* what follows the route's prefix */
    const char *folder; /* the same, with a queue's own folder in place of its teacher's */
    struct account who; /* with no name for nobody */

    uint64_t received;
    struct buffer body;
    json_t *json;          /* the body of a POST */
    struct upload *upload; /* where that of a PUT goes */

    unsigned status;
    struct MHD_Response *response; /* NULL until it is answered */
};

/* NULL if there is none. */
const char *request_header(const struct request *request, const char *name);

/* A parameter of the URL, and a text in the JSON body; or "". */
const char *request_parameter(const struct request *request, const char *name);
const char *request_text(const struct request *request, const char *name);

/* Takes the response over, and adds the headers that every answer has. */
void reply_with(struct request *request, unsigned status, const char *type,
                struct MHD_Response *response);

/* These take the JSON over. */
void reply_json(struct request *request, json_t *json);
void reply_json_text(struct request *request, struct buffer *text);

/* Answers {"error": MESSAGE}. Returns false. */
bool reply_refusal(struct request *request, unsigned status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* For a fault that isn't the client's. The log gets the message, which may name our folders. */
bool reply_failure(struct request *request, const struct error *error);

/* Like reply_with, for what a browser must save and never show. */
void reply_download(struct request *request, const char *name, struct MHD_Response *response);

void reply_header(struct request *request, const char *name, const char *value);

/* Text as a part of a URL, with its slashes kept. */
const char *url_escaped(const char *text, struct arena *arena);

#endif
