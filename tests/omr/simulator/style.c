#include "simulator/style.h"

static const char *const LETTERS[] = {"A", "B", "C", "D", "E", "F", "G", "H", "I", "J"};
static const char *const DIGITS[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};

enum {
    FEWEST_QUESTIONS = 10,
    MOST_QUESTIONS = 200
};

/* In millimetres. */
static const float HEADING_HEIGHT = 36; /* the title, the name line and the instructions */
static const float CAPTION_HEIGHT = 14; /* above a field, for its name and handwritten digits */
static const float SECTION_GAP = 11;
static const float LEAST_COLUMN_GAP = 3;

float style_number_room(const struct style *style)
{
    return 6 + style->box.y * 0.7F;
}

static float fields_top(const struct style *style)
{
    return style->margin + HEADING_HEIGHT + (style->has_example ? style->box.y + 7 : 0);
}

static float questions_top(const struct style *style)
{
    float top = fields_top(style) + SECTION_GAP;
    if (style->digits > 0) {
        return top + CAPTION_HEIGHT + 10 * style->pitch.y;
    }
    return style->versions > 0 ? top + CAPTION_HEIGHT + style->pitch.y : top;
}

static float row_offset(const struct style *style, int row)
{
    int gaps = style->gap_every > 0 ? row / style->gap_every : 0;
    return (float)row * style->pitch.y + (float)gaps * style->gap;
}

static int rows_that_fit(const struct style *style)
{
    float room = style->page.y - style->margin - questions_top(style) - style->box.y;
    int rows = 0;
    while (row_offset(style, rows) <= room) {
        rows++;
    }
    return rows;
}

static void choose_boxes(struct style *style, struct dice *dice)
{
    bool is_flat = dice_chance(dice, 0.35F);
    style->shape = dice_chance(dice, 0.6F) ? SHAPE_ELLIPSE : SHAPE_RECTANGLE;
    style->box.x = dice_real(dice, is_flat ? 4.2F : 3.2F, dice_chance(dice, 0.6F) ? 5.2F : 7);
    style->box.y = style->box.x;
    if (is_flat) {
        style->box.y *= dice_real(dice, style->shape == SHAPE_ELLIPSE ? 0.6F : 0.5F, 0.75F);
    }
    style->pitch.x = style->box.x + dice_real(dice, 1, 4.5F);
    style->pitch.y = style->box.y + dice_real(dice, 1, 3.8F);
    style->outline = dice_real(dice, 0.15F, dice_chance(dice, 0.7F) ? 0.28F : 0.5F);
    style->print_grey = dice_sometimes(dice, 0.25F, 0.15F, 0.45F);
    static const enum lettering letterings[] = {LETTERS_INSIDE, LETTERS_INSIDE, LETTERS_INSIDE,
                                                LETTERS_ABOVE, LETTERS_NONE};
    style->lettering = DICE_PICK(dice, letterings);
}

static void choose_page(struct style *style, struct dice *dice)
{
    static const struct point papers[] = {{210, 297}, {215.9F, 279.4F}};
    static const int gaps[] = {0, 0, 0, 5, 5, 10};
    style->page = DICE_PICK(dice, papers);
    if (dice_chance(dice, 0.12F)) {
        style->page = (struct point){style->page.y, style->page.x};
    }
    style->margin = dice_real(dice, 15, 24);
    style->serif = dice_chance(dice, 0.4F);
    style->gap_every = DICE_PICK(dice, gaps);
    style->gap = style->pitch.y * (dice_chance(dice, 0.4F) ? 1 : dice_real(dice, 0.3F, 0.9F));
    style->digits = dice_chance(dice, 0.4F) ? dice_whole(dice, 4, 10) : 0;
    style->versions = dice_chance(dice, 0.25F) ? dice_whole(dice, 2, 4) : 0;
    style->has_example = dice_chance(dice, 0.3F);
    style->has_stripes = dice_chance(dice, 0.2F);
    style->has_frames = dice_chance(dice, 0.3F);
    style->has_rules = dice_chance(dice, 0.15F);
    style->has_timing_marks = dice_chance(dice, 0.25F);
    style->has_corner_marks = dice_chance(dice, 0.35F);
}

/* Fails if too few fit. */
static bool choose_questions(struct style *style, struct dice *dice)
{
    static const int options[] = {2, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 6, 7, 8, 9, 10};
    style->options = DICE_PICK(dice, options);
    static const int columns[] = {1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5};
    style->columns = DICE_PICK(dice, columns);
    float widest = (style->page.x - 2 * style->margin) / (float)style->columns;
    float narrowest =
        style_number_room(style) + (float)style->options * style->pitch.x + LEAST_COLUMN_GAP;
    style->column_pitch = dice_chance(dice, 0.6F) ? widest : dice_real(dice, narrowest, widest);

    int most_rows = rows_that_fit(style);
    int rows = dice_whole(dice, most_rows * (dice_chance(dice, 0.7F) ? 7 : 2) / 8, most_rows);
    if (style->gap_every > 0) {
        rows -= rows % 5;
    }
    style->rows = rows;
    style->questions = rows * style->columns;
    if (dice_chance(dice, 0.4F) && style->columns > 1) {
        style->questions -= dice_whole(dice, 0, rows * 2 / 3);
    }
    return narrowest <= widest && rows >= 5 && style->questions >= FEWEST_QUESTIONS &&
           style->questions <= MOST_QUESTIONS;
}

struct style style_random(struct dice *dice)
{
    struct style style = {0};
    do {
        choose_boxes(&style, dice);
        choose_page(&style, dice);
    } while (!choose_questions(&style, dice));
    return style;
}

