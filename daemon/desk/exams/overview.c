/* The queues, courses and exams that an account may see. */
#include "base/litter.h"
#include "base/path.h"
#include "base/tree.h"
#include "desk/exams/live_exam.h"
#include "desk/http/routes.h"
#include "grading/store/folders.h"
#include "lib/text.h"
#include "service/status_socket.h"

#include <string.h>

struct overview {
    struct request *request;
    struct ledger ledger;
    json_t *exams; /* roles by folder */
};

static void note(struct overview *overview, const char *folder)
{
    const char *exam = folders_exam(&overview->ledger, folder, &overview->request->arena);
    enum role role = account_role(&overview->request->who, exam);
    if (role != ROLE_NONE) {
        json_object_set_new(overview->exams, exam, json_integer(role));
    }
}

/* An exam that was just made has only a folder in the inbox. */
static bool note_folder(const struct tree_item *item, void *context)
{
    struct overview *overview = context;
    if (!S_ISDIR(item->status->st_mode) || litter_matches(item->name)) {
        return false;
    }
    note(overview, arena_format(&overview->request->arena, "%s/%s", item->folder, item->name));
    return true;
}

static json_t *describe_queue(struct overview *overview, const char *name, const json_t *status)
{
    struct request *request = overview->request;
    struct names folders = folders_list(&overview->ledger, name, &request->arena);
    bool grades =
        folders.count > 0 || json_object_get(json_object_get(status, "hooked"), name) != NULL;
    struct error ignored; /* the ledger has every exam that has a file */
    for (size_t i = 0; i < folders.count; i++) {
        note(overview, folders.items[i]);
    }
    if (grades) {
        tree_walk(request->desk->roots[FOLDER_INBOX], name, note_folder, overview, &ignored);
    }
    json_t *own = json_array();
    for (size_t i = 0; i < request->who.right_count; i++) {
        const struct right *right = &request->who.rights[i];
        const char *path = *right->folder != '\0' ? right->folder : name;
        if (right->role == ROLE_TEACHER && path_below(name, path) != NULL) {
            json_array_append_new(own, json_text(path));
        }
    }
    return json_pack("{s:o, s:b, s:o}", "name", json_text(name), "grades", grades, "folders", own);
}

/* A marker learns how much is left to mark, and nothing of the grades. */
static json_t *describe_exam(struct request *request, const char *folder, enum role role)
{
    struct live_exam *exam = live_exam_find(request->desk, folder);
    struct error error;
    json_t *summary = NULL;
    if (live_exam_refresh(exam, SUMMARY_ONLY, &error)) {
        pthread_mutex_lock(&exam->lock);
        summary = json_deep_copy(exam->summary);
        pthread_mutex_unlock(&exam->lock);
    } else {
        summary = json_pack("{s:s, s:o, s:b}", "kind", "exam", "title",
                            json_text(path_name(folder)), "isBroken", true);
    }
    if (role == ROLE_MARKER) {
        json_object_del(summary, "mean");
    }
    json_object_set_new(summary, "folder", json_text(folder));
    json_object_set_new(summary, "role", json_string(ROLE_NAMES[role]));
    return summary;
}

void overview_get(struct request *request)
{
    struct error error;
    struct overview overview = {request, .exams = json_object()};
    json_t *status = status_socket_ask(request->config, &error);
    json_t *queues = json_array();
    json_t *exams = json_array();
    /* A problem may name anybody's folder. */
    const json_t *problems = json_object_get(status, "problems");
    json_t *answer =
        json_pack("{s:o, s:o, s:b, s:b, s:o}", "queues", queues, "exams", exams, "isRunning",
                  status != NULL, "hasProblems", json_array_size(problems) > 0, "problems",
                  problems != NULL && account_role(&request->who, "") == ROLE_TEACHER
                      ? json_deep_copy(problems)
                      : json_array());
    if (request->config->remote.url != NULL) {
        json_t *machines = json_object_get(status, "machines");
        json_object_set_new(answer, "machines",
                            machines != NULL ? json_incref(machines) : json_array());
    }
    bool good = ledger_open_to_read(&overview.ledger, request->desk->roots, &error);
    if (good) {
        database_begin_reading(&overview.ledger);
        for (size_t i = 0; i < request->config->queue_count; i++) {
            json_array_append_new(
                queues, describe_queue(&overview, request->config->queues[i].name, status));
        }
        good = database_end(&overview.ledger, &error);
    }
    ledger_close(&overview.ledger);
    const char *folder = NULL;
    json_t *role = NULL;
    json_object_foreach (overview.exams, folder, role) {
        json_array_append_new(exams,
                              describe_exam(request, folder, (enum role)json_integer_value(role)));
    }
    if (good) {
        reply_json(request, answer);
    } else {
        json_decref(answer);
        reply_failure(request, &error);
    }
    json_decref(overview.exams);
    json_decref(status);
}
