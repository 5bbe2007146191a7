/* A student's results, and then their own pages, to print. */
#include "grading/outputs/handout.h"

#include "grading/outputs/cells.h"
#include "grading/outputs/printer.h"

#include <math.h>

enum {
    COLUMNS = 4
};

static const double LETTER_SHAPE = 1.35; /* between its 1.29 and A4's 1.41 */

static const struct text_style TITLE = {16, true, 0};
static const struct text_style STRONG = {11, true, 0};
static const struct text_style PLAIN = {10, false, 0};
static const struct text_style WARNING = {10, false, 0x9A4A00};
static const struct text_style BY_OUTCOME[] = {[OUTCOME_RIGHT] = {10, false, 0x116329},
                                               [OUTCOME_PARTLY_RIGHT] = {10, false, 0x9A4A00},
                                               [OUTCOME_WRONG] = {10, false, 0xB3261E},
                                               [OUTCOME_IGNORED] = {10, false, 0xB3261E},
                                               [OUTCOME_DROPPED] = {10, false, 0x555555}};

struct handing {
    const struct grades *grades;
    const struct row *row;
    struct printer printer;
    struct arena arena;
};

static const char *word(const struct handing *handing, enum word which)
{
    static const char *const USUAL[WORD_COUNT] = {
        "Score",
        "Version",
        "key",
        "changed by your teacher from",
        "not marked yet",
        "Your teacher has yet to check this, so the score may change.",
        "Adjustment",
        "Your teacher set this score by hand."};
    const char *own = handing->grades->exam->settings.words[which];
    return own != NULL ? own : USUAL[which];
}

static const char *number_of(const char *id)
{
    return id + (id[0] == 'q' && plaintext_is_digits(id + 1));
}

static const char *or_dash(const char *marks)
{
    return *marks != '\0' ? marks : "–";
}

static void write_score(struct handing *handing)
{
    const struct row *row = handing->row;
    struct printer *printer = &handing->printer;
    struct arena *arena = &handing->arena;
    printer_write(printer, TITLE, *row->name != '\0' ? row->name : row->student);
    const char *score = row->has_score ? arena_format(arena, "%.10g", row->score) : "–";
    if (row->has_score && row->max > 0) {
        score = arena_format(arena, "%s / %.10g (%.10g%%)", score, row->max,
                             cells_percent(row->score, row->max));
    }
    printer_write(printer, TITLE, arena_format(arena, "%s: %s", word(handing, WORD_SCORE), score));
    if (*row->version != '\0') {
        printer_write(printer, PLAIN,
                      arena_format(arena, "%s: %s", word(handing, WORD_VERSION), row->version));
    }
    if (row->adjustment != 0) {
        printer_write(
            printer, PLAIN,
            arena_format(arena, "%s: %+g", word(handing, WORD_ADJUSTED), row->adjustment));
    }
    if (row->is_set_by_hand) {
        printer_write(printer, PLAIN, word(handing, WORD_BY_HAND));
    }
    if (row->concerns != 0) {
        printer_write(printer, WARNING, word(handing, WORD_PROVISIONAL));
    }
    printer->y += PLAIN.size;
}

static const char *describe_answer(struct handing *handing, const struct handout_line *line)
{
    static const char *const SIGNS[] = {"✓", "½", "✗", "✗", "∅"};
    struct buffer text = {0};
    buffer_printf(&text, "%s.  %s", number_of(line->id), or_dash(line->marked));
    if (line->key != NULL) {
        buffer_printf(&text, "  %s %.3g", SIGNS[line->credit.outcome], line->credit.points);
    }
    for (size_t i = 0;
         line->key != NULL && line->credit.outcome != OUTCOME_RIGHT && i < line->key->answer_count;
         i++) {
        buffer_printf(&text, "%s%s",
                      i > 0 ? " | "
                            : arena_format(&handing->arena, "  %s: ", word(handing, WORD_KEY)),
                      line->key->answers[i].marks);
    }
    return arena_take_text(&handing->arena, buffer_take(&text));
}

