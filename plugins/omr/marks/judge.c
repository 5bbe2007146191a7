#include "marks/judge.h"

#include "marks/doubt.h"
#include "marks/drawn.h"

#include <stdlib.h>
#include <sys/param.h>

/* Shares of the student's usual mark, at which a box is filled. */
static const float LIGHTEST_MARK = 0.33F; /* real pencil marks go down to 0.4 of the usual */
static const float LIGHTEST_BESIDE_MARK = 0.5F;

/* A level that an empty box's letter doesn't reach, nor the scan's grain in so many spreads. */
static const float LEAST_FILLED = 0.12F;
static const float NOISES_TO_FILLED = 4.5F;

/* Two of these suggest that the scan lost marks: no greys, a light usual mark, many weak ones. */
static const float FAINT_HABIT = 0.28F; /* a level */
enum {
    WEAK_PERCENT = 12,   /* of the answers, for weak ones to be many */
    TRACED_PERCENT = 20, /* of the unanswered, which with few answers is enough by itself */
    SHORT_FORM = 6,      /* questions */
    FEW_BOXES = 40,
    FEW_WEAK = 2,       /* as many as this never are */
    LONE_TRACE = 12,    /* grey levels by which one empty box of a question is the darkest */
    NEAR_THRESHOLD = 24 /* grey levels: a box so near to the other reading is always doubted */
};

/* 255 for an empty box, 127 at the threshold and 0 for the usual mark. */
static uint8_t grey_of(float level, float threshold, float usual)
{
    if (level < threshold) {
        float share = greater(level, 0) / threshold;
        return (uint8_t)(IMAGE_WHITE - share * (IMAGE_WHITE - GREY_LIGHTEST_FILLED - 1));
    }
    float share = (level - threshold) / greater(usual - threshold, LEAST_FILLED);
    return (uint8_t)(GREY_LIGHTEST_FILLED * (1 - lesser(share, 1)));
}

static struct company set_greys(const struct habit *habit, const struct measure *boxes,
                                struct mark *marks, size_t count)
{
    struct company company = {.lightest = boxes[0].level};
    for (size_t i = 0; i < count; i++) {
        float lighter = lesser(boxes[i].level, company.darkest);
        company.second_darkest = greater(company.second_darkest, lighter);
        company.darkest = greater(company.darkest, boxes[i].level);
        company.lightest = lesser(company.lightest, boxes[i].level);
    }
    float threshold = greater(habit->level * LIGHTEST_MARK,
                              lesser(company.darkest, habit->level) * LIGHTEST_BESIDE_MARK);
    float least = greater(LEAST_FILLED, NOISES_TO_FILLED * habit->noise);
    for (size_t i = 0; i < count; i++) {
        marks[i].grey =
            grey_of(boxes[i].level, greater(threshold, least + boxes[i].leeway), habit->level);
        company.filled += mark_is_filled(marks[i]);
    }
    return company;
}

/* Returns whether its darkest box is neither plainly empty nor a good mark. */
static bool set_doubts(const struct habit *habit, const struct company *company,
                       const struct measure *boxes, struct mark *marks, size_t count)
{
    bool is_weak = false;
    for (size_t i = 0; i < count; i++) {
        bool is_filled = mark_is_filled(marks[i]);
        marks[i].doubt = abs(marks[i].grey - GREY_LIGHTEST_FILLED) < NEAR_THRESHOLD ||
                         (is_filled ? doubt_filled : doubt_empty)(habit, company, &boxes[i]);
        is_weak |=
            boxes[i].level == company->darkest && marks[i].doubt && doubt_is_weak(habit, &boxes[i]);
    }
    return is_weak;
}

static bool has_doubt(const struct mark *marks, size_t count)
{
    bool has = false;
    for (size_t i = 0; i < count; i++) {
        has |= marks[i].doubt;
    }
    return has;
}

static bool has_lone_trace(const struct mark *marks, size_t count)
{
    int darkest = IMAGE_WHITE;
    int next = IMAGE_WHITE;
    for (size_t i = 0; i < count; i++) {
        next = MIN(next, MAX(darkest, marks[i].grey));
        darkest = MIN(darkest, marks[i].grey);
    }
    return next - darkest >= LONE_TRACE;
}

struct mark *judge_marks(const struct layout *layout, const struct measure *measures,
                         bool lacks_greys, struct arena *arena)
{
    struct habit habit = habit_of(layout, measures, arena);
    habit.lacks_greys = lacks_greys;
    struct mark *marks = ARENA_NEW(arena, struct mark, layout_box_count(layout));
    struct mark **unanswered = ARENA_NEW(arena, struct mark *, layout_box_count(layout));
    size_t unanswered_count = 0;
    size_t weak = 0;
    size_t traced = 0;  /* unanswered, and in doubt */
    size_t singled = 0; /* unanswered, though one box stands out */
    size_t answered = 0;
    size_t box = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        size_t options = layout->blocks[i].option_count;
        for (size_t group = 0; group < layout->blocks[i].group_count; group++, box += options) {
            struct company company = set_greys(&habit, measures + box, marks + box, options);
            bool is_weak = set_doubts(&habit, &company, measures + box, marks + box, options);
            if (layout->blocks[i].role == ROLE_QUESTIONS) {
                weak += is_weak;
                traced += company.filled == 0 && has_doubt(marks + box, options);
                singled += company.filled == 0 && has_lone_trace(marks + box, options);
                answered += company.filled > 0;
                unanswered[unanswered_count] = marks + box;
                unanswered_count += company.filled == 0;
            }
        }
    }
    bool has_many_weak = weak > FEW_WEAK && weak * 100 > (answered + weak) * WEAK_PERCENT;
    bool may_have_lost_marks = lacks_greys + (habit.level < FAINT_HABIT) + has_many_weak >= 2;
    may_have_lost_marks |= (traced > answered || answered <= FEW_WEAK) &&
                           traced * 100 > unanswered_count * TRACED_PERCENT;
    may_have_lost_marks |= singled > answered + FEW_WEAK && 2 * singled > unanswered_count;
    /* A few boxes that are mostly crossed give no true look of an empty one. */
    may_have_lost_marks |= answered > 0 && answered < unanswered_count &&
                           answered + unanswered_count <= SHORT_FORM && box < FEW_BOXES;
    for (size_t i = 0; may_have_lost_marks && i < unanswered_count; i++) {
        unanswered[i]->doubt = true;
    }
    drawn_judge(layout, measures, &habit, marks, arena);
    return marks;
}
