/* students/NUMBER.html. What a student mustn't see is left out of the data, not merely hidden. */
#include "grading/outputs/cells.h"
#include "grading/outputs/outputs.h"
#include "grading/outputs/page.h"

enum {
    PICTURE_BYTES = 8 << 20 /* so that the page can be sent by mail */
};

static void add_marking(struct buffer *data, const struct key_question *question,
                        const char *marked)
{
    static const char *const OUTCOMES[] = {[OUTCOME_RIGHT] = "right",
                                           [OUTCOME_PARTLY_RIGHT] = "partly",
                                           [OUTCOME_WRONG] = "wrong",
                                           [OUTCOME_IGNORED] = "ignored",
                                           [OUTCOME_DROPPED] = "dropped"};
    struct credit credit = credit_for(question, marked);
    page_answer(data, "answer", question);
    page_text(data, "outcome", OUTCOMES[credit.outcome]);
    page_number(data, "points", credit.points);
}

/* Even calling a mark right gives the answer away, so only a full page has outcomes. */
static void add_questions(struct buffer *data, const struct row *row, bool is_full)
{
    const struct form *form = row->sheet->form;
    size_t count = row->key != NULL ? row->key->count : form->count;
    page_open(data, "questions", '[');
    for (size_t i = 0; i < count; i++) {
        size_t place = row->key != NULL ? row->key_places[i] : i;
        if (place != NO_QUESTION) {
            page_open(data, NULL, '{');
            page_text(data, "id", form->questions[place].id);
            page_text(data, "marked", row->marked[place]);
            if (is_full && row->key != NULL) {
                add_marking(data, &row->key->questions[i], row->marked[place]);
            }
            page_close(data, '}');
        }
    }
    page_close(data, ']');
}

bool output_hand_back(const struct grades *grades, const struct row *row, int fd,
                      struct error *error)
{
    static const char *const FILES[] = {"page.css", "student.css", "student.html",
                                        "page.js",  "student.js",  NULL};
    struct album album = {.exam = grades->exam, .room = PICTURE_BYTES};
    struct buffer data = {0};
    page_open(&data, NULL, '{');
    page_text(&data, "title", cells_title(grades->exam));
    page_text(&data, "student", row->student);
    page_text(&data, "name", row->name);
    page_text(&data, "version", row->version);
    page_number(&data, "score", cells_value(row, COLUMN_SCORE).number);
    page_number(&data, "max", cells_value(row, COLUMN_MAX).number);
    page_number(&data, "percent", cells_value(row, COLUMN_PERCENT).number);
    page_number(&data, "adjustment", row->adjustment);
    page_flag(&data, "byHand", row->is_set_by_hand);
    page_flag(&data, "isProvisional", row->concerns != 0);
    add_questions(&data, row, grades->exam->settings.hand_back == HAND_BACK_FULL);
    page_picture(&data, "picture", &album, row->sheet, PICTURE_OF_SHEET);
    page_close(&data, '}');
    return page_write(FILES, &data, fd, error);
}