static void write_answers(struct handing *handing)
{
    struct printer *printer = &handing->printer;
    struct handout_line line;
    size_t count = 0;
    double end = printer->y;
    for (size_t i = 0; i < handout_line_count(handing->row); i++) {
        if (handout_line(handing->grades, handing->row, i, &line) && line.mark == NULL) {
            size_t column = count++ % COLUMNS;
            printer->y = column == 0 ? end : printer->y;
            double own =
                printer_put(printer, line.key != NULL ? BY_OUTCOME[line.credit.outcome] : PLAIN,
                            column, COLUMNS, describe_answer(handing, &line));
            end = column == 0 ? own : fmax(end, own);
        }
    }
    printer->y = end + PLAIN.size;
    for (size_t i = 0; i < handout_line_count(handing->row); i++) {
        if (handout_line(handing->grades, handing->row, i, &line) && line.read != NULL) {
            printer_write(printer, WARNING,
                          arena_format(&handing->arena, "%s.  %s: %s %s", number_of(line.id),
                                       or_dash(line.marked), word(handing, WORD_CHANGED),
                                       or_dash(line.read)));
        }
    }
}

/* With a page, only the points of the answers that are on it. */
static void write_marks(struct handing *handing, const struct sheet *page)
{
    struct printer *printer = &handing->printer;
    struct arena *arena = &handing->arena;
    struct handout_line line;
    const char *brief = "";
    for (size_t i = 0; handing->row->written != NULL && i < handout_line_count(handing->row); i++) {
        if (!handout_line(handing->grades, handing->row, i, &line) || line.mark == NULL ||
            line.key->dropped ||
            (page != NULL &&
             (page->rejection != NULL || form_find(page->form, line.id, 0) == NO_QUESTION))) {
            continue;
        }
        bool is_marked = written_is_marked(line.mark);
        const char *points = arena_format(arena, "%s.  %s / %g", number_of(line.id),
                                          is_marked ? line.marked : word(handing, WORD_UNMARKED),
                                          credit_limit(line.key));
        if (page != NULL) {
            brief = arena_format(arena, "%s%s      ", brief, points);
            continue;
        }
        printer->y += PLAIN.size / 2;
        printer_write(printer, STRONG, points);
        for (size_t j = 0; is_marked && j < line.mark->item_count; j++) {
            const struct rubric_item *item = line.mark->items[j];
            printer_write(printer, PLAIN,
                          arena_format(arena, "%+g  %s", item->points,
                                       *item->text != '\0' ? item->text : item->name));
        }
        if (is_marked && line.mark->decision->comment != NULL &&
            *line.mark->decision->comment != '\0') {
            printer_write(printer, PLAIN,
                          arena_format(arena, "“%s”", line.mark->decision->comment));
        }
    }
    if (*brief != '\0') {
        printer_write(printer, STRONG, brief);
    }
}

/* Returns its shape; or 0, and then it is empty. */
static double fetch_page(const struct handing *handing, size_t place, struct buffer *jpeg)
{
    const struct exam *exam = handing->grades->exam;
    if (exam->fetch_picture != NULL) {
        exam->fetch_picture(exam->context, sheet_page(handing->row->sheet, place), PICTURE_OF_SHEET,
                            jpeg);
    }
    double shape = printer_picture_shape(jpeg);
    if (shape == 0) {
        buffer_free(jpeg);
    }
    return shape;
}

/* It is printed on the paper that the exam was. */
static void write_student(struct handing *handing)
{
    const struct row *row = handing->row;
    struct printer *printer = &handing->printer;
    struct buffer jpeg = {0};
    double shape = fetch_page(handing, 0, &jpeg);
    printer_start_over(printer,
                       arena_format(&handing->arena, "%s%s%s · %s", row->name,
                                    *row->name != '\0' ? " · " : "", row->student,
                                    cells_title(handing->grades->exam)),
                       shape > 0 && fmax(shape, 1 / shape) < LETTER_SHAPE);
    printer_new_page(printer);
    write_score(handing);
    write_answers(handing);
    write_marks(handing, NULL);
    for (size_t i = 0; i < sheet_page_count(row->sheet); i++) {
        if ((i > 0 ? fetch_page(handing, i, &jpeg) : shape) > 0) {
            printer_new_page(printer);
            write_marks(handing, sheet_page(row->sheet, i));
            printer_picture(printer, &jpeg);
        }
    }
}

bool handout_write_pdf(const struct grades *grades, const struct row *const *rows, size_t count,
                       int fd, struct error *error)
{
    struct handing handing = {.grades = grades};
    printer_open(&handing.printer, fd);
    for (size_t i = 0; i < count; i++) {
        handing.row = rows[i];
        write_student(&handing);
        if (count > 1 && handing.printer.page % 2 == 1) {
            printer_new_page(&handing.printer);
        }
        arena_free(&handing.arena);
    }
    return printer_close(&handing.printer, error);
}
