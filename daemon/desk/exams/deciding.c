/* A teacher's decisions. They are checked as the grader will check them, and then saved. */
#include "desk/exams/live_exam.h"
#include "desk/http/routes.h"
#include "grading/model/decisions.h"
#include "grading/model/naming.h"
#include "grading/outputs/history.h"

#include <string.h>

/* Each row is [source, question, answer], and perhaps a comment. */
static const char *write_rows(struct request *request)
{
    const json_t *rows = json_object_get(request->json, "rows");
    struct buffer text = {0};
    bool good = json_array_size(rows) > 0 && json_array_size(rows) <= NAMING_DESK_ROWS;
    for (size_t i = 0; good && i < json_array_size(rows); i++) {
        const char *cells[] = {NULL, NULL, NULL, ""};
        json_t *row = json_array_get(rows, i);
        good = json_unpack(row, json_array_size(row) > 3 ? "[ssss]" : "[sss]", &cells[0], &cells[1],
                           &cells[2], &cells[3]) == 0;
        buffer_append_text(
            &text, good ? live_exam_row(request, cells[0], cells[1], cells[2], cells[3]) : "");
    }
    const char *lines = arena_take_text(&request->arena, buffer_take(&text));
    return good || reply_refusal(request, MHD_HTTP_BAD_REQUEST,
                                 "rows must be 1 to %d lists of a source, a question and an answer",
                                 NAMING_DESK_ROWS)
               ? lines
               : NULL;
}

static bool check(struct request *request, const struct exam *exam, const char *lines,
                  struct contents *made)
{
    struct arena *arena = &request->arena;
    const char *text = arena_format(arena, BATCH_HEADER "%s", lines);
    struct error error;
    if (!naming_resolve_text(exam, "", (struct bytes){text, strlen(text)}, arena, made, &error)) {
        return reply_refusal(request, MHD_HTTP_UNPROCESSABLE_CONTENT, "%s", naming_cause(&error));
    }
    bool has_marks = false;
    for (size_t i = 0; i < made->decision_count; i++) {
        has_marks |= made->decisions[i].kind == DECIDE_MARK;
    }
    struct exam after = decisions_append(exam, made->decisions, made->decision_count, arena);
    return !has_marks || marking_check(&after, made->decision_count, arena, &(size_t){0}, &error) ||
           reply_refusal(request, MHD_HTTP_UNPROCESSABLE_CONTENT, "%s", error.message);
}

/* The rows that would put back what these decisions change. */
static json_t *undoing(const struct grades *grades, const struct contents *made,
                       struct arena *arena)
{
    struct history history = history_of(grades, made->decisions, made->decision_count, arena);
    const struct change *end = history.items + history.count;
    const struct change *first =
        end - (history.count < made->decision_count ? history.count : made->decision_count);
    json_t *rows = json_array();
    for (const struct change *change = first; change < end; change++) {
        const struct change *earlier = change->earlier;
        const char *comment = earlier != NULL ? earlier->decision->comment : NULL;
        if (earlier == NULL || earlier < first) {
            json_array_append_new(
                rows,
                json_pack("[o, o, o, o]", json_text(change->source), json_text(change->question),
                          json_text(earlier != NULL ? earlier->answer : DECISION_WITHDRAWN),
                          json_text(comment != NULL ? comment : "")));
        }
    }
    return rows;
}

void deciding_post(struct request *request)
{
    struct live_exam *exam = NULL;
    const char *lines = write_rows(request);
    struct snapshot *snapshot = lines != NULL ? live_exam_open(request, FRESH, &exam) : NULL;
    struct contents made;
    if (snapshot != NULL && check(request, &snapshot->loading.exam, lines, &made)) {
        pthread_mutex_lock(&exam->lock);
        bool is_saved = live_exam_save(exam, request, lines, false);
        pthread_mutex_unlock(&exam->lock);
        if (is_saved) {
            reply_json(request, json_pack("{s:o}", "undo",
                                          undoing(&snapshot->grades, &made, &request->arena)));
        }
    }
    snapshot_release(snapshot);
}
