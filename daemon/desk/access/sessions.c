#include "desk/access/sessions.h"

#include "base/path.h"
#include "base/tree.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#define SESSIONS_FOLDER DESK_FOLDER_NAME "/sessions"
#define OWNER_FILE DESK_FOLDER_NAME "/owner"
#define SESSION_FORMAT "graderd_session"

enum {
    SESSION_SECONDS = 7 * 24 * 3600
};

bool sessions_open(struct desk *desk, struct error *error)
{
    const char *state = desk->roots[FOLDER_STATE];
    if (!private_folder_make(state, error)) {
        return false;
    }
    struct arena arena = {0};
    /* Two would hand out the same answers. The lock lasts as long as the process. */
    int folder = open(arena_format(&arena, "%s/" DESK_FOLDER_NAME, state), O_RDONLY | O_CLOEXEC);
    bool good =
        (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) == 0) ||
        (errno == EWOULDBLOCK ? error_set(error, "another desk is serving %s", state)
                              : error_system(error, "can't use %s/" DESK_FOLDER_NAME, state));
    json_t *known = private_file_load(state, OWNER_FILE, "graderd_owner");
    const char *token = json_member_text(known, "token");
    if (good && strlen(token) != SECRET_LENGTH) {
        token = secret_new(&arena);
        good = private_file_save(
            state, OWNER_FILE, json_pack("{s:i, s:s}", "graderd_owner", 1, "token", token), error);
    }
    snprintf(desk->owner_token, sizeof desk->owner_token, "%s", token);
    json_decref(known);
    arena_free(&arena);
    return good;
}

static bool sweep(const struct tree_item *item, void *context)
{
    (void)context;
    if (item->status->st_mtime < time(NULL) - SESSION_SECONDS) {
        unlinkat(item->folder_fd, item->name, 0);
    }
    return false;
}

void sessions_sweep(const struct desk *desk)
{
    struct error ignored; /* they count for nothing either way */
    tree_walk(desk->roots[FOLDER_STATE], SESSIONS_FOLDER, sweep, NULL, &ignored);
}

static struct account find_account(struct request *request, const char *name)
{
    struct arena *arena = &request->arena;
    if (!text_equal(name, OWNER_NAME)) {
        return account_load(request->desk->roots[FOLDER_STATE], name, arena);
    }
    struct account owner = {OWNER_NAME, .token = secret_digest(request->desk->owner_token, arena)};
    account_grant(&owner, (struct right){ROLE_TEACHER, ""}, arena);
    return owner;
}

/* Only digests are compared, so the time that it takes tells nothing of a secret. */
static struct account account_of_token(struct request *request, const char *token)
{
    const char *dot = strrchr(token, '.');
    struct account account = find_account(
        request,
        dot != NULL ? arena_copy(&request->arena, token, (size_t)(dot - token)) : OWNER_NAME);
    return account.name != NULL && text_equal(account.token, secret_digest(token, &request->arena))
               ? account
               : (struct account){0};
}

static const char *path_of(struct request *request, const char *secret)
{
    return arena_format(&request->arena, SESSIONS_FOLDER "/%s",
                        secret_digest(secret, &request->arena));
}

static bool forget(struct request *request, const char *secret)
{
    return unlink(arena_format(&request->arena, "%s/%s", request->desk->roots[FOLDER_STATE],
                               path_of(request, secret))) == 0;
}

static struct account account_of_session(struct request *request, const char *secret,
                                         bool is_ticket)
{
    json_t *session = private_file_load(request->desk->roots[FOLDER_STATE],
                                        path_of(request, secret), SESSION_FORMAT);
    struct account account = find_account(request, json_member_text(session, "name"));
    bool holds = account.name != NULL &&
                 text_equal(account.token, json_member_text(session, "proof")) &&
                 json_integer_value(json_object_get(session, "until")) > time(NULL) &&
                 json_is_true(json_object_get(session, "is_ticket")) == is_ticket;
    json_decref(session);
    return holds ? account : (struct account){0};
}

/* A browser keeps cookies by host alone, so desks on other ports need other names. */
static const char *cookie_name(struct request *request)
{
    return arena_format(&request->arena, "%sgraderd-%08" PRIx32,
                        request->is_secure ? "__Host-" : "",
                        (uint32_t)text_hash(request->origin, strlen(request->origin)));
}

static const char *cookie_of(struct request *request)
{
    return MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, cookie_name(request));
}

static const char *set_cookie(struct request *request, const char *secret, int seconds)
{
    return arena_format(&request->arena, "%s=%s; Max-Age=%d; Path=/; HttpOnly; SameSite=Strict%s",
                        cookie_name(request), secret, seconds,
                        request->is_secure ? "; Secure" : "");
}

bool sessions_identify(struct request *request)
{
    static const char SCHEME[] = "Bearer ";
    const char *header = request_header(request, "Authorization");
    const char *cookie = cookie_of(request);
    /* A proxy in front may have a scheme of its own. */
    if (header != NULL && strncasecmp(header, SCHEME, strlen(SCHEME)) == 0) {
        request->who = account_of_token(request, header + strlen(SCHEME));
        return true;
    }
    request->who =
        cookie != NULL ? account_of_session(request, cookie, false) : (struct account){0};
    return false;
}

struct account sessions_redeem(struct request *request, const char *token)
{
    struct account account = account_of_session(request, token, true);
    return account.name != NULL && forget(request, token) ? account
                                                          : account_of_token(request, token);
}

static const char *begin(struct request *request, const struct account *account, bool is_ticket,
                         struct error *error)
{
    const char *secret = secret_new(&request->arena);
    json_int_t until = time(NULL) + (is_ticket ? TICKET_MINUTES * 60 : SESSION_SECONDS);
    json_t *session =
        json_pack("{s:i, s:s, s:s, s:I, s:b}", SESSION_FORMAT, 1, "name", account->name, "proof",
                  account->token, "until", until, "is_ticket", is_ticket);
    return private_file_save(request->desk->roots[FOLDER_STATE], path_of(request, secret), session,
                             error)
               ? secret
               : NULL;
}

const char *sessions_begin(struct request *request, const struct account *account,
                           struct error *error)
{
    const char *secret = begin(request, account, false, error);
    return secret != NULL ? set_cookie(request, secret, SESSION_SECONDS) : NULL;
}

const char *sessions_end(struct request *request)
{
    const char *cookie = cookie_of(request);
    if (cookie != NULL) {
        forget(request, cookie);
    }
    return set_cookie(request, "", 0);
}

const char *sessions_ticket(struct request *request, struct error *error)
{
    return begin(request, &request->who, true, error);
}
