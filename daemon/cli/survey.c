#include "cli/survey.h"

#include "base/clock.h"
#include "base/litter.h"
#include "base/path.h"
#include "base/tree.h"
#include "intake/route.h"
#include "intake/settle.h"
#include "lib/text.h"
#include "service/status_socket.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    WAITING_LIMIT = 1000,
    LATEST_LIMIT = 10,
    MESSAGE_LIMIT = 2048
};

/* The newest files of some kind, newest first. */
struct latest {
    struct recent {
        char *path;
        struct timespec time;
    } items[LATEST_LIMIT];
    size_t count;
};

struct survey {
    const struct config *config;
    enum config_folder tree; /* that is being read */
    json_t *live;            /* the daemon's answer, or NULL */
    const char *usual_reason;
    json_t *queues; /* rows by name */
    json_t *explained;
    json_t *in_line;
    json_t *problems;
    struct latest failures;
    struct latest warnings;
};

static json_t *row_of(struct survey *survey, const char *queue)
{
    json_t *row = json_object_get(survey->queues, queue);
    if (row == NULL) {
        row = json_pack("{s:o, s:i, s:i, s:i, s:i}", "name", json_text(queue), "waiting", 0,
                        "running", 0, "done", 0, "failed", 0);
        json_object_set_new_nocheck(survey->queues, queue, row);
    }
    return row;
}

static const char *queue_by_path(const struct survey *survey, const char *folder, const char *name)
{
    size_t index = route_file(survey->config, folder, name);
    return index < survey->config->queue_count ? survey->config->queues[index].name : "";
}

static void count(struct survey *survey, const char *queue, const char *column)
{
    json_t *number = json_object_get(row_of(survey, queue), column);
    json_integer_set(number, json_integer_value(number) + 1);
}

static void add_waiting(json_t *list, const char *path, const char *queue, const char *reason)
{
    if (json_array_size(list) < WAITING_LIMIT) {
        json_array_append_new(list, json_pack("{s:o, s:o, s:o}", "path", json_text(path), "queue",
                                              json_text(queue), "reason", json_text(reason)));
    }
}

static bool visit_inbox(const struct tree_item *item, void *context)
{
    struct survey *survey = context;
    if (litter_matches(item->name)) {
        return false;
    }
    char *path = path_join(item->folder, item->name);
    const json_t *known = status_socket_find(survey->live, path);
    const char *queue = known != NULL ? json_member_text(known, "queue")
                                      : queue_by_path(survey, item->folder, item->name);
    bool is_folder = S_ISDIR(item->status->st_mode);
    bool running = json_is_true(json_object_get(known, "running"));
    if (!is_folder) {
        count(survey, queue, running ? "running" : "waiting");
    }
    if (known != NULL && !running) {
        add_waiting(survey->explained, path, queue, json_member_text(known, "reason"));
    } else if (known == NULL && !is_folder) {
        add_waiting(survey->in_line, path, queue, survey->usual_reason);
    }
    free(path);
    return true;
}

static void remember(struct latest *latest, const struct tree_item *item, const char *suffix)
{
    struct timespec time = item->status->st_ctim;
    size_t place = latest->count;
    while (place > 0 &&
           clock_nanoseconds(latest->items[place - 1].time) < clock_nanoseconds(time)) {
        place--;
    }
    if (place == LATEST_LIMIT) {
        return;
    }
    if (latest->count == LATEST_LIMIT) {
        free(latest->items[--latest->count].path);
    }
    memmove(&latest->items[place + 1], &latest->items[place],
            (latest->count++ - place) * sizeof *latest->items);
    char *path = path_join(item->folder, item->name);
    text_cut_suffix(path, suffix);
    latest->items[place] = (struct recent){path, time};
}

static bool visit_finished(const struct tree_item *item, void *context)
{
    struct survey *survey = context;
    if (item->name[0] == '.' || !S_ISREG(item->status->st_mode)) {
        return item->name[0] != '.';
    }
    if (survey->tree == FOLDER_DONE) {
        count(survey, queue_by_path(survey, item->folder, item->name), "done");
    } else if (survey->tree == FOLDER_FAILED) {
        count(survey, queue_by_path(survey, item->folder, item->name), "failed");
        remember(&survey->failures, item, "");
    } else if (text_ends_with(item->name, "." RESULT_WARNINGS)) {
        remember(&survey->warnings, item, "." RESULT_WARNINGS);
    }
    return false;
}

