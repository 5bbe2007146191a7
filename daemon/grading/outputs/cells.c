#include "grading/outputs/cells.h"

#include "base/path.h"

#include <math.h>

const char *cells_heading(const struct grades *grades, size_t column)
{
    static const char *const HEADINGS[COLUMN_FIRST_QUESTION] = {
        "student", "name", "version", "score", "max", "percent", "review", "source"};
    return column < COLUMN_FIRST_QUESTION ? HEADINGS[column]
                                          : grades->columns[column - COLUMN_FIRST_QUESTION];
}

static const char *marks_in(const struct row *row, size_t question)
{
    bool has_question = row->marked != NULL && row->columns[question] != NO_QUESTION;
    return has_question ? row->marked[row->columns[question]] : "";
}

struct cell cells_value(const struct row *row, size_t column)
{
    switch (column) {
    case COLUMN_STUDENT:
        return (struct cell){.text = row->student};
    case COLUMN_NAME:
        return (struct cell){.text = row->name};
    case COLUMN_VERSION:
        return (struct cell){.text = row->version};
    case COLUMN_SCORE:
        return (struct cell){.number = row->has_score ? row->score : NAN};
    case COLUMN_MAX:
        return (struct cell){.number = row->max > 0 ? row->max : NAN};
    case COLUMN_PERCENT:
        return (struct cell){.number = row->has_score ? cells_percent(row->score, row->max) : NAN};
    case COLUMN_REVIEW:
        return (struct cell){.text = row->review};
    case COLUMN_SOURCE:
        return (struct cell){.text = row->sheet != NULL ? row->sheet->source : ""};
    default:
        return (struct cell){.text = marks_in(row, column - COLUMN_FIRST_QUESTION)};
    }
}

double cells_percent(double score, double max)
{
    return max > 0 ? round(score * 10000 / max) / 100 + 0.0 : NAN;
}

double cells_points_possible(const struct grades *grades)
{
    double most = 0;
    for (size_t i = 0; i < grades->row_count; i++) {
        most = fmax(most, grades->rows[i].max);
    }
    return most > 0 ? most : NAN;
}

const char *cells_title(const struct exam *exam)
{
    return exam->settings.title != NULL ? exam->settings.title : path_name(exam->folder);
}

void cells_append_number(struct buffer *text, double number)
{
    /* Adding zero turns -0 into 0. */
    buffer_printf(text, "%.6f", round(number * 1e6) / 1e6 + 0.0);
    size_t length = text->length;
    while (text->data[length - 1] == '0') {
        length--;
    }
    buffer_resize(text, text->data[length - 1] == '.' ? length - 1 : length);
}
