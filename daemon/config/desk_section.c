/* The keys of [desk]. */
#include "config/draft.h"

#include "base/units.h"
#include "lib/text.h"

#include "lib/tables/plaintext.h"
#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

static bool set_url(struct config_desk *desk, char *value, struct error *error)
{
    static const char SCHEME[] = "https://";
    text_cut_suffix(text_lower(value), "/");
    text_cut_suffix(value, ":443");
    desk->url = value;
    return (text_starts_with(value, SCHEME) &&
            text_is_word(value + strlen(SCHEME), "-.:[]", 260)) ||
           error_set(
               error,
               "url: \"%s\" isn't such as https://grades.example.edu, with any port and no path",
               value);
}

static bool set_proxy(struct config *config, const char *value, struct error *error)
{
    struct in6_addr address;
    char text[INET6_ADDRSTRLEN];
    int family = strchr(value, ':') != NULL ? AF_INET6 : AF_INET;
    if (inet_pton(family, value, &address) != 1) {
        return error_set(error, "proxy: \"%s\" isn't an address, such as 127.0.0.1", value);
    }
    config->desk.proxy =
        arena_copy_text(&config->arena, inet_ntop(family, &address, text, sizeof text));
    return true;
}

static bool set_desk_key(struct draft *draft, const struct setting *setting, struct error *error)
{
    static const char *const KEYS[] = {"listen",      "url",   "certificate",
                                       "private_key", "proxy", "max_upload"};
    struct config_desk *desk = &draft->config->desk;
    const char *key = setting->key;
    if (text_equal(key, "listen")) {
        return config_set_listen(draft->config, setting->value, error);
    }
    if (text_equal(key, "url")) {
        return set_url(desk, setting->value, error);
    }
    if (text_equal(key, "certificate")) {
        return draft_set_path(draft, &desk->certificate, setting, error);
    }
    if (text_equal(key, "private_key")) {
        return draft_set_path(draft, &desk->private_key, setting, error);
    }
    if (text_equal(key, "proxy")) {
        return set_proxy(draft->config, setting->value, error);
    }
    if (text_equal(key, "max_upload")) {
        return units_parse_size(setting->value, &desk->max_upload, error) ||
               error_prefix(error, "max_upload");
    }
    struct suggestion suggestion = {.typed = key};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        suggestion_offer(&suggestion, KEYS[i]);
    }
    error_set(error, "unknown key \"%s\" in [desk]", key);
    return suggestion_add(&suggestion, error);
}

bool config_set_listen(struct config *config, const char *value, struct error *error)
{
    char *host = arena_copy_text(&config->arena, value);
    char *port = strrchr(host, ':');
    if (port == NULL || port == host || !plaintext_is_digits(port + 1) ||
        strtoul(port + 1, NULL, 10) > UINT16_MAX) {
        return error_set(error, "listen: \"%s\" isn't HOST:PORT, such as 127.0.0.1:8780", value);
    }
    *port = '\0';
    config->desk.host = host + (host[0] == '[' && text_cut_suffix(host, "]"));
    config->desk.port = port + 1;
    return true;
}

bool desk_section_read(struct draft *draft, const struct section *section, struct error *error)
{
    const struct config_desk *desk = &draft->config->desk;
    if (!draft_set_keys(draft, section, set_desk_key, error)) {
        return false;
    }
    if ((desk->certificate == NULL) != (desk->private_key == NULL)) {
        return error_set(error, "[desk] needs both certificate and private_key, or neither");
    }
    if (desk->url != NULL && desk->certificate == NULL && desk->proxy == NULL) {
        return error_set(error, "[desk] has a url, so it needs a certificate or a proxy");
    }
    return desk->proxy == NULL || desk->url != NULL ||
           error_set(error, "[desk] has a proxy, so it needs the url at which that is reached");
}
