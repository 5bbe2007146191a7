/* Hands written answers to markers, and takes their marks. Nothing here gives a student's name. */
#include "desk/exams/answers.h"
#include "desk/exams/hand_outs.h"
#include "desk/exams/live_exam.h"
#include "desk/exams/pictures.h"
#include "desk/http/routes.h"
#include "grading/outputs/cells.h"
#include "lib/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMMENT_LIMIT = 5000, /* bytes */
    WINDOW_LIMIT = 64
};

/* One request about one question. */
struct sitting {
    struct request *request;
    struct live_exam *exam;
    struct snapshot *snapshot;
    const char *question;
    const char *window;
    struct written_answers answers;
};

static const char *name_of(uint64_t id, struct arena *arena)
{
    return arena_format(arena, "%016" PRIx64, id);
}

static bool begin(struct sitting *sitting, struct request *request, const char *question)
{
    *sitting = (struct sitting){request, .window = arena_format(&request->arena, "%s %.*s",
                                                                request->who.name, WINDOW_LIMIT,
                                                                request_text(request, "window"))};
    sitting->snapshot = live_exam_open(request, RECENT, &sitting->exam);
    if (sitting->snapshot == NULL) {
        return false;
    }
    const struct key_question *known = answers_question(&sitting->snapshot->grades, question);
    if (known == NULL) {
        snapshot_release(sitting->snapshot);
        return reply_refusal(request, MHD_HTTP_NOT_FOUND, "the key has no written question %s",
                             question);
    }
    sitting->question = known->id;
    sitting->answers = answers_to(&sitting->snapshot->grades, known->id, &request->arena);
    return true;
}

/* Refuses the request if there is none. */
static const struct written_answer *find(const struct sitting *sitting, const char *name)
{
    uint64_t id = strtoull(name, NULL, 16);
    bool is_teacher =
        account_role(&sitting->request->who, sitting->request->folder) == ROLE_TEACHER;
    const char *source = is_teacher ? request_text(sitting->request, "source") : "";
    for (size_t i = 0; i < sitting->answers.count; i++) {
        const struct written_answer *answer = &sitting->answers.items[i];
        if (answer->id == id || (*source != '\0' && answer->row->sheet != NULL &&
                                 text_equal(cells_source(answer->row), source))) {
            return answer;
        }
    }
    reply_refusal(sitting->request, MHD_HTTP_NOT_FOUND, "that answer is no longer one to mark");
    return NULL;
}

/* Its own close-up, and then any extra paper. Returns the suffix, or NULL after the last. */
static const char *picture_at(const struct written_answer *answer, size_t place,
                              const struct sheet **page)
{
    const struct sheet *sheet = answer->row->sheet;
    *page = sheet;
    const char *suffix = sheet != NULL ? sheet_find_picture(page, answer->question->id) : NULL;
    size_t count = suffix != NULL;
    for (size_t i = 0;
         count <= place && sheet != NULL && sheet->booklet != NULL && i < sheet->booklet->count;
         i++) {
        *page = sheet->booklet->pages[i];
        suffix =
            sheet->booklet->numbers[i] == 0 ? sheet_find_picture(page, PICTURE_OF_SHEET) : NULL;
        count += suffix != NULL;
    }
    return count > place ? suffix : NULL;
}

/* With the lock held, like all that follows up to the handlers. */
static struct written_mark mark_of(const struct sitting *sitting,
                                   const struct written_answer *answer)
{
    struct arena *arena = &sitting->request->arena;
    const struct hand_out *newer = hand_outs_mark(sitting->exam->hand_outs, answer->id,
                                                  sitting->question, sitting->snapshot->serial);
    if (newer == NULL || text_equal(newer->given, DECISION_WITHDRAWN)) {
        return newer == NULL ? answer->mark : (struct written_mark){0};
    }
    struct decision *decision = ARENA_NEW(arena, struct decision, 1);
    *decision = (struct decision){DECIDE_MARK, .question = sitting->question,
                                  .value = arena_copy_text(arena, newer->given),
                                  .marker = arena_copy_text(arena, newer->marker),
                                  .comment = arena_copy_text(arena, newer->comment)};
    return rubric_weigh(sitting->snapshot->loading.exam.rubric, decision,
                        credit_limit(answer->question), arena);
}

/* What a page sends back with a mark, to show which one it means to replace. */
static const char *state_of(const struct written_mark *mark, struct arena *arena)
{
    const struct decision *decision = mark->decision;
    return decision != NULL ? arena_format(arena, "%s\n%s\n%s", decision->value,
                                           decision->marker != NULL ? decision->marker : "",
                                           decision->comment != NULL ? decision->comment : "")
                            : "";
}

static const struct hand_out *rival_for(const struct sitting *sitting,
                                        const struct written_answer *answer)
{
    const struct hand_out *holder =
        hand_outs_holder(sitting->exam->hand_outs, answer->id, sitting->question);
    return holder != NULL && !text_equal(holder->window, sitting->window) ? holder : NULL;
}

