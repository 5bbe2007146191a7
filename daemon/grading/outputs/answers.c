/* The report's data on each student's own pages and answers. */
#include "grading/outputs/report.h"

#include "grading/outputs/cells.h"
#include "grading/outputs/page.h"
#include "lib/records/record.h"

#include <stdlib.h>
#include <string.h>

enum {
    ANSWER_LIMIT = 4000000, /* in all; some 20 MB */
    FORM_LIMIT = 1000
};

static size_t place_of(struct answers *answers, const struct form *form)
{
    size_t place = 0;
    while (place < answers->form_count && answers->forms[place] != form) {
        place++;
    }
    if (place == answers->form_count && place < FORM_LIMIT) {
        answers->forms = memory_extend(answers->forms, place, sizeof(struct form *));
        answers->forms[answers->form_count++] = form;
    }
    return place;
}

static void add_pages(struct answers *answers, const struct sheet *sheet)
{
    struct buffer *data = answers->data;
    page_open(data, "pages", '[');
    for (size_t i = 0; *sheet->source != '\0' && i < sheet_page_count(sheet); i++) {
        const struct sheet *page = sheet_page(sheet, i);
        page_open(data, NULL, '{');
        page_text(data, "source", page->source);
        page_text(data, "file", page->file);
        page_link(data, "picture", answers->exam, page, PICTURE_OF_SHEET);
        page_close(data, '}');
    }
    page_close(data, ']');
}

/* A letter for each question of the form, which is "." for one that the key lacks. */
static void add_outcomes(struct buffer *data, const struct row *row)
{
    static const char LETTERS[] = {[OUTCOME_RIGHT] = 'r',
                                   [OUTCOME_PARTLY_RIGHT] = 'p',
                                   [OUTCOME_WRONG] = 'w',
                                   [OUTCOME_IGNORED] = 'i',
                                   [OUTCOME_DROPPED] = 'd'};
    char *letters = memory_new(row->sheet->form->count + 1, 1);
    memset(letters, '.', row->sheet->form->count);
    for (size_t i = 0; row->key != NULL && i < row->key->count; i++) {
        size_t place = row->key_places[i];
        if (place != NO_QUESTION) {
            letters[place] =
                LETTERS[credit_for(&row->key->questions[i], row->marked[place]).outcome];
        }
    }
    page_text(data, "outcomes", letters);
    free(letters);
}

/* On each answer that was in doubt, that a person changed, or that is written. */
static void add_notes(struct answers *answers, const struct row *row)
{
    struct buffer *data = answers->data;
    const struct sheet *sheet = row->sheet;
    page_open(data, "notes", '[');
    for (size_t i = 0; i < sheet->form->count; i++) {
        const struct form_question *question = &sheet->form->questions[i];
        bool is_written = question->kind == QUESTION_WRITTEN;
        if (is_written || sheet->doubts[i] || strcasecmp(sheet->marked[i], row->marked[i]) != 0) {
            page_open(data, NULL, '{');
            page_count(data, "place", i);
            page_text(data, "read", is_written ? "" : sheet->marked[i]);
            page_flag(data, "isOpen", row->doubts[i]);
            page_link(data, "crop", answers->exam, sheet, question->id);
            page_close(data, '}');
        }
    }
    page_close(data, ']');
}

void answers_add(struct answers *answers, const struct row *row)
{
    struct buffer *data = answers->data;
    page_flag(data, "isEnrolled", row->enrolled != NULL);
    if (row->sheet == NULL) {
        return;
    }
    page_open(data, "sheet", '{');
    page_text(data, "id", record_name(row->sheet->id.file).text);
    page_text(data, "source", cells_source(row));
    add_pages(answers, row->sheet);
    size_t form = row->marked != NULL ? place_of(answers, row->sheet->form) : FORM_LIMIT;
    if (form < FORM_LIMIT && (answers->count += row->sheet->form->count) <= ANSWER_LIMIT) {
        page_count(data, "form", form);
        page_text(data, "key", row->key != NULL ? row->key->name : NULL);
        page_open(data, "marked", '[');
        for (size_t i = 0; i < row->sheet->form->count; i++) {
            page_text(data, NULL, row->marked[i]);
        }
        page_close(data, ']');
        add_outcomes(data, row);
        add_notes(answers, row);
    }
    page_close(data, '}');
}

void answers_end(struct answers *answers)
{
    struct buffer *data = answers->data;
    page_open(data, "forms", '[');
    for (size_t i = 0; i < answers->form_count; i++) {
        const struct form *form = answers->forms[i];
        page_open(data, NULL, '[');
        for (const struct form_question *each = form->questions;
             each < form->questions + form->count; each++) {
            page_open(data, NULL, '{');
            page_text(data, "id", each->id);
            page_text(data, "kind", QUESTION_KINDS[each->kind]);
            page_open(data, "labels", '[');
            for (size_t j = 0; j < each->option_count; j++) {
                page_text(data, NULL, each->labels[j]);
            }
            page_close(data, ']');
            page_close(data, '}');
        }
        page_close(data, ']');
    }
    page_close(data, ']');
    free(answers->forms);
}
