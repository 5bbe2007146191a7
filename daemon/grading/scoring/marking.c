/* The marks that people have given to written answers. */
#include "grading/scoring/steps.h"

#include <string.h>

static const struct form NO_FORM = {0};

/* What stands in for a sheet where every answer is written, and nothing was scanned. */
static const struct sheet NO_SHEET = {.file = "",
                                      .source = "",
                                      .stem = "",
                                      .form = &NO_FORM,
                                      .student = "",
                                      .version = "",
                                      .title = ""};

static bool is_written(const struct key_question *question)
{
    return question->traits.kind == QUESTION_WRITTEN;
}

static size_t count_written(const struct key_version *key)
{
    size_t count = 0;
    for (size_t i = 0; i < key->count; i++) {
        count += is_written(&key->questions[i]);
    }
    return count;
}

static const struct form *extend_form(const struct form *form, const struct key_version *key,
                                      bool takes_all, struct directory *forms)
{
    const char *name =
        arena_format(forms->arena, "%p%p%d", (const void *)form, (const void *)key, takes_all);
    const struct listing *known = directory_find_exactly(forms, name);
    if (known != NULL) {
        return known->item;
    }
    struct form_question *questions =
        ARENA_NEW(forms->arena, struct form_question, form->count + key->count);
    struct form *longer = ARENA_NEW(forms->arena, struct form, 1);
    for (*longer = (struct form){questions, 0}; longer->count < form->count; longer->count++) {
        questions[longer->count] = form->questions[longer->count];
    }
    for (size_t i = 0; i < key->count; i++) {
        const struct key_question *each = &key->questions[i];
        if ((takes_all || is_written(each)) && form_find(form, each->id, i) == NO_QUESTION) {
            questions[longer->count++] =
                (struct form_question){each->id, .kind = each->traits.kind};
        }
    }
    directory_add(forms, name, longer);
    return longer;
}

static const char **extend_row(struct row *row, const struct form *form, struct arena *arena)
{
    struct sheet *sheet = (void *)arena_copy(arena, row->sheet, sizeof *sheet);
    const char **read = ARENA_NEW(arena, const char *, form->count);
    const char **marked = ARENA_NEW(arena, const char *, form->count);
    bool *doubts = ARENA_NEW(arena, bool, form->count);
    for (size_t i = 0; i < form->count; i++) {
        bool is_own = i < sheet->form->count;
        read[i] = is_own ? sheet->marked[i] : "";
        marked[i] = is_own ? row->marked[i] : "";
        doubts[i] = is_own && row->doubts[i];
    }
    sheet->form = form;
    sheet->marked = read;
    sheet->doubts = row->doubts = doubts;
    row->sheet = sheet;
    row->marked = marked;
    return marked;
}

static const struct decision *last_mark(const struct ruling *ruling, const char *question)
{
    const struct decision *last = NULL;
    for (size_t i = 0; i < ruling->mark_count; i++) {
        const struct decision *each = ruling->marks[i];
        last = (last == NULL || each > last) && strcasecmp(each->question, question) == 0 ? each
                                                                                          : last;
    }
    return last != NULL && !last->is_undoing ? last : NULL;
}

void marking_apply(const struct exam *exam, struct row *row, const struct key_version *key,
                   struct directory *forms)
{
    struct arena *arena = forms->arena;
    size_t written = count_written(key);
    if (row->sheet == NULL && row->ruling.mark_count > 0 && written == key->count) {
        row->sheet = &NO_SHEET;
    } else if (row->sheet == NULL || row->marked == NULL || (written == 0 && !row->accepts_pages)) {
        return;
    }
    const struct form *form = extend_form(row->sheet->form, key, row->accepts_pages, forms);
    const char **marked = extend_row(row, form, arena);
    row->written = written > 0 ? ARENA_NEW(arena, struct written_mark, key->count) : NULL;
    for (size_t i = 0; row->written != NULL && i < key->count; i++) {
        const struct key_question *question = &key->questions[i];
        if (!is_written(question)) {
            continue;
        }
        const struct decision *decision =
            question->dropped ? NULL : last_mark(&row->ruling, question->id);
        struct written_mark *mark = &row->written[i];
        if (decision != NULL) {
            *mark = rubric_weigh(exam->rubric, decision, credit_limit(question), arena);
        }
        size_t place = form_find(form, question->id, i);
        marked[place] =
            written_is_marked(mark) ? arena_format(arena, "%.10g", credit_tidy(mark->points)) : "";
        row->doubts[place] = false;
        row->concerns |= mark->flaw != NULL                       ? CONCERN_VOID_MARK
                         : decision == NULL && !question->dropped ? CONCERN_UNMARKED
                                                                  : 0;
    }
}

/* Why a mark can't stand in this row; or NULL. One whose version is unknown may yet. */
static const char *find_flaw(const struct exam *exam, const struct row *row,
                             const struct decision *mark, struct arena *arena)
{
    if (row->marked == NULL) {
        return row->sheet == NULL ? arena_format(arena, "student %s has no sheet", row->student)
                                  : "the page couldn't be read; attach it, or give a score";
    }
    if (row->key == NULL || mark->is_undoing) {
        return NULL;
    }
    const struct key_question *question = keyring_question(row->key, mark->question, 0);
    if (question == NULL || !is_written(question)) {
        return arena_format(arena, "version %s has no such written question", row->key->name);
    }
    return question->dropped ? NULL
                             : rubric_weigh(exam->rubric, mark, credit_limit(question), arena).flaw;
}

bool marking_check(const struct exam *exam, size_t count, struct arena *arena, size_t *row,
                   struct error *error)
{
    const struct decision *first = exam->decisions + exam->decision_count - count;
    struct grades grades = grades_of(exam, arena);
    *row = SIZE_MAX;
    for (const struct row *each = grades.rows; each < grades.rows + grades.row_count; each++) {
        for (size_t i = 0; i < each->ruling.mark_count; i++) {
            const struct decision *mark = each->ruling.marks[i];
            const char *flaw =
                mark >= first && mark->row < *row ? find_flaw(exam, each, mark, arena) : NULL;
            if (flaw != NULL) {
                *row = mark->row;
                error_set(error, "the mark for %s is refused: %s", mark->question, flaw);
            }
        }
    }
    return *row == SIZE_MAX;
}
