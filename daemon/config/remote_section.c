/* The keys of [remote]. */
#include "config/draft.h"

#include "lib/memory.h"
#include "lib/tables/plaintext.h"
#include "lib/text.h"

#include <arpa/inet.h>
#include <string.h>

static bool set_key(struct draft *draft, const struct setting *setting, struct error *error)
{
    static const char *const KEYS[] = {"password_file", "credentials", "ca",
                                       "certificate",   "private_key", "url",
                                       "user",          "password",    "token"};
    struct config_remote *remote = &draft->config->remote;
    const char **texts[] = {&remote->url, &remote->user, &remote->password, &remote->token};
    struct suggestion suggestion = {.typed = setting->key};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (text_equal(setting->key, KEYS[i])) {
            if (i < REMOTE_FILE_COUNT) {
                return draft_set_path(draft, &remote->files[i], setting, error);
            }
            *texts[i - REMOTE_FILE_COUNT] = *setting->value != '\0' ? setting->value : NULL;
            return true;
        }
        suggestion_offer(&suggestion, KEYS[i]);
    }
    error_set(error, "unknown key \"%s\" in [remote]", setting->key);
    return suggestion_add(&suggestion, error);
}

static bool is_loopback(const char *host)
{
    struct in_addr address;
    return strcasecmp(host, "localhost") == 0 || text_equal(host, "[::1]") ||
           (inet_pton(AF_INET, host, &address) == 1 &&
            ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET);
}

/* No message quotes the url, which may have a password in it. */
bool remote_section_set_url(struct config *config, const char *url, struct error *error)
{
    struct config_remote *remote = &config->remote;
    bool has_tls = text_starts_with(url, "tls://");
    char *host = arena_copy_text(
        &config->arena, has_tls || text_starts_with(url, "nats://") ? strstr(url, "//") + 2 : url);
    char *at = strrchr(host, '@');
    if (at != NULL) {
        *at = '\0';
        bool has_password = strchr(host, ':') != NULL;
        *(has_password ? &remote->user : &remote->token) = strsep(&host, ":");
        remote->password = has_password ? host : remote->password;
        host = at + 1;
    }
    text_cut_suffix(host, "/");
    char *colon = strchr(*host == '[' ? strchrnul(host, ']') : host, ':');
    const char *port = colon != NULL ? colon + 1 : "4222";
    if (colon != NULL) {
        *colon = '\0';
    }
    if (!text_is_word(host, *host == '[' ? "[]:." : "-._", 253) || !plaintext_is_digits(port) ||
        strlen(port) > 5) {
        return error_set(error, "the broker's url must be such as tls://broker.example.edu:4222");
    }
    has_tls |= remote->files[REMOTE_CA] != NULL;
    remote->url = arena_format(&config->arena, "%s://%s:%s", has_tls ? "tls" : "nats", host, port);
    bool has_password = remote->password != NULL || remote->files[REMOTE_PASSWORD_FILE] != NULL;
    bool has_certificate = remote->files[REMOTE_CERTIFICATE] != NULL;
    if ((remote->user != NULL) != has_password ||
        has_certificate != (remote->files[REMOTE_PRIVATE_KEY] != NULL)) {
        return error_set(error, "in [remote], user goes with password or password_file, and "
                                "certificate with private_key");
    }
    return is_loopback(host) ||
           (has_tls && (has_password || has_certificate || remote->token != NULL ||
                        remote->files[REMOTE_CREDENTIALS] != NULL)) ||
           error_set(error,
                     "%s isn't a loopback address, so it takes TLS and credentials: a url that "
                     "starts with tls://, and in [remote] "
                     "a user and password, a token, a credentials file or a certificate",
                     host);
}

bool remote_section_read(struct draft *draft, const struct section *section, struct error *error)
{
    const struct config_remote *remote = &draft->config->remote;
    if (!draft_set_keys(draft, section, set_key, error)) {
        return false;
    }
    draft->line = section->line;
    return draft->is_for_work ||
           (remote->url != NULL ? remote_section_set_url(draft->config, remote->url, error)
                                : error_set(error, "[remote] needs the broker's url"));
}
