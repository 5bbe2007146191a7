/* graderd-desk: serves the pages until it is told to stop, or changes an account. */
#include "base/file.h"
#include "base/log.h"
#include "config/install.h"
#include "desk/access/sessions.h"
#include "desk/access/users.h"
#include "desk/calling.h"
#include "desk/exams/live_exam.h"
#include "desk/http/server.h"
#include "lib/text.h"

#include "desk/folders/inbox.h"
#include <malloc.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    EXIT_WRONG_CALL = 2,
    SWEEP_PERIOD = 3600 /* seconds */
};

/* Where the config comes from, and each that there has been: a request may still use an old one. */
struct configs {
    const char *file;
    const char *root;
    uint64_t stamp;
    struct config **all;
    size_t count;
};

static const char *unless_empty(const char *text)
{
    return *text != '\0' ? text : NULL;
}

/* Returns the config if its file has changed, and it is sound; otherwise NULL. */
static struct config *load_if_changed(struct configs *configs, struct error *error)
{
    struct arena arena = {0};
    struct stat status;
    const char *file = configs->file != NULL || configs->root != NULL ? configs->file
                                                                      : install_config_file(&arena);
    uint64_t stamp = file != NULL && stat(file, &status) == 0 ? file_fingerprint(&status) : 0;
    arena_free(&arena);
    struct config *config = configs->count == 0 || stamp != configs->stamp
                                ? config_load(configs->file, configs->root, error)
                                : NULL;
    configs->stamp = stamp;
    if (config != NULL) {
        configs->all = memory_extend(configs->all, configs->count, sizeof(struct config *));
        configs->all[configs->count++] = config;
    }
    return config;
}

/* New queues show by themselves. The folders and [desk] take a restart. */
static void tend(struct desk *desk, struct configs *configs, const sigset_t *ends)
{
    for (size_t second = 0; sigtimedwait(ends, NULL, &(struct timespec){.tv_sec = 1}) < 0;
         second++) {
        struct error ignored; /* it is the daemon's to report */
        const struct config *fresh = load_if_changed(configs, &ignored);
        if (fresh != NULL && config_has_same_folders(fresh, configs->all[0], &ignored)) {
            desk->config = fresh;
        }
        if (second % SWEEP_PERIOD == 0) {
            sessions_sweep(desk);
        }
        live_exams_rest(desk);
    }
}

static bool serve(struct configs *configs, const char *listen, const char *ready,
                  struct error *error)
{
    struct config *config = configs->all[0];
    struct desk desk = {.config = config,
                        .settings = &config->desk,
                        .roots = (const char *const *)config->folders,
                        .exams_lock = PTHREAD_MUTEX_INITIALIZER};
    sigset_t ends;
    sigemptyset(&ends);
    sigaddset(&ends, SIGINT);
    sigaddset(&ends, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &ends, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (ready != NULL) {
        signal(SIGHUP, SIG_IGN); /* it is the daemon's sign to reload */
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    }
    mallopt(M_ARENA_MAX, 2); /* or each connection's thread would keep what it once needed */
    if ((listen != NULL && !config_set_listen(config, listen, error)) ||
        !sessions_open(&desk, error)) {
        return false;
    }
    inbox_sweep(&desk);
    struct server *server = server_start(&desk, error);
    if (server == NULL) {
        return false;
    }
    printf("The desk is at %s/?token=%s\n", server_address(server), desk.owner_token);
    fflush(stdout);
    if (ready == NULL || file_write((int)strtol(ready, NULL, 10), "", 1)) {
        tend(&desk, configs, &ends);
    }
    desk.is_stopping = true;
    server_stop(server);
    live_exams_free(&desk);
    return true;
}

static bool carry_out(struct configs *configs, const char *action, char **words,
                      struct error *error)
{
    const struct config *config = configs->all[0];
    if (text_equal(action, DESK_LIST)) {
        return users_list(config, error);
    }
    if (words[0] != NULL && text_equal(action, DESK_ADD)) {
        return users_add(config, words[0], words + 1, error);
    }
    if (words[0] != NULL && text_equal(action, DESK_REMOVE)) {
        return users_remove(config, words[0], error);
    }
    return words[0] != NULL && words[1] != NULL && text_equal(action, DESK_SERVE)
               ? serve(configs, unless_empty(words[0]), unless_empty(words[1]), error)
               : error_set(error, "the desk has no action \"%s\"", action);
}

int main(int argc, char **argv)
{
    if (argc < DESK_FIRST_WORD || sodium_init() < 0) {
        fputs(DESK_PROGRAM ": only graderd starts this; try graderd desk\n", stderr);
        return EXIT_WRONG_CALL;
    }
    struct configs configs = {unless_empty(argv[DESK_CONFIG]),
                              .root = unless_empty(argv[DESK_ROOT])};
    struct error error;
    json_object_seed(0); /* before there are threads */
    bool good = load_if_changed(&configs, &error) != NULL &&
                carry_out(&configs, argv[DESK_ACTION], argv + DESK_FIRST_WORD, &error);
    if (!good) {
        log_error("error", "%s", error.message);
    }
    for (size_t i = 0; i < configs.count; i++) {
        config_free(configs.all[i]);
    }
    free(configs.all);
    return good ? EXIT_SUCCESS : EXIT_WRONG_CALL;
}
