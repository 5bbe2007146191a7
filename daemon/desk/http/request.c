#include "desk/http/request.h"

#include "base/log.h"
#include "lib/text.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#define PAGE_POLICY                                                                                \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
#define OTHER_POLICY "default-src 'none'; frame-ancestors 'none'"

const char *request_header(const struct request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *request_parameter(const struct request *request, const char *name)
{
    const char *value =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    return value != NULL ? value : "";
}

const char *request_text(const struct request *request, const char *name)
{
    return json_member_text(request->json, name);
}

void reply_header(struct request *request, const char *name, const char *value)
{
    MHD_add_response_header(request->response, name, value);
}

void reply_with(struct request *request, unsigned status, const char *type,
                struct MHD_Response *response)
{
    request->status = status;
    request->response = memory_check(response);
    reply_header(request, "Content-Type", type);
    reply_header(request, "Content-Security-Policy",
                 text_starts_with(type, "text/html") ? PAGE_POLICY : OTHER_POLICY);
    reply_header(request, "X-Content-Type-Options", "nosniff");
    reply_header(request, "Cross-Origin-Resource-Policy", "same-origin");
    reply_header(request, "Cross-Origin-Opener-Policy", "same-origin");
    reply_header(request, "Referrer-Policy", "same-origin");
    reply_header(request, "Cache-Control", "no-store");
}

void reply_json_text(struct request *request, struct buffer *text)
{
    buffer_append_text(text, "\n");
    size_t length = text->length;
    reply_with(request, MHD_HTTP_OK, "application/json",
               MHD_create_response_from_buffer(length, buffer_take(text), MHD_RESPMEM_MUST_FREE));
}

void reply_json(struct request *request, json_t *json)
{
    char *dumped = memory_check(json_dumps(json, JSON_COMPACT));
    struct buffer text = {0};
    buffer_append_text(&text, dumped);
    reply_json_text(request, &text);
    free(dumped);
    json_decref(json);
}

bool reply_refusal(struct request *request, unsigned status, const char *format, ...)
{
    struct buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    reply_json(request, json_pack("{s:o}", "error", json_text(buffer_text(&message))));
    request->status = status;
    buffer_free(&message);
    return false;
}

bool reply_failure(struct request *request, const struct error *error)
{
    log_error("desk", "%s", error->message);
    bool is_full = error->code == ENOSPC || error->code == EDQUOT;
    return reply_refusal(request,
                         is_full ? MHD_HTTP_INSUFFICIENT_STORAGE : MHD_HTTP_SERVICE_UNAVAILABLE,
                         "the server can't do that now (%s); tell whoever runs graderd",
                         error->code != 0 ? strerror(error->code) : "its log says why");
}

void reply_download(struct request *request, const char *name, struct MHD_Response *response)
{
    reply_with(request, MHD_HTTP_OK, "application/octet-stream", response);
    reply_header(request, "Content-Disposition",
                 arena_format(&request->arena, "attachment; filename*=UTF-8''%s",
                              url_escaped(name, &request->arena)));
}

const char *url_escaped(const char *text, struct arena *arena)
{
    char *escaped = g_uri_escape_string(text, "/", false);
    const char *copy = arena_copy_text(arena, escaped);
    g_free(escaped);
    return copy;
}