static json_t *describe_mark(const struct written_mark *mark)
{
    const struct decision *decision = mark->decision;
    if (decision == NULL) {
        return json_null();
    }
    json_t *items = json_array();
    for (size_t i = 0; i < mark->item_count; i++) {
        json_array_append_new(items, json_text(mark->items[i]->name));
    }
    return json_pack("{s:o, s:f, s:o, s:s?, s:o, s:o}", "given", json_text(decision->value),
                     "points", mark->flaw == NULL ? credit_tidy(mark->points) : 0.0, "items", items,
                     "flaw", mark->flaw, "comment",
                     json_text(decision->comment != NULL ? decision->comment : ""), "marker",
                     json_text(decision->marker != NULL ? decision->marker : ""));
}

static json_t *describe(const struct sitting *sitting, const struct written_answer *answer)
{
    struct request *request = sitting->request;
    struct arena *arena = &request->arena;
    struct written_mark mark = mark_of(sitting, answer);
    const struct hand_out *rival = rival_for(sitting, answer);
    const struct sheet *page = NULL;
    json_t *pictures = json_array();
    for (size_t i = 0; picture_at(answer, i, &page) != NULL; i++) {
        json_array_append_new(
            pictures, json_string(arena_format(
                          arena, PRIVATE "answer/%s?question=%s&answer=%s&picture=%zu",
                          url_escaped(request->folder, arena),
                          url_escaped(sitting->question, arena), name_of(answer->id, arena), i)));
    }
    /* With no picture the marker has the paper itself, and must be told which. */
    return json_pack(
        "{s:s, s:I, s:f, s:o, s:o, s:o, s:o, s:s?, s:o}", "id", name_of(answer->id, arena),
        "number", (json_int_t)(answer - sitting->answers.items) + 1, "most",
        credit_limit(answer->question), "version", json_text(answer->row->version), "mark",
        describe_mark(&mark), "state", json_text(state_of(&mark, arena)), "student",
        json_array_size(pictures) == 0 ? json_text(answer->row->student) : json_null(), "heldBy",
        rival != NULL ? rival->marker : NULL, "pictures", pictures);
}

/* The first after `after`, going round, that needs a mark and that nobody has; or NULL. */
static const struct written_answer *next_free(const struct sitting *sitting, uint64_t after)
{
    struct written_answers answers = sitting->answers;
    size_t first = 0;
    while (first < answers.count && answers.items[first].id <= after) {
        first++;
    }
    for (size_t i = 0; i < answers.count; i++) {
        const struct written_answer *answer = &answers.items[(first + i) % answers.count];
        struct written_mark mark = mark_of(sitting, answer);
        /* One whose pages are in doubt may be somebody else's, or have its picture missing. */
        if (!written_is_marked(&mark) && (answer->row->concerns & CONCERN_PAGES) == 0 &&
            rival_for(sitting, answer) == NULL) {
            return answer;
        }
    }
    return NULL;
}

/* It gives the `answer` or `source` that is named, else the next one `after`; or none, with
 * `leaves`. */
void marking_hand_out(struct request *request)
{
    struct sitting sitting;
    if (!begin(&sitting, request, request_text(request, "question"))) {
        return;
    }
    const char *name = request_text(request, "answer");
    bool is_named = *name != '\0' || *request_text(request, "source") != '\0';
    const struct written_answer *answer = is_named ? find(&sitting, name) : NULL;
    pthread_mutex_lock(&sitting.exam->lock);
    hand_outs_take_back(sitting.exam->hand_outs, sitting.window);
    if (!is_named && !json_is_true(json_object_get(request->json, "leaves"))) {
        answer = next_free(&sitting, strtoull(request_text(request, "after"), NULL, 16));
    }
    if (answer != NULL && rival_for(&sitting, answer) == NULL) {
        hand_outs_give(sitting.exam->hand_outs, sitting.window, request->who.name, answer->id,
                       sitting.question);
    }
    if (request->response == NULL) {
        reply_json(request, json_pack("{s:o}", "answer",
                                      answer != NULL ? describe(&sitting, answer) : json_null()));
    }
    pthread_mutex_unlock(&sitting.exam->lock);
    snapshot_release(sitting.snapshot);
}

static bool check_mark(const struct sitting *sitting, const struct written_answer *answer,
                       const struct decision *mark)
{
    struct request *request = sitting->request;
    const char *flaw = mark->is_undoing
                           ? NULL
                           : rubric_weigh(sitting->snapshot->loading.exam.rubric, mark,
                                          credit_limit(answer->question), &request->arena)
                                 .flaw;
    if (strlen(mark->comment) + strlen(mark->value) > COMMENT_LIMIT) {
        return reply_refusal(request, MHD_HTTP_UNPROCESSABLE_CONTENT, "a comment may have %d bytes",
                             COMMENT_LIMIT);
    }
    return flaw == NULL || reply_refusal(request, MHD_HTTP_UNPROCESSABLE_CONTENT, "%s", flaw);
}