static void lay_in_bands(struct style *style)
{
    style->counting = COUNTING_BANDS;
    style->gap_every = 5;
    style->options = style->options < 5 ? style->options : 5;
    style->pitch.x = greater(style->pitch.x, 6.5F);
    style->gap = style->pitch.x;
    style->column_pitch = (float)style->options * style->pitch.y + 10;
    style->rows = 5 * (int)((style->page.x - 2 * style->margin - 10) / (6 * style->pitch.x));
    int bands = (int)((style->page.y - style->margin - questions_top(style)) / style->column_pitch);
    style->columns = (int)clamp((float)bands, 1, 4);
    style->questions = style->rows * style->columns;
    style->lettering = LETTERS_INSIDE;
    style->has_stripes = style->has_frames = style->has_rules = style->has_timing_marks = false;
}

void style_make_odd(struct style *style, struct dice *dice)
{
    style->drawing = (enum drawing)dice_whole(dice, 0, DRAWING_COUNT - 1);
    style->counting = (enum counting)dice_whole(dice, COUNTING_DOWN, COUNTING_BANDS);
    if (style->counting == COUNTING_BANDS) {
        lay_in_bands(style);
    } else if (style->counting == COUNTING_ACROSS) {
        style->questions = style->rows * style->columns;
    } else if (style->counting == COUNTING_DOWN && dice_chance(dice, 0.3F)) {
        style->skipped = dice_whole(dice, 10, 100);
    }
    if (style->drawing == DRAWING_BRACKETS) {
        style->shape = SHAPE_RECTANGLE;
        style->lettering = LETTERS_INSIDE;
        style->box.y = lesser(style->box.y, 3.4F);
        style->box.x = lesser(style->box.x, 1.25F * style->box.y);
    } else if (style->drawing == DRAWING_TABLE) {
        style->shape = SHAPE_RECTANGLE;
        style->box = style->pitch;
        style->has_frames = style->has_rules = false;
    }
}

/* Rows of lettered boxes. `corner` is the top left of the first. */
static struct block rows_at(const struct style *style, enum block_role role, struct point corner,
                            int groups, int options)
{
    return (struct block){
        .role = role,
        .group_count = (size_t)groups,
        .option_count = (size_t)options,
        .labels = LETTERS,
        .origin = point_step(corner, style->box, 0.5F),
        .option_step = {style->pitch.x, 0},
        .group_step = {0, style->pitch.y},
        .size = style->box,
        .shape = style->shape,
    };
}

static struct block field_at(const struct style *style, const char *name, float left, int groups,
                             int options, struct arena *arena)
{
    struct point corner = {left, fields_top(style) + CAPTION_HEIGHT};
    struct block block = rows_at(style, ROLE_FIELD, corner, groups, options);
    const char **names = ARENA_NEW(arena, const char *, block.group_count);
    for (int i = 0; i < groups; i++) {
        names[i] = name;
    }
    block.names = names;
    return block;
}

static struct block *add_questions(const struct style *style, struct block *next,
                                   struct arena *arena)
{
    const char **names = ARENA_NEW(arena, const char *, (size_t)style->questions);
    for (int i = 0; i < style->questions; i++) {
        int column = i / style->rows;
        int row = i % style->rows;
        int before = style->counting == COUNTING_ACROSS ? row * style->columns + column : i;
        names[i] = arena_format(arena, "q%d", style->skipped + before + 1);
        if (row == 0 || (style->gap_every > 0 && row % style->gap_every == 0)) {
            struct point corner = {style->margin + style_number_room(style) +
                                       (float)column * style->column_pitch,
                                   questions_top(style) + row_offset(style, row)};
            *next = rows_at(style, ROLE_QUESTIONS, corner, 0, style->options);
            if (style->counting == COUNTING_BANDS) {
                int places = row + row / style->gap_every;
                next->origin =
                    (struct point){style->margin + 5 + (float)places * style->pitch.x,
                                   questions_top(style) + 3 + (float)column * style->column_pitch};
                next->option_step = (struct point){0, style->pitch.y};
                next->group_step = (struct point){style->pitch.x, 0};
            }
            next++->names = &names[i];
        }
        next[-1].group_count++;
    }
    return next;
}

const struct layout *style_layout(const struct style *style, struct arena *arena)
{
    struct block *blocks = ARENA_NEW(arena, struct block, (size_t)style->questions + 3);
    struct block *next = blocks;
    float left = style->margin + style_number_room(style);
    if (style->has_example) {
        struct point corner = {style->margin + 24, style->margin + HEADING_HEIGHT + 1};
        *next++ = rows_at(style, ROLE_UNUSED, corner, 1, style->options);
    }
    if (style->digits > 0) {
        *next = field_at(style, FIELD_STUDENT, left, style->digits, 10, arena);
        next->labels = DIGITS;
        next->option_step = (struct point){0, style->pitch.y};
        next++->group_step = (struct point){style->pitch.x, 0};
    }
    if (style->versions > 0) {
        float right = style->page.x - style->margin - 4 * style->pitch.x;
        *next++ = field_at(style, FIELD_VERSION, right, 1, style->versions, arena);
    }
    next = add_questions(style, next, arena);

    struct layout *layout = ARENA_NEW(arena, struct layout, 1);
    *layout = (struct layout){
        .name = "foreign",
        .page = style->page,
        .blocks = blocks,
        .block_count = (size_t)(next - blocks),
        .name_area = {{style->margin + 14, style->margin + 10},
                      {style->margin + 95, style->margin + 20}},
    };
    return layout;
}
