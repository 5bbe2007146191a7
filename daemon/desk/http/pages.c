/* The pages' own files, which are in the program. They hold no data, so anyone may have them. */
#include "desk/access/sessions.h"
#include "desk/http/routes.h"
#include "grading/outputs/page.h"
#include "lib/text.h"

extern const struct embedded_file DESK_FILES[];

/* They are served as they lie in the source, so that imports mean the same in both. */
#define DESK_FOLDER "desk/pages/"
#define SHARED_FOLDER "grading/outputs/pages/"

static void serve(struct request *request, const struct embedded_file *files, const char *name,
                  const char *type)
{
    while (files->path != NULL && !text_equal(files->path, name)) {
        files++;
    }
    if (files->path == NULL || type == NULL) {
        reply_refusal(request, MHD_HTTP_NOT_FOUND, "there is no such page");
        return;
    }
    reply_with(request, MHD_HTTP_OK, type,
               MHD_create_response_from_buffer(files->length, (void *)files->data,
                                               MHD_RESPMEM_PERSISTENT));
}

/* A token is traded for a cookie, and so leaves the address bar. */
void pages_front(struct request *request)
{
    const char *token = request_parameter(request, "token");
    if (*token == '\0') {
        serve(request, DESK_FILES, "index.html", "text/html; charset=utf-8");
        return;
    }
    struct error error;
    struct account account = sessions_redeem(request, token);
    const char *cookie = account.name != NULL ? sessions_begin(request, &account, &error) : NULL;
    if (account.name != NULL && cookie == NULL) {
        reply_failure(request, &error);
        return;
    }
    reply_with(request, MHD_HTTP_SEE_OTHER, "text/plain",
               MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT));
    reply_header(request, "Location", cookie != NULL ? "/" : "/?stale");
    if (cookie != NULL) {
        reply_header(request, "Set-Cookie", cookie);
    }
}

void pages_file(struct request *request)
{
    const char *path = request->path;
    const char *type = text_ends_with(path, ".js")    ? "text/javascript; charset=utf-8"
                       : text_ends_with(path, ".css") ? "text/css; charset=utf-8"
                       : text_ends_with(path, ".svg") ? "image/svg+xml"
                                                      : NULL;
    if (text_starts_with(path, SHARED_FOLDER)) {
        serve(request, PAGE_FILES, path + sizeof SHARED_FOLDER - 1, type);
    } else {
        serve(request, DESK_FILES,
              text_starts_with(path, DESK_FOLDER) ? path + sizeof DESK_FOLDER - 1 : "", type);
    }
}
