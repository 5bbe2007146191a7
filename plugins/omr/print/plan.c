/* Lengths are whole tenths of a millimetre here, so that no rounding can ever change a choice. */
#include "print/plan.h"

enum {
    /* With these two, a page that is both skewed by 5 degrees and shifted 5 mm loses no bubble. */
    CONTENT_WIDTH = 1760,
    BOTTOM_MARGIN = 140,

    HEADING_TOP = 130,
    NAME_TOP = 255,
    NAME_BOTTOM = 385,
    CODE_TOP = 520,
    CODE_SIDE = 300, /* a module is 1.2 mm, or 0.9 mm with the longest student number */
    HEADING_BOTTOM = 930,
    QUESTIONS_TOP = 960,

    STUDENT_FIRST_ROW = 388,
    STUDENT_DIAMETER = 42,
    STUDENT_COLUMN_PITCH = 58,
    STUDENT_ROW_PITCH = 54,
    STUDENT_LEAST_WIDTH = 290, /* that of its caption */
    STUDENT_CLEARANCE = 80,

    VERSION_ROW = 660,
    VERSION_DIAMETER = 46,
    VERSION_PITCH = 64,

    LEAST_ROWS = 10 /* a short test still reads downwards */
};

struct extent {
    int width;
    int height;
};

struct spacing {
    int diameter;
    int option_pitch;
    int row_pitch;
    int band_gap;
    int number_width; /* of the room left of a row */
    int gutter;       /* the least between columns */
};

static const struct extent PAPERS[] = {[PAPER_A4] = {2100, 2970}, [PAPER_LETTER] = {2159, 2794}};

/* A sheet gets the first that holds its questions. The last leaves 1.2 mm between bubbles. */
static const struct spacing SPACINGS[] = {
    {50, 68, 78, 30, 85, 50},
    {46, 60, 62, 22, 75, 40},
    {42, 54, 54, 16, 70, 20},
    {40, 52, 52, 16, 65, 20},
};

static float millimetres(int tenths)
{
    return (float)tenths / 10;
}

static struct point place(int x, int y)
{
    return (struct point){millimetres(x), millimetres(y)};
}

static int divide_up(int dividend, int divisor)
{
    return (dividend + divisor - 1) / divisor;
}

static int column_width(const struct spacing *spacing, int options)
{
    return spacing->number_width + (options - 1) * spacing->option_pitch + spacing->diameter;
}

static int most_columns(const struct spacing *spacing, int options)
{
    return (CONTENT_WIDTH + spacing->gutter) / (column_width(spacing, options) + spacing->gutter);
}

static int most_rows(const struct spacing *spacing, enum paper paper)
{
    int room = PAPERS[paper].height - BOTTOM_MARGIN - QUESTIONS_TOP - spacing->diameter;
    int rows = 1;
    while (rows * spacing->row_pitch + rows / PLAN_BAND_ROWS * spacing->band_gap <= room) {
        rows++;
    }
    return rows;
}

static int capacity(const struct spacing *spacing, enum paper paper, int options)
{
    return most_columns(spacing, options) * most_rows(spacing, paper);
}

int plan_capacity(enum paper paper, int options)
{
    return capacity(&SPACINGS[COUNT_OF(SPACINGS) - 1], paper, options);
}

static int choose_rows(const struct spacing *spacing, const struct design *design)
{
    int needed = divide_up(design->questions, most_columns(spacing, design->options));
    int rows =
        divide_up(needed > LEAST_ROWS ? needed : LEAST_ROWS, PLAN_BAND_ROWS) * PLAN_BAND_ROWS;
    int most = most_rows(spacing, design->paper);
    return rows < most ? rows : most;
}

/* Half a step out of line with the column before, so that the two aren't taken for one grid. */
static int choose_column_pitch(const struct spacing *spacing, int width, int columns)
{
    int least = width + spacing->gutter;
    int even = (CONTENT_WIDTH + spacing->gutter) / columns;
    int most = columns > 1 ? (CONTENT_WIDTH - width) / (columns - 1) : even;
    int step = spacing->option_pitch;
    int pitch = even / step * step + step / 2;
    if (pitch > most) {
        pitch -= step;
    }
    return pitch > least ? pitch : least;
}

static void place_questions(struct plan *plan, const struct design *design)
{
    const struct spacing *spacing = SPACINGS;
    while (capacity(spacing, design->paper, design->options) < design->questions) {
        spacing++;
    }
    plan->rows = choose_rows(spacing, design);
    int columns = divide_up(design->questions, plan->rows);
    int width = column_width(spacing, design->options);
    int pitch = choose_column_pitch(spacing, width, columns);
    int left = (PAPERS[design->paper].width - (columns - 1) * pitch - width) / 2;
    int radius = spacing->diameter / 2;
    plan->questions = (struct plan_grid){
        place(left + spacing->number_width + radius, QUESTIONS_TOP + radius),
        place(spacing->option_pitch, spacing->row_pitch), millimetres(spacing->diameter)};
    plan->column_pitch = millimetres(pitch);
    plan->band_gap = millimetres(spacing->band_gap);
}

struct plan plan_make(const struct design *design)
{
    struct extent paper = PAPERS[design->paper];
    int left = (paper.width - CONTENT_WIDTH) / 2;
    int right = left + CONTENT_WIDTH;
    int digits = design->student == NULL ? design->digits : 0;
    int student_width = digits * STUDENT_COLUMN_PITCH;
    int reserved = student_width > STUDENT_LEAST_WIDTH ? student_width : STUDENT_LEAST_WIDTH;
    int panel_right = digits > 0 ? right - reserved - STUDENT_CLEARANCE : right;

    struct plan plan = {
        .page = place(paper.width, paper.height),
        .heading = {place(left, HEADING_TOP), place(right, HEADING_BOTTOM)},
        .panel_right = millimetres(panel_right),
        .name = {place(left, NAME_TOP), place(panel_right, NAME_BOTTOM)},
        .code = {place(panel_right - CODE_SIDE, CODE_TOP),
                 place(panel_right, CODE_TOP + CODE_SIDE)},
        .digits = digits,
        .student = {place(right - reserved + STUDENT_COLUMN_PITCH / 2, STUDENT_FIRST_ROW),
                    place(STUDENT_COLUMN_PITCH, STUDENT_ROW_PITCH), millimetres(STUDENT_DIAMETER)},
        .versions = design->versions > 1 ? design->versions : 0,
        .version = {place(left + VERSION_DIAMETER / 2, VERSION_ROW),
                    place(VERSION_PITCH, VERSION_PITCH), millimetres(VERSION_DIAMETER)},
    };
    place_questions(&plan, design);
    return plan;
}

struct point plan_question_at(const struct plan *plan, int index)
{
    int column = index / plan->rows;
    int row = index % plan->rows;
    int band = row / PLAN_BAND_ROWS;
    struct point offset = {(float)column * plan->column_pitch,
                           (float)row * plan->questions.pitch.y + (float)band * plan->band_gap};
    return point_add(plan->questions.origin, offset);
}