/* Where the marker hasn't seen what another has done, it saves nothing, and answers with that. */
void marking_post(struct request *request)
{
    struct sitting sitting;
    if (!begin(&sitting, request, request_text(request, "question"))) {
        return;
    }
    struct arena *arena = &request->arena;
    const struct written_answer *answer = find(&sitting, request_text(request, "answer"));
    struct decision mark = {DECIDE_MARK, .question = sitting.question,
                            .value = live_exam_cell(request_text(request, "mark"), arena),
                            .marker = request->who.name,
                            .comment = live_exam_cell(request_text(request, "comment"), arena)};
    mark.is_undoing = text_equal(mark.value, DECISION_WITHDRAWN);
    if (answer != NULL && check_mark(&sitting, answer, &mark)) {
        const struct row *row = answer->row;
        const char *line =
            live_exam_row(request, row->sheet != NULL ? cells_source(row) : row->student,
                          mark.question, mark.value, mark.comment);
        pthread_mutex_lock(&sitting.exam->lock);
        struct written_mark now = mark_of(&sitting, answer);
        bool is_saved = rival_for(&sitting, answer) == NULL &&
                        text_equal(state_of(&now, arena), request_text(request, "state")) &&
                        live_exam_save(sitting.exam, request, line, false);
        if (is_saved) {
            hand_outs_note_mark(sitting.exam->hand_outs, answer->id, &mark, sitting.exam->serial);
        }
        if (request->response == NULL) {
            reply_json(request, json_pack("{s:b, s:o}", "isSaved", is_saved, "answer",
                                          describe(&sitting, answer)));
        }
        pthread_mutex_unlock(&sitting.exam->lock);
    }
    snapshot_release(sitting.snapshot);
}

void marking_picture(struct request *request)
{
    struct sitting sitting;
    if (!begin(&sitting, request, request_parameter(request, "question"))) {
        return;
    }
    const struct written_answer *answer = find(&sitting, request_parameter(request, "answer"));
    const struct sheet *page = NULL;
    size_t place = strtoul(request_parameter(request, "picture"), NULL, 10);
    const char *suffix = answer != NULL ? picture_at(answer, place, &page) : NULL;
    if (suffix != NULL) {
        pictures_serve(request, page->origin, suffix);
    } else if (answer != NULL) {
        reply_refusal(request, MHD_HTTP_NOT_FOUND, "that answer has no such picture");
    }
    snapshot_release(sitting.snapshot);
}

static json_t *describe_question(const struct snapshot *snapshot,
                                 const struct key_question *question, bool lists,
                                 struct arena *arena)
{
    struct rubric rubric = snapshot->loading.exam.rubric;
    struct written_answers answers = answers_to(&snapshot->grades, question->id, arena);
    json_t *items = json_array();
    for (const struct rubric_item *item = rubric.items; item < rubric.items + rubric.count;
         item++) {
        if (strcasecmp(item->question, question->id) == 0) {
            json_array_append_new(items,
                                  json_pack("{s:o, s:o, s:f, s:I}", "name", json_text(item->name),
                                            "text", json_text(item->text), "points", item->points,
                                            "uses", (json_int_t)answers_with(answers, item)));
        }
    }
    json_int_t marked = 0;
    json_t *list = json_array();
    for (size_t i = 0; i < answers.count; i++) {
        const struct written_answer *answer = &answers.items[i];
        marked += written_is_marked(&answer->mark);
        if (lists && answer->mark.decision != NULL) {
            json_array_append_new(
                list, json_pack("{s:s, s:I, s:o}", "id", name_of(answer->id, arena), "number",
                                (json_int_t)i + 1, "mark", describe_mark(&answer->mark)));
        }
    }
    return json_pack("{s:o, s:f, s:I, s:I, s:b, s:o, s:o}", "id", json_text(question->id), "most",
                     credit_limit(question), "count", (json_int_t)answers.count, "marked", marked,
                     "deducts", rubric_deducts(rubric, question->id), "items", items, "answers",
                     list);
}

/* Each question's progress and rubric; and for the one that `list` names, its marks. */
void marking_progress(struct request *request)
{
    struct live_exam *exam = NULL;
    struct snapshot *snapshot = live_exam_open(request, RECENT, &exam);
    if (snapshot == NULL) {
        return;
    }
    const struct grades *grades = &snapshot->grades;
    json_t *questions = json_array();
    for (size_t i = 0; i < grades->analysis_count; i++) {
        const struct key_version *key = grades->analyses[i].key;
        for (const struct key_question *each = key->questions; each < key->questions + key->count;
             each++) {
            if (each->traits.kind == QUESTION_WRITTEN &&
                answers_question(grades, each->id) == each) {
                json_array_append_new(
                    questions,
                    describe_question(snapshot, each,
                                      text_equal(each->id, request_parameter(request, "list")),
                                      &request->arena));
            }
        }
    }
    reply_json(request, json_pack("{s:o, s:o}", "title", json_text(cells_title(grades->exam)),
                                  "questions", questions));
    snapshot_release(snapshot);
}
