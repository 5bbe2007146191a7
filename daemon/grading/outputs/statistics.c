/* The report's data on the class and its questions. */
#include "grading/outputs/report.h"

#include "grading/outputs/page.h"
#include "lib/memory.h"

#include <math.h>

enum {
    MOST_STEPS = 20,           /* of the histogram, so that its labels fit a phone */
    MOST_BARS = MOST_STEPS + 2 /* as either end may fall within a step */
};

static void add_summary(struct buffer *data, const struct summary *summary)
{
    page_open(data, "summary", '{');
    page_count(data, "count", summary->count);
    page_number(data, "mean", summary->mean);
    page_number(data, "median", summary->median);
    page_number(data, "deviation", summary->deviation);
    page_number(data, "lowest", summary->lowest);
    page_number(data, "highest", summary->highest);
    page_number(data, "max", summary->max);
    page_number(data, "kr20", summary->kr20);
    page_close(data, '}');
}

/* The least of 1, 2, 5, 10, 20 and so on that covers the range. */
static double step_for(double range)
{
    static const double FACTORS[] = {2, 2.5, 2};
    double step = 1;
    for (size_t i = 0; step * MOST_STEPS < range; i++) {
        step *= FACTORS[i % COUNT_OF(FACTORS)];
    }
    return step;
}

static size_t bar_of(double score, double start, double step)
{
    return (size_t)fmax(0, fmin((score - start) / step, MOST_BARS - 1));
}

static void add_histogram(struct buffer *data, const struct grades *grades)
{
    double low = fmin(0, grades->summary.lowest);
    double high = fmax(grades->summary.max, grades->summary.highest);
    double step = step_for(high - low);
    double start = floor(low / step) * step;
    size_t counts[MOST_BARS] = {0};
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (row_counts(row)) {
            counts[bar_of(row->score, start, step)]++;
        }
    }
    page_open(data, "histogram", '{');
    page_number(data, "start", start);
    page_number(data, "step", step);
    page_open(data, "counts", '[');
    for (size_t i = 0; i <= bar_of(high, start, step); i++) {
        page_count(data, NULL, counts[i]);
    }
    page_close(data, ']');
    page_close(data, '}');
}

static void add_item(struct buffer *data, const struct item *item)
{
    page_open(data, NULL, '{');
    page_text(data, "id", item->question->id);
    page_answer(data, "answer", item->question);
    page_number(data, "difficulty", item->difficulty);
    page_number(data, "pointBiserial", item->point_biserial);
    page_count(data, "blank", item->blank_count);
    page_count(data, "several", item->several_count);
    page_text(data, "warning", item->warning);
    page_open(data, "choices", '[');
    for (size_t i = 0; i < item->choice_count; i++) {
        page_open(data, NULL, '{');
        page_text(data, "label", item->choices[i].label);
        page_count(data, "count", item->choices[i].count);
        page_flag(data, "earns", item->choices[i].earns_points);
        page_close(data, '}');
    }
    page_close(data, ']');
    page_close(data, '}');
}

static void add_breakdown(struct buffer *data, const struct grades *grades)
{
    page_open(data, "sections", '[');
    for (size_t i = 0; i < grades->section_count; i++) {
        page_open(data, NULL, '{');
        page_text(data, "name", grades->sections[i].name);
        add_summary(data, &grades->sections[i].summary);
        page_close(data, '}');
    }
    page_close(data, ']');
    page_open(data, "topics", '[');
    for (size_t i = 0; i < grades->topic_count; i++) {
        page_open(data, NULL, '{');
        page_text(data, "name", grades->topics[i].name);
        page_open(data, "shares", '[');
        for (size_t j = 0; j <= grades->section_count; j++) {
            page_number(data, NULL, grades->topics[i].shares[j]);
        }
        page_close(data, ']');
        page_close(data, '}');
    }
    page_close(data, ']');
}

static void add_marking(struct buffer *data, const struct grades *grades)
{
    size_t marked = 0;
    size_t unmarked = 0;
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        for (size_t i = 0; row->written != NULL && i < row->key->count; i++) {
            marked += written_is_marked(&row->written[i]);
            unmarked += row_awaits_mark(row, i);
        }
    }
    page_count(data, "marked", marked);
    page_count(data, "unmarked", unmarked);
}

void statistics_add(struct buffer *data, const struct grades *grades)
{
    add_breakdown(data, grades);
    add_marking(data, grades);
    page_open(data, "pooled", '[');
    for (size_t i = 0; grades->pooled != NULL && i < grades->pooled->key->count; i++) {
        add_item(data, &grades->pooled->items[i]);
    }
    page_close(data, ']');
    add_summary(data, &grades->summary);
    if (grades->summary.count > 0) {
        add_histogram(data, grades);
    }
    page_open(data, "versions", '[');
    for (size_t i = 0; i < grades->analysis_count; i++) {
        const struct analysis *analysis = &grades->analyses[i];
        page_open(data, NULL, '{');
        page_text(data, "name", analysis->key->name);
        add_summary(data, &analysis->summary);
        page_open(data, "items", '[');
        for (size_t j = 0; grades->pooled == NULL && j < analysis->key->count; j++) {
            add_item(data, &analysis->items[j]);
        }
        page_close(data, ']');
        page_close(data, '}');
    }
    page_close(data, ']');
}
