/* Adds, changes or removes one item of a question's rubric, so that two markers' changes both hold.
 */
#include "desk/exams/answers.h"
#include "desk/exams/live_exam.h"
#include "desk/http/routes.h"
#include "grading/outputs/csv.h"

#include <math.h>
#include <string.h>

enum {
    TEXT_LIMIT = 1000 /* bytes */
};

static const char *free_name(struct rubric rubric, const char *question, struct arena *arena)
{
    const char *name = NULL;
    for (size_t number = 1; name == NULL || rubric_find(rubric, question, name) != NULL; number++) {
        name = arena_format(arena, "item%zu", number);
    }
    return name;
}

/* The question's items, with `fresh` in place of `old`. Either may be NULL. */
static const char *write_rubric(struct rubric rubric, const char *question,
                                const struct rubric_item *old, const struct rubric_item *fresh,
                                struct arena *arena)
{
    struct csv csv = {.fd = -1};
    buffer_append_text(&csv.pending, "question,item,points,description\n");
    for (size_t i = 0; i <= rubric.count; i++) {
        const struct rubric_item *item = i == rubric.count         ? (old == NULL ? fresh : NULL)
                                         : &rubric.items[i] == old ? fresh
                                                                   : &rubric.items[i];
        if (item != NULL && strcasecmp(item->question, question) == 0) {
            csv_text(&csv, item->question);
            csv_text(&csv, item->name);
            csv_number(&csv, item->points);
            csv_text(&csv, item->text);
            csv_end_row(&csv);
        }
    }
    return arena_take_text(arena, buffer_take(&csv.pending));
}

/* Why the change would spoil marks that were given; or NULL. */
static const char *objection_to(const struct snapshot *snapshot, const char *question,
                                const struct rubric_item *removed, struct rubric after,
                                struct arena *arena)
{
    struct rubric before = snapshot->loading.exam.rubric;
    struct written_answers answers = answers_to(&snapshot->grades, question, arena);
    size_t uses = 0;
    for (size_t i = 0; i < answers.count; i++) {
        uses += answers.items[i].mark.item_count > 0;
    }
    if (removed != NULL && answers_with(answers, removed) > 0) {
        return "some answers have that item; give it 0 points, or take it off them first";
    }
    if (uses == 0 || rubric_deducts(before, question) == rubric_deducts(after, question)) {
        return NULL;
    }
    return rubric_deducts(before, question) ? "this question's items take points off, and answers "
                                              "are marked that way; make it 0 or less"
                                            : "this question's items add points, and answers are "
                                              "marked that way; one must stay above 0";
}

static void edit(struct request *request, struct live_exam *exam, const struct snapshot *snapshot)
{
    struct arena *arena = &request->arena;
    struct rubric rubric = snapshot->loading.exam.rubric;
    const struct key_question *question =
        answers_question(&snapshot->grades, request_text(request, "question"));
    const char *name = request_text(request, "name");
    const struct rubric_item *old =
        question != NULL ? rubric_find(rubric, question->id, name) : NULL;
    if (question == NULL || (*name != '\0' && old == NULL)) {
        reply_refusal(request, MHD_HTTP_NOT_FOUND, "that question or item is gone");
        return;
    }
    const json_t *points = json_object_get(request->json, "points");
    bool removes = json_is_true(json_object_get(request->json, "removes"));
    struct rubric_item fresh = {
        question->id, old != NULL ? old->name : free_name(rubric, question->id, arena),
        live_exam_cell(request_text(request, "text"), arena), json_number_value(points)};
    const char *text = write_rubric(rubric, question->id, old, removes ? NULL : &fresh, arena);
    struct rubric after;
    struct error error;
    const char *objection =
        !removes && (!json_is_number(points) || fabs(fresh.points) > credit_limit(question))
            ? arena_format(arena, "an item's points are from -%g to %g", credit_limit(question),
                           credit_limit(question))
        : strlen(fresh.text) > TEXT_LIMIT ? "that description is too long"
        : !rubric_read(text, strlen(text), arena, &after, &error)
            ? (removes ? "a rubric keeps one item at least; change this one instead"
                       : error.message)
            : objection_to(snapshot, question->id, removes ? old : NULL, after, arena);
    if (objection != NULL) {
        reply_refusal(request, MHD_HTTP_UNPROCESSABLE_CONTENT, "%s", objection);
        return;
    }
    pthread_mutex_lock(&exam->lock);
    bool is_saved = live_exam_save(exam, request, text, true);
    pthread_mutex_unlock(&exam->lock);
    if (is_saved) {
        /* The marker's next key may be for this item. */
        live_exam_refresh(exam, FRESH, &error);
        reply_json(request, json_pack("{s:o}", "name", json_text(fresh.name)));
    }
}

void rubric_post(struct request *request)
{
    struct live_exam *exam = NULL;
    struct snapshot *snapshot = live_exam_open(request, RECENT, &exam);
    if (snapshot == NULL) {
        return;
    }
    snapshot_release(snapshot);
    pthread_mutex_lock(&exam->editing);
    snapshot = live_exam_open(request, FRESH, &exam);
    if (snapshot != NULL) {
        edit(request, exam, snapshot);
    }
    pthread_mutex_unlock(&exam->editing);
    snapshot_release(snapshot);
}