/* The first line of a result, or "" if that has been taken away. */
static json_t *read_message(const struct config *config, const char *path, const char *suffix)
{
    struct error ignored;
    struct stat status;
    char *result = text_format("%s.%s", path, suffix);
    int fd = tree_open_file(config->folders[FOLDER_OUTBOX], result, &status, &ignored);
    char message[MESSAGE_LIMIT] = "";
    if (fd >= 0 && read(fd, message, sizeof message - 1) > 0) {
        message[strcspn(message, "\n")] = '\0';
    }
    file_close(&fd);
    free(result);
    return json_text(message);
}

static json_t *describe_latest(const struct survey *survey, struct latest *latest,
                               const char *suffix)
{
    json_t *list = json_array();
    for (size_t i = 0; i < latest->count; i++) {
        char *path = latest->items[i].path;
        char *folder = path_folder(path);
        char time[32];
        struct tm parts;
        strftime(time, sizeof time, "%FT%TZ", gmtime_r(&latest->items[i].time.tv_sec, &parts));
        json_array_append_new(
            list, json_pack("{s:o, s:o, s:s, s:o}", "path", json_text(path), "queue",
                            json_text(queue_by_path(survey, folder, path_name(path))), "time", time,
                            "message", read_message(survey->config, path, suffix)));
        free(folder);
        free(path);
    }
    return list;
}

static void ask_daemon(struct survey *survey)
{
    struct error error;
    survey->live = status_socket_ask(survey->config, &error);
    survey->usual_reason = settle_explain(WAIT_NONE);
    if (survey->live == NULL) {
        survey->usual_reason = "the daemon doesn't answer";
        json_array_append_new(survey->problems, json_text(error.message));
    }
    json_array_extend(survey->problems, json_object_get(survey->live, "problems"));
}

static void read_folders(struct survey *survey)
{
    for (survey->tree = FOLDER_INBOX; survey->tree < FOLDER_STATE; survey->tree++) {
        tree_visitor *visit = survey->tree == FOLDER_INBOX ? visit_inbox : visit_finished;
        struct error error;
        if (!tree_walk(survey->config->folders[survey->tree], "", visit, survey, &error)) {
            error_prefix(&error, "not all is counted");
            json_array_append_new(survey->problems, json_text(error.message));
        }
    }
}

json_t *survey_take(const struct config *config)
{
    struct survey survey = {
        .config = config,
        .usual_reason = "the daemon isn't running",
        .queues = json_object(),
        .explained = json_array(),
        .in_line = json_array(),
        .problems = json_array(),
    };
    for (size_t i = 0; i < config->queue_count; i++) {
        row_of(&survey, config->queues[i].name);
    }
    pid_t owner = spool_owner(config);
    if (owner != 0) {
        ask_daemon(&survey);
    }
    read_folders(&survey);

    json_t *rows = json_array();
    const char *name = NULL;
    json_t *row = NULL;
    json_object_foreach (survey.queues, name, row) {
        json_array_append(rows, row);
    }
    json_array_extend(survey.explained, survey.in_line);
    json_t *report =
        json_pack("{s:b, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "running", owner != 0, "pid",
                  owner > 0 ? json_integer(owner) : json_null(), "inbox",
                  json_text(config->folders[FOLDER_INBOX]), "problems", survey.problems, "queues",
                  rows, "waiting", survey.explained, "failures",
                  describe_latest(&survey, &survey.failures, RESULT_ERROR), "warnings",
                  describe_latest(&survey, &survey.warnings, RESULT_WARNINGS));
    if (config->remote.url != NULL) {
        json_t *machines = json_object_get(survey.live, "machines");
        json_object_set_new(report, "machines",
                            machines != NULL ? json_incref(machines) : json_array());
    }
    json_decref(survey.in_line);
    json_decref(survey.queues);
    json_decref(survey.live);
    return report;
}
