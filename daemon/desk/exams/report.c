/* What a teacher is shown of an exam: its report's data, its settings, its pictures and its past.
 */
#include "grading/outputs/report.h"
#include "base/path.h"
#include "desk/exams/live_exam.h"
#include "desk/exams/pictures.h"
#include "desk/folders/inbox.h"
#include "desk/http/routes.h"
#include "grading/outputs/history.h"
#include "grading/outputs/page.h"
#include "grading/scoring/keyring.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    STUDENT_LIMIT = 20000,
    HISTORY_PAGE = 200
};

static void add_question(struct buffer *data, const struct key_question *question)
{
    const struct key_traits *traits = &question->traits;
    page_open(data, NULL, '{');
    page_text(data, "id", question->id);
    page_text(data, "kind", QUESTION_KINDS[traits->kind]);
    page_flag(data, "isDropped", question->dropped);
    page_open(data, "answers", '[');
    for (size_t i = 0; i < question->answer_count; i++) {
        page_open(data, NULL, '{');
        page_text(data, "marks", question->answers[i].marks);
        page_number(data, "points", question->answers[i].points);
        page_close(data, '}');
    }
    page_close(data, ']');
    page_flag(data, "isForeign", question->is_literal || question->blank_points != 0);
    page_number(data, "penalty", question->penalty);
    page_count(data, "size", traits->size);
    page_text(data, "labels", traits->labels);
    page_number(data, "tolerance", traits->tolerance * (traits->is_relative ? 100 : 1));
    page_flag(data, "isRelative", traits->is_relative);
    page_flag(data, "partial", traits->gives_partial);
    page_count(data, "page", traits->page);
    page_text(data, "topic", traits->topic);
    page_text(data, "sameAs", traits->same_as);
    page_close(data, '}');
}

/* As they were given, before they were fitted to the sheets. */
static void add_keys(struct buffer *data, const struct exam *exam, struct arena *arena)
{
    struct keyring keyring = keyring_of(exam->keys, exam->key_count, arena);
    page_open(data, "keys", '[');
    for (size_t i = 0; i < keyring.count; i++) {
        page_open(data, NULL, '{');
        page_text(data, "name", keyring.versions[i]->name);
        page_open(data, "questions", '[');
        for (size_t j = 0; j < keyring.versions[i]->count; j++) {
            add_question(data, &keyring.versions[i]->questions[j]);
        }
        page_close(data, ']');
        page_close(data, '}');
    }
    page_close(data, ']');
}

static void add_course(struct buffer *data, const struct course *course)
{
    page_open(data, "course", '{');
    page_open(data, "grades", '[');
    for (size_t i = 0; i < course->grade_count; i++) {
        page_open(data, NULL, '[');
        page_text(data, NULL, course->grades[i].name);
        page_number(data, NULL, course->grades[i].least);
        page_close(data, ']');
    }
    page_close(data, ']');
    page_open(data, "groups", '[');
    for (size_t i = 0; i < course->group_count; i++) {
        page_open(data, NULL, '{');
        page_text(data, "name", course->groups[i].name);
        page_text(data, "exams", course->groups[i].patterns);
        page_number(data, "weight", course->groups[i].weight);
        page_count(data, "dropLowest", course->groups[i].drop_count);
        page_close(data, '}');
    }
    page_close(data, ']');
    page_close(data, '}');
}

void report_get(struct request *request)
{
    struct live_exam *exam = NULL;
    struct snapshot *snapshot = live_exam_open(request, FRESH, &exam);
    if (snapshot == NULL) {
        return;
    }
    json_t *summary = snapshot_summary(snapshot);
    char *state = memory_check(json_dumps(summary, JSON_COMPACT));
    struct buffer data = {0};
    buffer_printf(&data, "{\"state\":%s", state);
    page_text(&data, "version", snapshot_version(snapshot, &request->arena));
    page_text(&data, "inbox", inbox_of_teacher(request->config, request->folder, &request->arena));
    page_text(&data, "settings", snapshot->settings);
    page_text(&data, "printing", snapshot->printing);
    add_course(&data, &snapshot->course);
    if (snapshot->grades.exam->contest != NULL) {
        scoreboard_add(&data, &snapshot->grades);
    } else if (snapshot->grades.exam->tests == NULL) {
        add_keys(&data, &snapshot->loading.exam, &request->arena);
        report_add(&data, &snapshot->grades, STUDENT_LIMIT);
    }
    page_close(&data, '}');
    reply_json_text(request, &data);
    free(state);
    json_decref(summary);
    snapshot_release(snapshot);
}

