/* Puts a row's concerns into words. */
#include "grading/model/contest.h"
#include "grading/scoring/steps.h"

#include <string.h>

enum {
    LISTED_QUESTIONS = 8 /* so that the reason fits a spreadsheet's cell */
};

static void list_question(struct buffer *text, const char *id, size_t *count)
{
    if (++*count <= LISTED_QUESTIONS) {
        buffer_printf(text, " %s", id);
    }
}

static void end_list(struct buffer *text, size_t count)
{
    if (count > LISTED_QUESTIONS) {
        buffer_printf(text, " and %zu more", count - LISTED_QUESTIONS);
    }
}

static void describe_doubts(const struct row *row, struct buffer *text)
{
    buffer_append_text(text, "doubtful mark:");
    size_t count = 0;
    for (size_t i = 0; i < row->sheet->form->count; i++) {
        if (row->doubts[i]) {
            list_question(text, row->sheet->form->questions[i].id, &count);
        }
    }
    end_list(text, count);
}

static void describe_lack(const struct row *row, struct buffer *text)
{
    buffer_append_text(text, "the key has questions that the sheet lacks:");
    size_t count = 0;
    for (size_t i = 0; i < row->key->count; i++) {
        if (row->key_places[i] == NO_QUESTION && !row->key->questions[i].dropped) {
            list_question(text, row->key->questions[i].id, &count);
        }
    }
    end_list(text, count);
}

static void describe_marks(const struct row *row, bool are_void, struct buffer *text)
{
    buffer_append_text(text, are_void ? "mark no longer valid:" : "unmarked:");
    size_t count = 0;
    for (size_t i = 0; i < row->key->count; i++) {
        const struct key_question *question = &row->key->questions[i];
        if (question->traits.kind == QUESTION_WRITTEN && !question->dropped &&
            (are_void ? row->written[i].flaw != NULL : row->written[i].decision == NULL)) {
            list_question(text, question->id, &count);
        }
    }
    end_list(text, count);
}

static void describe(const struct grades *grades, const struct row *row, enum concern concern,
                     struct buffer *text)
{
    switch (concern) {
    case CONCERN_UNREADABLE:
        buffer_printf(text, "not read: %s", row->sheet->rejection);
        break;
    case CONCERN_MARKS:
        describe_doubts(row, text);
        break;
    case CONCERN_STUDENT_DOUBT:
        buffer_append_text(text, "doubtful student number");
        if (row->sheet->other_number != NULL) {
            buffer_printf(text, ": the file's name has one, and the sheet %s",
                          row->sheet->other_number);
        }
        break;
    case CONCERN_NO_STUDENT:
        buffer_append_text(text, "no student number");
        break;
    case CONCERN_UNKNOWN_STUDENT:
        buffer_append_text(text, "unknown student: not on the roster");
        break;
    case CONCERN_RIVAL: {
        bool is_first = row == grades->rows || strcmp(row[-1].student, row->student) != 0;
        buffer_printf(text, "this student has another sheet: %s",
                      row[is_first ? 1 : -1].sheet->source);
        break;
    }
    case CONCERN_VERSION_DOUBT:
        buffer_append_text(text, "doubtful version");
        break;
    case CONCERN_NO_VERSION:
        buffer_append_text(text, "no version");
        break;
    case CONCERN_NO_KEY:
        buffer_printf(text, "no key for version %s", row->version);
        break;
    case CONCERN_OTHER_VERSION:
        buffer_printf(text, "scores far better as version %s", row->better_version);
        break;
    case CONCERN_OTHER_TITLE:
        buffer_append_text(text, "another title: perhaps from another exam");
        break;
    case CONCERN_LACKS_QUESTIONS:
        describe_lack(row, text);
        break;
    case CONCERN_PAGES:
        buffer_append_text(text, row->sheet->booklet->flaw);
        break;
    case CONCERN_VOID_MARK:
    case CONCERN_UNMARKED:
        describe_marks(row, concern == CONCERN_VOID_MARK, text);
        break;
    case CONCERN_LAYOUT:
        buffer_append_text(text, "the form's layout is unsure: see the report");
        break;
    case CONCERN_PROGRAM:
        buffer_append_text(text, row->sheet->entrant->trouble);
        break;
    case CONCERN_QUERY:
        buffer_printf(text, "%s: see the report", grades->queries->title);
        break;
    }
}

const char *review_of(const struct grades *grades, const struct row *row, struct arena *arena)
{
    if (row->concerns == 0) {
        return "";
    }
    struct buffer text = {0};
    for (unsigned concern = 1; concern <= row->concerns; concern <<= 1) {
        if ((row->concerns & concern) != 0) {
            buffer_append_text(&text, text.length > 0 ? "; " : "");
            describe(grades, row, (enum concern)concern, &text);
        }
    }
    if (row->lacks_code && (row->concerns & (CONCERN_NO_STUDENT | CONCERN_NO_VERSION)) != 0) {
        buffer_append_text(&text, "; no QR code could be read on it");
    }
    return arena_take_text(arena, buffer_take(&text));
}
