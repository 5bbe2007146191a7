#include "grading/import/telling.h"

#include "grading/import/documents.h"
#include "lib/keys/cells.h"
#include "lib/keys/key_draft.h"
#include "lib/office/office.h"
#include "lib/text.h"

#include <string.h>

enum {
    SHORT_NUMBER =
        2 /* digits: an answer, a question or a place in a list, but no student's number */
};

const char *telling_word(enum document_kind kind)
{
    return kind == DOCUMENT_ROSTER        ? "roster"
           : kind == DOCUMENT_CORRECTIONS ? "corrections"
           : kind == DOCUMENT_RUBRIC      ? "rubric"
           : kind == DOCUMENT_ARRANGEMENT ? "arrangement"
                                          : "key";
}

bool telling_is_arrangement(const struct key *key, struct arena *arena)
{
    bool is_one = key->count > 0;
    for (const struct key_version *each = key->versions; each < key->versions + key->count;
         each++) {
        bool *is_taken = ARENA_NEW(arena, bool, each->count + 1);
        is_one &= each->name[0] != '\0';
        for (size_t i = 0; is_one && i < each->count; i++) {
            const struct key_question *question = &each->questions[i];
            size_t place =
                question->answer_count == 1 ? cell_question_number(question->answers->marks) : 0;
            is_one = cell_question_number(question->id) == i + 1 && place > 0 &&
                     place <= each->count && !is_taken[place];
            is_taken[is_one ? place : 0] = true;
        }
    }
    return is_one;
}

/* Nearly any table can be read as a key of labels and words. One of options is meant as one. */
static bool has_options(const struct key *key)
{
    const struct key_version *version = key->versions;
    size_t options = 0;
    for (size_t i = 0; i < version->count; i++) {
        const char *marks =
            version->questions[i].dropped ? "" : version->questions[i].answers->marks;
        options += version->questions[i].traits.kind != QUESTION_CHOICE ||
                   marks[strspn(marks, "ABCDEFGHIJT")] == '\0' || strlen(marks) <= SHORT_NUMBER;
    }
    return 2 * options > version->count &&
           cell_question_number(version->questions->id) < KEY_QUESTION_LIMIT / 10;
}

static bool are_decisions(const struct corrections *corrections)
{
    bool are = corrections->count > 0;
    for (const struct correction *each = corrections->items;
         are && each < corrections->items + corrections->count; each++) {
        are = strlen(each->source) > 1 && (each->decision.kind != DECIDE_QUESTION ||
                                           cell_question_number(each->decision.question) > 0);
    }
    return are;
}

static bool has_students(const struct roster *roster)
{
    const struct student *first = roster->students;
    size_t length = strlen(first->number);
    return roster->is_headed ||
           (strpbrk(first->number, DIGITS) != NULL &&
            (*first->name != '\0' ? length > SHORT_NUMBER || strchr(first->name, ' ') != NULL
                                  : length > SHORT_NUMBER + 1 && roster->count > 1));
}

enum document_kind telling_kind(struct bytes text)
{
    struct arena arena = {0};
    struct error unused;
    struct corrections corrections;
    struct key key;
    struct roster roster;
    enum document_kind kind = DOCUMENT_SHEETS;
    if (corrections_read(text.data, text.length, NULL, &arena, &corrections, &unused) &&
        (corrections.has_header || are_decisions(&corrections))) {
        kind = DOCUMENT_CORRECTIONS;
    } else if (key_read(text.data, text.length, "", &arena, &key, NULL, &unused) &&
               (telling_is_arrangement(&key, &arena) || has_options(&key))) {
        kind = telling_is_arrangement(&key, &arena) ? DOCUMENT_ARRANGEMENT : DOCUMENT_TYPED_KEY;
    } else if (roster_read(text.data, text.length, &arena, &roster, &unused) &&
               has_students(&roster)) {
        kind = DOCUMENT_ROSTER;
    }
    arena_free(&arena);
    return kind;
}

/* A sheet's name counts for more than its content, which may have a mistake. */
static int rank_of(const struct office_sheet *sheet, enum document_kind kind)
{
    enum document_kind told = telling_kind((struct bytes){sheet->text, sheet->length});
    if (kind == DOCUMENT_SHEETS) {
        return told != DOCUMENT_SHEETS;
    }
    struct document_name name = document_hinted(sheet->name);
    return 2 * (name.kind == kind && name.version[0] == '\0') + (told == kind);
}

bool telling_text(struct bytes file, enum document_kind kind, struct arena *arena,
                  struct bytes *text, struct buffer *notes, struct error *error)
{
    struct office_sheets sheets;
    if (!office_read(file.data, file.length, arena, &sheets, error)) {
        return false;
    }
    const struct office_sheet *chosen = sheets.items;
    const struct office_sheet *rival = NULL;
    int best = -1;
    for (size_t i = 0; sheets.count > 1 && i < sheets.count; i++) {
        int rank = rank_of(&sheets.items[i], kind);
        rival = rank > best ? NULL : rank == best && rival == NULL ? &sheets.items[i] : rival;
        chosen = rank > best ? &sheets.items[i] : chosen;
        best = rank > best ? rank : best;
    }
    if (rival != NULL && kind != DOCUMENT_SHEETS) {
        return error_set(error,
                         "the workbook's sheets \"%s\" and \"%s\" could both be the %s; name one "
                         "\"%s\", or save each as a file of its own%s",
                         chosen->name, rival->name, telling_word(kind), telling_word(kind),
                         kind == DOCUMENT_TYPED_KEY ? ", like key-B.xlsx" : "");
    }
    if (sheets.count > 1) {
        buffer_printf(notes, "Of the workbook's %zu sheets, only \"%s\" is used.\n", sheets.count,
                      chosen->name);
    }
    *text = (struct bytes){chosen->text, chosen->length};
    return true;
}
