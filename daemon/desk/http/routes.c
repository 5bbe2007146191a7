#include "desk/http/routes.h"

#include "base/path.h"
#include "desk/access/sessions.h"
#include "lib/text.h"

#include <limits.h>
#include <string.h>

enum {
    PATH_LIMIT = 2000 /* bytes; the daemon reads somewhat longer ones */
};

/* tests/desk/rights.test.js reads this table, and tries each route as each kind of person. */
static const struct route ROUTES[] = {
    {"PUT", "/inbox/", NEEDS_TEACHER, inbox_finish_upload, true},
    {"GET", "/outbox/", NEEDS_TEACHER, outbox_download, false},

    {"GET", "/", NEEDS_NOTHING, pages_front, false},
    {"GET", PRIVATE "pages/", NEEDS_NOTHING, pages_file, false},
    {"GET", PRIVATE "session", NEEDS_NOTHING, signing_who, false},
    {"POST", PRIVATE "session", NEEDS_NOTHING, signing_in, false},
    {"DELETE", PRIVATE "session", NEEDS_ACCOUNT, signing_out, false},
    {"POST", PRIVATE "phone", NEEDS_ACCOUNT, signing_phone, false},
    {"GET", PRIVATE "overview", NEEDS_ACCOUNT, overview_get, false},

    {"POST", PRIVATE "folder/", NEEDS_TEACHER, inbox_make_folder, false},
    {"GET", PRIVATE "folder/", NEEDS_TEACHER, listing_folder, false},
    {"GET", PRIVATE "result/", NEEDS_TEACHER, listing_result, false},
    {"GET", PRIVATE "table/", NEEDS_TEACHER, outbox_table, false},
    {"GET", PRIVATE "report/", NEEDS_TEACHER, report_get, false},
    {"GET", PRIVATE "picture/", NEEDS_TEACHER, report_picture, false},
    {"GET", PRIVATE "history/", NEEDS_TEACHER, report_history, false},
    {"POST", PRIVATE "decisions/", NEEDS_TEACHER, deciding_post, false},

    {"GET", PRIVATE "events/", NEEDS_MARKER, events_get, false},
    {"GET", PRIVATE "marking/", NEEDS_MARKER, marking_progress, false},
    {"POST", PRIVATE "answer/", NEEDS_MARKER, marking_hand_out, false},
    {"GET", PRIVATE "answer/", NEEDS_MARKER, marking_picture, false},
    {"POST", PRIVATE "mark/", NEEDS_MARKER, marking_post, false},
    {"POST", PRIVATE "rubric/", NEEDS_MARKER, rubric_post, false},
};

static bool find_route(struct request *request, const char *method, const char *url)
{
    bool is_known = false;
    method = text_equal(method, MHD_HTTP_METHOD_HEAD) ? MHD_HTTP_METHOD_GET : method;
    for (const struct route *route = ROUTES; route < ROUTES + COUNT_OF(ROUTES); route++) {
        bool has_rest = text_ends_with(route->prefix + 1, "/");
        if (has_rest ? text_starts_with(url, route->prefix) : text_equal(url, route->prefix)) {
            is_known = true;
            request->route = text_equal(method, route->method) ? route : request->route;
        }
    }
    if (request->route == NULL) {
        return is_known
                   ? reply_refusal(request, MHD_HTTP_METHOD_NOT_ALLOWED, "that takes no %s", method)
                   : reply_refusal(request, MHD_HTTP_NOT_FOUND, "there is no such page");
    }
    request->path = arena_copy_text(&request->arena, url + strlen(request->route->prefix));
    return true;
}

static bool check_path(struct request *request)
{
    const char *path = request->path;
    if (!path_is_visible(path)) {
        return reply_refusal(
            request, MHD_HTTP_BAD_REQUEST,
            "a path is names with single slashes between, and none starts with a dot");
    }
    bool is_short = strlen(path) <= PATH_LIMIT;
    for (const char *name = path; is_short && name != NULL; name = strchr(name + 1, '/')) {
        is_short = strcspn(name + (name != path), "/") <= NAME_MAX;
    }
    if (!is_short) {
        return reply_refusal(request, MHD_HTTP_BAD_REQUEST,
                             "a name may have %d bytes, and a path %d", NAME_MAX, PATH_LIMIT);
    }
    size_t top = strcspn(path, "/");
    const struct config_queue *queue = config_find_queue(request->config, path, top);
    request->folder =
        queue != NULL ? arena_format(&request->arena, "%s%s", queue->name, path + top) : path;
    return true;
}

bool routes_admit(struct request *request, const char *method, const char *url)
{
    if (!find_route(request, method, url)) {
        return false;
    }
    enum need need = request->route->need;
    bool has_token = sessions_identify(request);
    /* A browser sends its cookie unasked, but says where a change comes from. */
    if (request->who.name != NULL && !has_token && request_header(request, "Origin") == NULL &&
        !text_equal(request->route->method, MHD_HTTP_METHOD_GET)) {
        return reply_refusal(request, MHD_HTTP_FORBIDDEN, "a cookie counts only beside an Origin");
    }
    if (need != NEEDS_NOTHING && request->who.name == NULL) {
        reply_refusal(request, MHD_HTTP_UNAUTHORIZED,
                      has_token ? "that token isn't known" : "sign in first");
        reply_header(request, "WWW-Authenticate", "Bearer");
        return false;
    }
    return need < NEEDS_MARKER ||
           (check_path(request) &&
            (account_role(&request->who, request->folder) >=
                 (need == NEEDS_TEACHER ? ROLE_TEACHER : ROLE_MARKER) ||
             reply_refusal(request, MHD_HTTP_FORBIDDEN, "you aren't a %s of %s",
                           need == NEEDS_TEACHER ? "teacher" : "marker", request->path)));
}
