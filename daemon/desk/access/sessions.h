/*
 * Who a request is from: by a token, which lasts, or by a browser's cookie. A session, or a ticket
 * that begins one on a phone, is state/desk/sessions/DIGEST:
 *
 *     {"graderd_session": 1, "name": NAME, "proof": DIGEST, "until": SECONDS, "is_ticket": BOOL}
 *
 * It ends when its account goes, or gets another password. The owner's token is state/desk/owner.
 */
#ifndef DESK_ACCESS_SESSIONS_H
#define DESK_ACCESS_SESSIONS_H

#include "desk/http/request.h"

enum {
    TICKET_MINUTES = 10
};

/* Keeps a second desk out, and sets the owner's token. */
bool sessions_open(struct desk *desk, struct error *error);

/* Deletes those that are over. */
void sessions_sweep(const struct desk *desk);

/* Sets the request's account, which may be nobody. Returns whether it went by a token. */
bool sessions_identify(struct request *request);

/* Whose a token or a ticket is. A ticket is used up. */
struct account sessions_redeem(struct request *request, const char *token);

/* These two return what Set-Cookie is to say. */
const char *sessions_begin(struct request *request, const struct account *account,
                           struct error *error);
const char *sessions_end(struct request *request);

const char *sessions_ticket(struct request *request, struct error *error);

#endif
