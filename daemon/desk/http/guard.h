/* What every request must pass, whoever sends it: its sender, its rate, its Host and its Origin. */
#ifndef DESK_HTTP_GUARD_H
#define DESK_HTTP_GUARD_H

#include "desk/http/request.h"

#include <netdb.h>

struct address {
    char host[INET6_ADDRSTRLEN]; /* IPv4 in its own form, even from an IPv6 socket */
    char port[8];
    bool is_loopback;
    bool is_any;
};

struct address guard_address(const struct sockaddr *address);
struct address guard_own_address(int socket);

/* Fills in what it finds; or refuses the request, and returns false. */
bool guard_admit(struct request *request);

#endif
