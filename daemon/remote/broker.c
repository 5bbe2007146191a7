#include "remote/broker.h"

#include "base/file.h"
#include "base/log.h"
#include "lib/text.h"
#include "remote/wire.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    RECONNECT_WAIT = 250, /* milliseconds */
    PINGS_MISSED = 2,
    PASSWORD_LIMIT = 4096
};

/* The library's own words start with a place in its source. */
static bool fail(natsStatus status, struct error *error, const char *what, const char *url)
{
    const char *words = nats_GetLastError(NULL);
    words = words != NULL && strstr(words, "): ") != NULL ? strstr(words, "): ") + strlen("): ")
                                                          : natsStatus_GetText(status);
    return error_set(error, "can't %s the broker at %s: %s", what, url,
                     status == NATS_NO_SERVER ? "nothing answers there" : words);
}

/* Without this, the library prints them. */
static void ignore_error(natsConnection *connection, natsSubscription *subscription,
                         natsStatus status, void *context)
{
    (void)connection;
    (void)subscription;
    (void)status;
    (void)context;
}

static natsStatus set_secrets(natsOptions *options, const struct config_remote *remote,
                              const char *password)
{
    char *const *files = remote->files;
    natsStatus status = natsOptions_SetSecure(options, text_starts_with(remote->url, "tls:"));
    if (status == NATS_OK && remote->user != NULL) {
        status = natsOptions_SetUserInfo(options, remote->user, password);
    }
    if (status == NATS_OK && remote->token != NULL) {
        status = natsOptions_SetToken(options, remote->token);
    }
    if (status == NATS_OK && files[REMOTE_CREDENTIALS] != NULL) {
        status = natsOptions_SetUserCredentialsFromFiles(options, files[REMOTE_CREDENTIALS], NULL);
    }
    if (status == NATS_OK && files[REMOTE_CA] != NULL) {
        status = natsOptions_LoadCATrustedCertificates(options, files[REMOTE_CA]);
    }
    if (status == NATS_OK && files[REMOTE_CERTIFICATE] != NULL) {
        status = natsOptions_LoadCertificatesChain(options, files[REMOTE_CERTIFICATE],
                                                   files[REMOTE_PRIVATE_KEY]);
    }
    return status;
}

static natsStatus connect_with(struct broker *broker, const struct config_remote *remote,
                               const char *password)
{
    natsOptions *options = NULL;
    natsStatus status = natsOptions_Create(&options);
    if (status == NATS_OK) {
        natsOptions_SetName(options, "graderd " GRADERD_VERSION);
        natsOptions_SetTimeout(options, BROKER_PATIENCE);
        natsOptions_SetMaxReconnect(options, -1);
        natsOptions_SetReconnectWait(options, RECONNECT_WAIT);
        natsOptions_SetReconnectJitter(options, RECONNECT_WAIT, RECONNECT_WAIT);
        natsOptions_SetPingInterval(options, WIRE_SILENCE / PINGS_MISSED);
        natsOptions_SetMaxPingsOut(options, PINGS_MISSED);
        natsOptions_SetWriteDeadline(options, WIRE_SILENCE);
        natsOptions_SetFailRequestsOnDisconnect(options, true);
        natsOptions_SetIgnoreDiscoveredServers(options, true);
        natsOptions_SetSendAsap(options, true);
        natsOptions_SetErrorHandler(options, ignore_error, NULL);
        status = natsOptions_SetURL(options, remote->url);
    }
    status = status == NATS_OK ? set_secrets(options, remote, password) : status;
    status = status == NATS_OK ? natsConnection_Connect(&broker->connection, options) : status;
    natsOptions_Destroy(options);
    return status;
}

bool broker_connect(struct broker *broker, const struct config_remote *remote,
                    jsPubAckErrHandler on_unpublished, struct error *error)
{
    struct buffer line = {0};
    const char *file = remote->files[REMOTE_PASSWORD_FILE];
    if (file != NULL && !file_load(file, PASSWORD_LIMIT, &line, error)) {
        return false;
    }
    buffer_resize(&line, strcspn(buffer_text(&line), "\r\n"));
    broker->url = remote->url;
    natsStatus status =
        connect_with(broker, remote, file != NULL ? buffer_text(&line) : remote->password);
    buffer_free(&line);
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = BROKER_PATIENCE;
    options.PublishAsync.ErrHandler = on_unpublished;
    status = status == NATS_OK
                 ? natsConnection_JetStream(&broker->streams, broker->connection, &options)
                 : status;
    return status == NATS_OK || fail(status, error, "reach", remote->url);
}

bool broker_is_up(const struct broker *broker, struct error *error)
{
    natsConnStatus status = natsConnection_Status(broker->connection);
    if (status == NATS_CONN_STATUS_CLOSED) {
        const char *words = NULL;
        natsConnection_GetLastError(broker->connection, &words);
        log_error("remote", "the broker at %s has ended the connection: %s", broker->url,
                  words != NULL ? words : "");
        _exit(EXIT_FAILURE);
    }
    return status == NATS_CONN_STATUS_CONNECTED ||
           error_set(error, "can't reach the broker at %s: the connection is lost", broker->url);
}

bool broker_find_stream(const struct broker *broker, jsStreamInfo **info, struct error *error)
{
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = WIRE_STREAM;
    config.Subjects = (const char *[]){WIRE_TICKETS "*"};
    config.SubjectsLen = 1;
    config.Retention = js_WorkQueuePolicy;
    config.Storage = js_MemoryStorage;
    natsStatus status = js_AddStream(info, broker->streams, &config, NULL, NULL);
    if (status == NATS_NO_RESPONDERS) {
        return error_set(error, "the broker at %s has no JetStream; start it with -js",
                         broker->url);
    }
    return status == NATS_OK || fail(status, error, "use", broker->url);
}

struct bytes broker_bytes(const natsMsg *message)
{
    const char *data = natsMsg_GetData(message);
    return (struct bytes){data != NULL ? data : "", (size_t)natsMsg_GetDataLength(message)};
}
