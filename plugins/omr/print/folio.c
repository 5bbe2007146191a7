/* Lengths are whole tenths of a millimetre here, so that no rounding can ever change a choice. */
#include "print/folio.h"

#include "layout/labels.h"
#include "lib/keys/marks.h"

#include <string.h>
#include <sys/param.h>

enum {
    CONTENT_WIDTH = 1760,
    BOTTOM_MARGIN = 140,
    CODE_TOP = 100,
    CODE_SIDE = 270, /* in the middle, where a skewed scan doesn't lose it */
    BODY_TOP = 400,
    ANCHOR_INSET = 105,
    ANCHOR_TOP = 300,
    ANCHOR_FOOT = 300,

    DIAMETER = 44,
    OPTION_PITCH = 64,
    ROW_PITCH = 70,
    DIGIT_PITCH = 58,
    NUMBER_WIDTH = 130, /* left of a row of options */
    GUTTER = 60,
    GAP = 60, /* below a run of questions */
    LEAST_ROWS = 5,
    LABEL_HEIGHT = 70,
    CELL_HEIGHT = 80,
    LINE_PITCH = 90,
    NAME_HEIGHT = 290,
    VERSION_HEIGHT = 170,
    DIGITS_TOP = LABEL_HEIGHT + CELL_HEIGHT + DIGIT_PITCH / 2 + 10
};

static const int WIDTHS[] = {[PAPER_A4] = 2100, [PAPER_LETTER] = 2159};
static const int HEIGHTS[] = {[PAPER_A4] = 2970, [PAPER_LETTER] = 2794};

static const char *const NUMERALS[] = {".", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
static const char *const SIGN[] = {"-"};

struct planner {
    const struct folio *folio;
    struct folio_plan plan;
    struct block *blocks;
    int left;
    int y;
    struct arena *arena;
};

static struct point place(int x, int y)
{
    return (struct point){(float)x / 10, (float)y / 10};
}

static void add_block(struct planner *planner, const char *name, struct block block)
{
    block.names = labels_repeated(name, block.group_count, planner->arena);
    block.size = place(DIAMETER, DIAMETER);
    planner->blocks[planner->plan.layout.block_count++] = block;
}

static void end_cluster(struct planner *planner)
{
    planner->plan.cluster_ends[planner->plan.cluster_count++] = planner->plan.layout.block_count;
}

static struct block row_of(const char *labels, size_t count, struct point origin,
                           struct arena *arena)
{
    const char **split = ARENA_NEW(arena, const char *, labels != NULL ? strlen(labels) : 0);
    for (count = labels != NULL ? 0 : count; labels != NULL && *labels != '\0';
         labels += marks_length(labels)) {
        split[count++] = arena_copy(arena, labels, marks_length(labels));
    }
    return (struct block){ROLE_QUESTIONS,
                          1,
                          count,
                          .labels = labels != NULL ? split : LETTER_LABELS,
                          .origin = origin,
                          .option_step = place(OPTION_PITCH, 0),
                          .group_step = place(0, ROW_PITCH)};
}

static struct block columns_of(const char *const *labels, size_t count, int columns, int left,
                               int top)
{
    return (struct block){ROLE_QUESTIONS,
                          (size_t)columns,
                          count,
                          .labels = labels,
                          .origin = place(left + DIGIT_PITCH / 2, top + DIGITS_TOP),
                          .option_step = place(0, DIGIT_PITCH),
                          .group_step = place(DIGIT_PITCH, 0)};
}

static void place_identity(struct planner *planner)
{
    const struct folio *folio = planner->folio;
    int grid_left = planner->left + CONTENT_WIDTH -
                    (folio->digits > 0 ? MAX(folio->digits, 6) * DIGIT_PITCH : 0);
    int height = folio->is_named ? 0 : NAME_HEIGHT;
    planner->plan.layout.name_area = (struct area){
        place(planner->left, CODE_TOP), place(planner->left + CONTENT_WIDTH, BODY_TOP + height)};
    if (folio->offers_versions) {
        struct block block = row_of(
            folio->version, 0,
            place(planner->left + DIAMETER / 2, planner->y + height + LABEL_HEIGHT + DIAMETER / 2),
            planner->arena);
        block.role = ROLE_FIELD;
        add_block(planner, FIELD_VERSION, block);
        end_cluster(planner);
        height += VERSION_HEIGHT;
    }
    if (folio->digits > 0) {
        struct block block =
            columns_of(DIGIT_LABELS, DIGIT_COUNT, folio->digits, grid_left, planner->y);
        block.role = ROLE_FIELD;
        add_block(planner, FIELD_STUDENT, block);
        end_cluster(planner);
        height = DIGITS_TOP + DIGIT_COUNT * DIGIT_PITCH + GAP / 2;
    }
    planner->y += height;
}

static void place_choices(struct planner *planner, size_t first, size_t end)
{
    const struct folio_question *questions = planner->folio->questions;
    int options = 0;
    for (size_t i = first; i < end; i++) {
        options = MAX(options, questions[i].size);
    }
    int count = (int)(end - first);
    int columns = (CONTENT_WIDTH + GUTTER) / (NUMBER_WIDTH + options * OPTION_PITCH + GUTTER);
    int rows = MAX((count + columns - 1) / columns, MIN(count, LEAST_ROWS));
    for (int i = 0; i < count; i++) {
        const struct folio_question *question = &questions[first + (size_t)i];
        int x = planner->left + i / rows * ((CONTENT_WIDTH + GUTTER) / columns);
        int y = planner->y + i % rows * ROW_PITCH;
        add_block(planner, question->id,
                  row_of(question->labels, (size_t)question->size,
                         place(x + NUMBER_WIDTH + DIAMETER / 2, y + ROW_PITCH / 2),
                         planner->arena));
        planner->plan.areas[first + (size_t)i] = (struct area){
            place(x, y), place(x + NUMBER_WIDTH + question->size * OPTION_PITCH, y + ROW_PITCH)};
        if ((i + 1) % rows == 0 || i + 1 == count) {
            end_cluster(planner);
        }
    }
    planner->y += rows * ROW_PITCH + GAP;
}

static void place_numbers(struct planner *planner, size_t first, size_t end)
{
    const int height = DIGITS_TOP + (int)COUNT_OF(NUMERALS) * DIGIT_PITCH - DIGIT_PITCH / 2;
    int x = 0;
    for (size_t i = first; i < end; i++) {
        const struct folio_question *question = &planner->folio->questions[i];
        int width = (question->size + 1) * DIGIT_PITCH;
        if (x + width > CONTENT_WIDTH) {
            x = 0;
            planner->y += height + GAP;
        }
        int left = planner->left + x;
        add_block(planner, question->id, columns_of(SIGN, 1, 1, left, planner->y));
        add_block(planner, question->id,
                  columns_of(NUMERALS, COUNT_OF(NUMERALS), question->size, left + DIGIT_PITCH,
                             planner->y));
        end_cluster(planner);
        planner->plan.areas[i] =
            (struct area){place(left, planner->y), place(left + width, planner->y + height)};
        x += width + 2 * GUTTER;
    }
    planner->y += height + GAP;
}

static void place_frames(struct planner *planner, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        int height = LABEL_HEIGHT + planner->folio->questions[i].size * LINE_PITCH;
        planner->plan.areas[i] =
            (struct area){place(planner->left, planner->y),
                          place(planner->left + CONTENT_WIDTH, planner->y + height)};
        planner->y += height + GAP;
    }
}

