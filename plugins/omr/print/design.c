#include "print/design.h"

#include "layout/labels.h"
#include "print/plan.h"

#include <glib.h>
#include <string.h>

struct design design_usual(enum paper paper, int questions)
{
    return (struct design){paper, questions, .options = 5, .digits = 8, .versions = 4};
}

static bool check_count(const char *what, int count, int least, int most, struct error *error)
{
    if (count < least || count > most) {
        return error_status(error, GRADERD_BAD_OPTIONS, "a sheet has %d to %d %s, not %d", least,
                            most, what, count);
    }
    return true;
}

bool design_check_text(const char *what, const char *text, struct error *error)
{
    if (text == NULL) {
        return true;
    }
    if (!g_utf8_validate(text, -1, NULL)) {
        return error_status(error, GRADERD_BAD_OPTIONS, "the %s isn't UTF-8 text", what);
    }
    if (g_utf8_strlen(text, -1) > DESIGN_TEXT_LIMIT) {
        return error_status(error, GRADERD_BAD_OPTIONS, "the %s is longer than %d characters", what,
                            DESIGN_TEXT_LIMIT);
    }
    for (const char *next = text; *next != '\0'; next = g_utf8_next_char(next)) {
        if (g_unichar_iscntrl(g_utf8_get_char(next))) {
            return error_status(error, GRADERD_BAD_OPTIONS,
                                "the %s has a line break or another control character", what);
        }
    }
    return true;
}

static bool check_student(const char *student, struct error *error)
{
    if (student != NULL && (*student == '\0' || strlen(student) > DESIGN_STUDENT_LIMIT)) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "a printed student number has 1 to %d bytes, not %zu",
                            DESIGN_STUDENT_LIMIT, strlen(student));
    }
    return design_check_text("student number", student, error);
}

static bool check_room(const struct design *design, struct error *error)
{
    int most = plan_capacity(design->paper, design->options);
    if (design->questions > most) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "at most %d questions with %d options fit on %s paper, not %d", most,
                            design->options, design->paper == PAPER_A4 ? "A4" : "Letter",
                            design->questions);
    }
    return true;
}

bool design_check(const struct design *design, struct error *error)
{
    return check_count("options a question", design->options, 2, DESIGN_OPTION_LIMIT, error) &&
           check_count("questions", design->questions, 1, DESIGN_QUESTION_LIMIT, error) &&
           check_room(design, error) &&
           check_count("digits", design->digits, 0, DESIGN_DIGIT_LIMIT, error) &&
           check_count("versions", design->versions, 0, DESIGN_VERSION_LIMIT, error) &&
           design_check_text("title", design->title, error) &&
           design_check_text("student's name", design->student_name, error) &&
           check_student(design->student, error);
}

/* A block whose groups are rows of lettered bubbles. */
static struct block lettered_rows(const struct plan_grid *grid, int rows, int options)
{
    return (struct block){
        .group_count = (size_t)rows,
        .option_count = (size_t)options,
        .labels = LETTER_LABELS,
        .origin = grid->origin,
        .option_step = {grid->pitch.x, 0},
        .group_step = {0, grid->pitch.y},
        .size = {grid->diameter, grid->diameter},
        .shape = SHAPE_ELLIPSE,
    };
}

static struct block student_block(const struct plan *plan, struct arena *arena)
{
    return (struct block){
        .role = ROLE_FIELD,
        .group_count = (size_t)plan->digits,
        .option_count = DIGIT_COUNT,
        .names = labels_repeated(FIELD_STUDENT, (size_t)plan->digits, arena),
        .labels = DIGIT_LABELS,
        .origin = plan->student.origin,
        .option_step = {0, plan->student.pitch.y},
        .group_step = {plan->student.pitch.x, 0},
        .size = {plan->student.diameter, plan->student.diameter},
        .shape = SHAPE_ELLIPSE,
    };
}

static struct block version_block(const struct plan *plan)
{
    static const char *const NAMES[] = {FIELD_VERSION};
    struct block block = lettered_rows(&plan->version, 1, plan->versions);
    block.role = ROLE_FIELD;
    block.names = NAMES;
    return block;
}

/* The questions from `first` to the next gap, or to the end of their column or of the test. */
static struct block band_block(const struct design *design, const struct plan *plan, int first,
                               struct arena *arena)
{
    int rows = MIN(plan->rows - first % plan->rows, design->questions - first);
    rows = MIN(rows, PLAN_BAND_ROWS);
    struct block block = lettered_rows(&plan->questions, rows, design->options);
    block.role = ROLE_QUESTIONS;
    block.names = labels_numbered("q", (size_t)first + 1, block.group_count, arena);
    block.origin = plan_question_at(plan, first);
    return block;
}

const struct layout *design_layout(const struct design *design, struct arena *arena)
{
    struct plan plan = plan_make(design);
    struct block *blocks = ARENA_NEW(arena, struct block, (size_t)design->questions + 2);
    size_t count = 0;
    if (plan.digits > 0) {
        blocks[count++] = student_block(&plan, arena);
    }
    if (plan.versions > 0) {
        blocks[count++] = version_block(&plan);
    }
    for (int first = 0; first < design->questions; first += (int)blocks[count++].group_count) {
        blocks[count] = band_block(design, &plan, first, arena);
    }

    struct layout *layout = ARENA_NEW(arena, struct layout, 1);
    *layout = (struct layout){
        .name = arena_format(arena, "graderd-%d", design->questions),
        .page = plan.page,
        .blocks = blocks,
        .block_count = count,
        .name_area = plan.name,
    };
    return layout;
}
