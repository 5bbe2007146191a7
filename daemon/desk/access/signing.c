/* Signing in and out, and taking a session over to a phone. */
#include "base/clock.h"
#include "base/log.h"
#include "desk/access/sessions.h"
#include "desk/access/users.h"
#include "desk/http/routes.h"
#include "desk/http/throttle.h"
#include "lib/tables/plaintext.h"
#include "lib/text.h"

#include <inttypes.h>
#include <qrencode.h>
#include <sodium.h>
#include <string.h>

enum {
    PLACE_LIMIT = 1000 /* bytes; what a QR code still holds with ease */
};

static void describe(struct request *request, const char *name)
{
    reply_json(request, json_pack("{s:s?, s:I}", "name", name, "maxUpload",
                                  (json_int_t)request->desk->settings->max_upload));
}

void signing_who(struct request *request)
{
    describe(request, request->who.name);
}

/* One at a time, since each takes 64 MB. A name that nobody has takes as long. */
static bool is_password(const struct account *account, const char *typed)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    char unused[crypto_pwhash_STRBYTES];
    size_t length = strnlen(typed, PASSWORD_LIMIT + 1);
    pthread_mutex_lock(&lock);
    int status = account->name != NULL
                     ? crypto_pwhash_argon2id_str_verify(account->password, typed, length)
                     : crypto_pwhash_argon2id_str(unused, typed, length,
                                                  crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                                  crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE);
    pthread_mutex_unlock(&lock);
    return status == 0 && account->name != NULL;
}

void signing_in(struct request *request)
{
    struct arena *arena = &request->arena;
    const char *name =
        text_lower(plaintext_trim(arena_copy_text(arena, request_text(request, "name")), " ", " "));
    int64_t seconds = (throttle_guess(request->address, name, clock_now()) + 999) / 1000;
    if (seconds > 0) {
        reply_refusal(request, MHD_HTTP_TOO_MANY_REQUESTS,
                      "there were too many wrong tries; wait %" PRId64 " seconds", seconds);
        reply_header(request, "Retry-After", arena_format(arena, "%" PRId64, seconds));
        return;
    }
    struct account account = account_load(request->desk->roots[FOLDER_STATE], name, arena);
    if (!is_password(&account, request_text(request, "password"))) {
        /* What isn't a name may be a password in the wrong field. */
        log_warning("desk", "%s failed to sign in as %s", request->address,
                    account.name != NULL ? name : "someone unknown");
        reply_refusal(request, MHD_HTTP_UNAUTHORIZED, "the name or the password is wrong");
        return;
    }
    throttle_forgive(request->address, name);
    struct error error;
    const char *cookie = sessions_begin(request, &account, &error);
    if (cookie == NULL) {
        reply_failure(request, &error);
        return;
    }
    describe(request, name);
    reply_header(request, "Set-Cookie", cookie);
}

void signing_out(struct request *request)
{
    describe(request, NULL);
    reply_header(request, "Set-Cookie", sessions_end(request));
}

/* Answers with a link to the page at `place`, and its QR code as rows of "0" and "1". */
void signing_phone(struct request *request)
{
    const char *url = request->desk->settings->url;
    struct error error;
    if (request->is_local) {
        reply_json(request, json_pack("{s:n}", "link"));
        return;
    }
    const char *ticket = sessions_ticket(request, &error);
    if (ticket == NULL) {
        reply_failure(request, &error);
        return;
    }
    const char *place = request_text(request, "place");
    const char *link =
        arena_format(&request->arena, "%s/?token=%s#%s", url != NULL ? url : request->origin,
                     ticket, strlen(place) <= PLACE_LIMIT ? place : "");
    QRcode *code = QRcode_encodeString8bit(link, 0, QR_ECLEVEL_M);
    json_t *rows = json_array();
    for (int y = 0; code != NULL && y < code->width; y++) {
        char *row = ARENA_NEW(&request->arena, char, (size_t)code->width + 1);
        for (int x = 0; x < code->width; x++) {
            row[x] = (code->data[y * code->width + x] & 1) != 0 ? '1' : '0';
        }
        json_array_append_new(rows, json_string(row));
    }
    QRcode_free(code);
    reply_json(request, json_pack("{s:o, s:o, s:i}", "link", json_text(link), "rows", rows,
                                  "minutes", TICKET_MINUTES));
}