struct folio_plan folio_plan(const struct folio *folio, struct arena *arena)
{
    int width = WIDTHS[folio->paper];
    int height = HEIGHTS[folio->paper];
    size_t count = folio->question_count;
    struct planner planner = {folio, .blocks = ARENA_NEW(arena, struct block, 2 * count + 2),
                              .left = (width - CONTENT_WIDTH) / 2, .y = BODY_TOP, .arena = arena};
    struct folio_plan *plan = &planner.plan;
    *plan = (struct folio_plan){
        .layout = {.name = "graderd-paper", .page = place(width, height), .blocks = planner.blocks},
        .cluster_ends = ARENA_NEW(arena, size_t, count + 2),
        .areas = ARENA_NEW(arena, struct area, count),
        .body = {place(planner.left, BODY_TOP),
                 place(width - planner.left, height - BOTTOM_MARGIN)},
        .code = {place((width - CODE_SIDE) / 2, CODE_TOP),
                 place((width - CODE_SIDE) / 2 + CODE_SIDE, CODE_TOP + CODE_SIDE)},
        .anchors = {place(ANCHOR_INSET, ANCHOR_TOP), place(width - ANCHOR_INSET, height / 3),
                    place(ANCHOR_INSET, height * 3 / 5),
                    place(width - ANCHOR_INSET, height - ANCHOR_FOOT),
                    place(ANCHOR_INSET, height - ANCHOR_FOOT / 2)}};
    if (folio->number == 1) {
        place_identity(&planner);
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        enum question_kind kind = folio->questions[first].kind;
        for (; end < count && folio->questions[end].kind == kind; end++) {
            plan->areas[end] = plan->body;
        }
        if (!folio->is_stamped) {
            (kind == QUESTION_CHOICE   ? place_choices
             : kind == QUESTION_NUMBER ? place_numbers
                                       : place_frames)(&planner, first, end);
        }
    }
    plan->fits = planner.y - GAP <= height - BOTTOM_MARGIN;
    return *plan;
}