void report_picture(struct request *request)
{
    struct record_entry entry = {
        request->folder, .label.id = strtoll(request_parameter(request, "record"), NULL, 16)};
    pictures_serve(request, &entry, request_parameter(request, "name"));
}

static json_t *describe_change(const struct change *change)
{
    const struct decision *decision = change->decision;
    const struct change *earlier = change->earlier;
    const char *comment = earlier != NULL ? earlier->decision->comment : NULL;
    return json_pack("{s:[o, o, o, o], s:[o, o], s:b, s:o, s:o, s:I}", "row",
                     json_text(change->source), json_text(change->question),
                     json_text(change->answer),
                     json_text(decision->comment != NULL ? decision->comment : ""), "before",
                     json_text(earlier != NULL ? earlier->answer : DECISION_WITHDRAWN),
                     json_text(comment != NULL ? comment : ""), "isLatest", change->is_latest,
                     "who", json_text(decision->marker != NULL ? decision->marker : ""), "file",
                     json_text(document_named(decision->file).is_from_desk ? "" : decision->file),
                     "time", (json_int_t)decision->time / 1000000);
}

/* The typed files that were accepted, the latest first. An earlier one is restored by uploading it.
 */
static json_t *describe_documents(const struct snapshot *snapshot, struct arena *arena)
{
    static const char *const KINDS[DOCUMENT_LAST + 1] = {
        [DOCUMENT_TYPED_KEY] = "key",     [DOCUMENT_ROSTER] = "roster",
        [DOCUMENT_SETTINGS] = "settings", [DOCUMENT_RUBRIC] = "rubric",
        [DOCUMENT_COURSE] = "course",     [DOCUMENT_PRINT] = "print",
        [DOCUMENT_LAYOUT] = "layout",     [DOCUMENT_PAPER] = "paper",
        [DOCUMENT_SCANNED_KEY] = "key",   [DOCUMENT_WITHDRAWAL] = "withdrawal",
        [DOCUMENT_PROBLEMS] = "problems"};
    json_t *list = json_array();
    const struct entries *entries = &snapshot->loading.entries;
    for (size_t i = entries->count; i-- > 0 && json_array_size(list) < HISTORY_PAGE;) {
        const struct record_entry *entry = &entries->items[i];
        const struct record_label *label = &entry->label;
        const char *address = arena_take_text(arena, snapshot_address(entry, RECORD_DOCUMENT));
        if (KINDS[label->kind] != NULL && label->reason == NULL) {
            json_array_append_new(
                list, json_pack("{s:s, s:o, s:o, s:I, s:s?}", "kind", KINDS[label->kind], "name",
                                json_text(label->dropped_name), "folder", json_text(entry->folder),
                                "time", (json_int_t)label->filed / 1000000, "address",
                                document_is_typed(label->kind) ? address : NULL));
        }
    }
    return list;
}

/* `about` lists, a line each, the sources or students to keep to. `skip` is how many to pass over.
 */
void report_history(struct request *request)
{
    struct live_exam *exam = NULL;
    struct snapshot *snapshot = live_exam_open(request, FRESH, &exam);
    if (snapshot == NULL) {
        return;
    }
    struct arena *arena = &request->arena;
    const char *about = request_parameter(request, "about");
    const char *lines = arena_format(arena, "\n%s\n", about);
    size_t skip = strtoul(request_parameter(request, "skip"), NULL, 10);
    struct history history = history_of(&snapshot->grades, NULL, 0, arena);
    json_t *changes = json_array();
    size_t count = 0;
    for (size_t i = history.count; i-- > 0;) {
        const struct change *change = &history.items[i];
        if ((*about == '\0' ||
             strstr(lines, arena_format(arena, "\n%s\n", change->owner)) != NULL) &&
            count++ >= skip && json_array_size(changes) < HISTORY_PAGE) {
            json_array_append_new(changes, describe_change(change));
        }
    }
    reply_json(request, json_pack("{s:o, s:I, s:o}", "changes", changes, "count", (json_int_t)count,
                                  "documents", describe_documents(snapshot, arena)));
    snapshot_release(snapshot);
}
