/* unmarked.csv. It goes question by question, and names no student. */
#include "grading/outputs/cells.h"
#include "grading/outputs/csv.h"
#include "grading/outputs/outputs.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>

static void write_answer(struct csv *csv, const struct row *row,
                         const struct key_question *question)
{
    const struct sheet *page = row->sheet;
    const char *suffix = sheet_find_picture(&page, question->id);
    char *picture = suffix != NULL ? text_format("%s.%s", page->file, suffix) : NULL;
    const char *const cells[] = {suffix != NULL ? page->source : cells_source(row),
                                 question->id,
                                 "",
                                 "",
                                 "",
                                 picture != NULL ? picture : ""};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        csv_text(csv, cells[i]);
    }
    csv_number(csv, credit_limit(question));
    csv_end_row(csv);
    free(picture);
}

bool output_unmarked_csv(const struct grades *grades, int fd, struct error *error)
{
    static const char *const HEADINGS[] = {"source",  "question", "answer", "marker",
                                           "comment", "picture",  "out of"};
    struct csv csv = {.fd = fd};
    csv_row(&csv, HEADINGS, COUNT_OF(HEADINGS));
    for (size_t place = 0; place < grades->column_count; place++) {
        for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
            if (row->written != NULL && place < row->key->count && row_awaits_mark(row, place)) {
                write_answer(&csv, row, &row->key->questions[place]);
            }
        }
    }
    return csv_finish(&csv, error);
}
