#include "grading/outputs/handout.h"

#include "grading/outputs/cells.h"
#include "grading/outputs/page.h"
#include "lib/text.h"

#include <inttypes.h>
#include <strings.h>

enum {
    PICTURE_BYTES = 8 << 20 /* so that the page can be sent by mail */
};

size_t handout_line_count(const struct row *row)
{
    return row->key != NULL ? row->key->count : row->sheet->form->count;
}

bool handout_line(const struct grades *grades, const struct row *row, size_t place,
                  struct handout_line *line)
{
    const struct key_question *key = row->key != NULL ? &row->key->questions[place] : NULL;
    size_t own = key != NULL ? row->key_places[place] : place;
    if (own == NO_QUESTION) {
        return false;
    }
    *line = (struct handout_line){row->sheet->form->questions[own].id, .marked = row->marked[own]};
    if (key != NULL && key->traits.kind == QUESTION_WRITTEN) {
        line->mark = &row->written[place];
    } else if (strcasecmp(row->sheet->marked[own], line->marked) != 0) {
        line->read = row->sheet->marked[own];
    }
    /* Even calling a mark right gives the answer away. */
    if (key != NULL && (line->mark != NULL || grades->exam->settings.hand_back == HAND_BACK_FULL)) {
        line->key = key;
        line->credit = credit_for(key, line->marked);
    }
    return true;
}

static void add_mark(struct buffer *data, const struct handout_line *line)
{
    const struct written_mark *mark = line->mark;
    bool is_marked = written_is_marked(mark);
    page_flag(data, "isMarked", is_marked);
    page_number(data, "most", credit_limit(line->key));
    page_text(data, "comment", is_marked ? mark->decision->comment : NULL);
    page_open(data, "items", '[');
    for (size_t i = 0; is_marked && i < mark->item_count; i++) {
        page_open(data, NULL, '{');
        page_text(data, "text",
                  *mark->items[i]->text != '\0' ? mark->items[i]->text : mark->items[i]->name);
        page_number(data, "points", mark->items[i]->points);
        page_close(data, '}');
    }
    page_close(data, ']');
}

static void add_line(struct buffer *data, const struct handout_line *line)
{
    static const char *const OUTCOMES[] = {[OUTCOME_RIGHT] = "right",
                                           [OUTCOME_PARTLY_RIGHT] = "partly",
                                           [OUTCOME_WRONG] = "wrong",
                                           [OUTCOME_IGNORED] = "ignored",
                                           [OUTCOME_DROPPED] = "dropped"};
    page_open(data, NULL, '{');
    page_text(data, "id", line->id);
    page_text(data, "marked", line->marked);
    if (line->read != NULL) {
        page_text(data, "read", line->read);
    }
    if (line->key != NULL) {
        page_answer(data, "answer", line->key);
        page_text(data, "outcome", OUTCOMES[line->credit.outcome]);
        page_number(data, "points", line->credit.points);
    }
    if (line->mark != NULL) {
        add_mark(data, line);
    }
    page_close(data, '}');
}

/* All but the pictures. It leaves the object open. */
static struct buffer gather(const struct grades *grades, const struct row *row)
{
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
    page_open(&data, "questions", '[');
    for (size_t i = 0; i < handout_line_count(row); i++) {
        struct handout_line line;
        if (handout_line(grades, row, i, &line)) {
            add_line(&data, &line);
        }
    }
    page_close(&data, ']');
    return data;
}

uint64_t handout_digest(const struct grades *grades, const struct row *row)
{
    struct buffer data = gather(grades, row);
    buffer_append_text(&data, GRADERD_VERSION);
    for (size_t i = 0; i < sheet_page_count(row->sheet); i++) {
        const struct sheet *page = sheet_page(row->sheet, i);
        buffer_printf(&data, " %" PRId64 "#%" PRId64, page->reading, page->id.part);
    }
    for (size_t i = 0; i < WORD_COUNT; i++) {
        page_text(&data, NULL, grades->exam->settings.words[i]);
    }
    uint64_t digest = text_hash(data.data, data.length);
    buffer_free(&data);
    return digest;
}

bool handout_write_html(const struct grades *grades, const struct row *row, int fd,
                        struct error *error)
{
    static const char *const FILES[] = {"page.css", "student.css", "student.html",
                                        "page.js",  "student.js",  NULL};
    struct album album = {.exam = grades->exam, .room = PICTURE_BYTES};
    struct buffer data = gather(grades, row);
    page_picture(&data, "picture", &album, sheet_page(row->sheet, 0), PICTURE_OF_SHEET);
    page_open(&data, "morePictures", '[');
    for (size_t i = 1; i < sheet_page_count(row->sheet); i++) {
        page_picture(&data, NULL, &album, sheet_page(row->sheet, i), PICTURE_OF_SHEET);
    }
    page_close(&data, ']');
    page_close(&data, '}');
    return page_write(FILES, &data, fd, error);
}
