#include "desk/http/guard.h"

#include "base/clock.h"
#include "desk/http/throttle.h"
#include "lib/text.h"

#include <string.h>

struct address guard_address(const struct sockaddr *address)
{
    static const char MAPPED[] = "::ffff:";
    struct address found = {0};
    getnameinfo(address,
                address->sa_family == AF_INET ? sizeof(struct sockaddr_in)
                                              : sizeof(struct sockaddr_in6),
                found.host, sizeof found.host, found.port, sizeof found.port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    if (text_starts_with(found.host, MAPPED)) {
        memmove(found.host, found.host + strlen(MAPPED), sizeof found.host - strlen(MAPPED));
    }
    found.is_loopback = text_starts_with(found.host, "127.") || text_equal(found.host, "::1");
    found.is_any = text_equal(found.host, "0.0.0.0") || text_equal(found.host, "::");
    return found;
}

struct address guard_own_address(int socket)
{
    struct sockaddr_storage own = {0};
    getsockname(socket, (struct sockaddr *)&own, &(socklen_t){sizeof own});
    return guard_address((struct sockaddr *)&own);
}

/* Without its port, which a tunnel may have changed, and without brackets. */
static const char *name_in(const char *host, struct arena *arena)
{
    bool is_bracketed = host[0] == '[';
    host += is_bracketed;
    return text_lower(arena_copy(arena, host, strcspn(host, is_bracketed ? "]" : ":")));
}

/* Any other name could be a stranger's that was pointed here, to get round a browser's rules. */
static bool check_host(struct request *request)
{
    const struct config_desk *settings = request->desk->settings;
    struct arena *arena = &request->arena;
    struct address own = guard_own_address(
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
            ->connect_fd);
    const char *host = request_header(request, "Host");
    const char *name = name_in(host != NULL ? host : "", arena);
    bool is_public =
        settings->url != NULL && text_equal(name, name_in(strrchr(settings->url, '/') + 1, arena));
    bool is_own = text_equal(name, own.host) || strcasecmp(name, settings->host) == 0 ||
                  (own.is_loopback && text_equal(name, "localhost"));
    request->is_secure = settings->certificate != NULL || settings->proxy != NULL;
    request->is_local = own.is_loopback && settings->url == NULL;
    request->origin =
        settings->proxy != NULL
            ? settings->url
            : text_lower(arena_format(arena, "http%s://%s", request->is_secure ? "s" : "",
                                      host != NULL ? host : ""));
    return is_public || is_own ||
           reply_refusal(request, MHD_HTTP_FORBIDDEN,
                         "the desk doesn't answer to that name; its url can be set in the config");
}

static bool check_sender(struct request *request)
{
    const char *proxy = request->desk->settings->proxy;
    struct address peer = guard_address(
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr);
    /* The proxy adds the last. Those before it are the client's own word. */
    const char *chain = proxy != NULL ? request_header(request, "X-Forwarded-For") : NULL;
    const char *last = chain != NULL ? strrchr(chain, ',') : NULL;
    const char *client = last != NULL ? last + 1 : chain != NULL ? chain : peer.host;
    request->address = arena_copy_text(&request->arena, client + strspn(client, " "));
    return proxy == NULL || text_equal(proxy, peer.host) ||
           reply_refusal(request, MHD_HTTP_FORBIDDEN, "the desk answers only through its proxy");
}

bool guard_admit(struct request *request)
{
    if (!check_sender(request) || !check_host(request)) {
        return false;
    }
    const char *origin = request_header(request, "Origin");
    if (origin != NULL && !text_equal(origin, request->origin)) {
        return reply_refusal(request, MHD_HTTP_FORBIDDEN, "another site's page can't use the desk");
    }
    if (!throttle_request(request->address, clock_now())) {
        reply_refusal(request, MHD_HTTP_TOO_MANY_REQUESTS, "that is over %d requests a second",
                      THROTTLE_REQUESTS_A_SECOND);
        reply_header(request, "Retry-After", "1");
    }
    return request->response == NULL;
}
