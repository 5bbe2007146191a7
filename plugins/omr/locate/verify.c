#include "locate/verify.h"

#include "locate/outline.h"

#include <string.h>

enum {

    MISSING_BOX_PERCENT = 20, /* of all boxes; with more, the page is incomplete */
    /* White-out hides a question here and there, and those are flagged. More is a torn page. */
    MISSING_QUESTIONS = 3,
    MISSING_QUESTION_PERCENT = 6,
    MISSING_LAST_QUESTIONS = 1, /* at the ends of blocks, where a shorter form would lack them */
    LINE_PERCENT = 60,          /* of a row or column, for it to count as there, or as gone */
    SHORTEST_LINE = 4,          /* questions; in fewer, a lost option may be chance */
    FIELD_PERCENT = 50          /* of a field's boxes, that must show for it to be trusted */
};

static const float LEAST_EXPLAINED = 0.4F; /* of the page's boxes; a name's may be left out */
static const float STEP_TOLERANCE = 0.2F;  /* of a step, by which a further line may be out */
static const float LEAST_IN_VIEW = 0.6F;   /* half sides from a box's centre to the image's edge */

struct check {
    const struct survey *survey;
    const struct placement *placement;
    const struct blob *const *seen;
    bool *is_taken; /* per blob */
    bool *is_there; /* per box */
    struct outline outline;
    struct point box_size; /* of a blob */

    size_t missing_boxes;
    size_t questions;
    size_t missing_questions;
    size_t missing_last_questions;
    bool misses_an_option;
    bool runs_off;
    bool goes_on;
};

bool verify_is_in_view(const struct image *image, const struct frame *box)
{
    float margin = lesser(point_length(box->right), point_length(box->down)) * LEAST_IN_VIEW;
    return box->centre.x >= margin && box->centre.x <= (float)image->width - margin &&
           box->centre.y >= margin && box->centre.y <= (float)image->height - margin;
}

static void take_samples(struct check *check)
{
    const struct placement *placement = check->placement;
    struct frame samples[OUTLINE_SAMPLES];
    size_t count = 0;
    size_t stride = placement->box_count / OUTLINE_SAMPLES + 1;
    size_t due = 0;
    for (size_t box = 0; box < placement->box_count; box++) {
        const struct blob *blob = check->seen[box];
        if (box >= due && blob_is_member(blob)) {
            check->box_size = count == 0 ? blob->patch->size : check->box_size;
            samples[count++] = placement->boxes[box];
            due = box + stride;
        }
    }
    check->outline =
        outline_of(check->survey->image, samples, count, placement->layout->blocks[0].shape);
}

static void look_for_boxes(struct check *check, const struct block *block, size_t first)
{
    const struct image *image = check->survey->image;
    check->outline.shape = block->shape;
    for (size_t box = first; box < first + block_box_count(block); box++) {
        const struct frame *frame = &check->placement->boxes[box];
        check->is_there[box] = blob_is_member(check->seen[box]) ||
                               outline_shows(image, frame, &check->outline, OUTLINE_TRACE);
        check->missing_boxes += !check->is_there[box];
        check->runs_off |= block->role == ROLE_QUESTIONS && !verify_is_in_view(image, frame);
    }
}

static size_t count_there(const bool *is_there, size_t count, size_t stride)
{
    size_t there = 0;
    for (size_t i = 0; i < count; i++) {
        there += is_there[i * stride];
    }
    return there;
}

static void look_for_questions(struct check *check, const struct block *block, size_t first)
{
    size_t options = block->option_count;
    size_t groups = block->group_count;
    check->questions += groups;
    size_t missing_run = 0;
    for (size_t group = 0; group < groups; group++) {
        bool missing =
            2 * count_there(check->is_there + first + group * options, options, 1) < options;
        missing_run = missing ? missing_run + 1 : 0;
        check->missing_questions += missing;
        check->missing_last_questions += missing_run == group + 1;
    }
    check->missing_last_questions += missing_run < groups ? missing_run : 0;
    for (size_t option = 0; option < options && groups >= SHORTEST_LINE; option++) {
        size_t there = count_there(check->is_there + first + option, groups, options);
        check->misses_an_option |= (groups - there) * 100 >= groups * LINE_PERCENT;
    }
}

/* Whether a line of boxes that the layout lacks lies a step beyond these. */
static bool has_line_beyond(const struct check *check, const struct block *block, size_t first,
                            size_t count, size_t stride, struct point step)
{
    struct size_range sizes = size_range_around(check->box_size, BLOB_NEAT_SHARE, BLOB_NEAT_SHARE);
    step = warp_step(&check->placement->warp, block->origin, step);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        struct frame frame = check->placement->boxes[first + i * stride];
        const struct blob *blob =
            blobs_nearest(&check->survey->blobs, point_add(frame.centre, step),
                          point_length(step) * STEP_TOLERANCE, &sizes);
        if (blob != NULL && !check->is_taken[blob - check->survey->blobs.items]) {
            frame.centre = blob->centre;
            found += outline_shows(check->survey->image, &frame, &check->outline, OUTLINE_WHOLE);
        }
    }
    return found >= 2 && found * 100 >= count * LINE_PERCENT;
}

static bool block_goes_on(const struct check *check, const struct block *block, size_t first)
{
    size_t options = block->option_count;
    size_t groups = block->group_count;
    size_t last_group = first + (groups - 1) * options;
    return has_line_beyond(check, block, first, options, 1, point_scale(block->group_step, -1)) ||
           has_line_beyond(check, block, last_group, options, 1, block->group_step) ||
           has_line_beyond(check, block, first, groups, options,
                           point_scale(block->option_step, -1)) ||
           has_line_beyond(check, block, first + options - 1, groups, options, block->option_step);
}

static bool steps_agree(struct point a, struct point b)
{
    return point_distance(a, b) <= PATCH_PITCH_SHARE * point_length(a);
}

/* Whether a patch is as wide as one that holds questions, and spaced like it. */
static bool is_like(const struct patch *patch, const struct patch *questions, size_t options)
{
    bool same_width = (patch->columns == (int)options && questions->columns == (int)options) ||
                      (patch->rows == (int)options && questions->rows == (int)options);
    return same_width && steps_agree(patch->across, questions->across) &&
           steps_agree(patch->down, questions->down);
}

/* Returns the share of the page's boxes that the layout accounts for. */
static float look_for_strangers(struct check *check, const struct patch *questions, size_t options)
{
    struct size_range sizes = size_range_around(check->box_size, BLOB_NEAT_SHARE, BLOB_NEAT_SHARE);
    const struct survey *survey = check->survey;
    size_t total = 0;
    size_t explained = 0;
    for (size_t i = 0; i < survey->patches.count; i++) {
        const struct patch *patch = survey->patches.items[i];
        if (size_range_has(&sizes, patch->size)) {
            size_t taken = 0;
            for (size_t member = 0; member < patch->count; member++) {
                taken += check->is_taken[patch->members[member].blob - survey->blobs.items];
            }
            total += patch->count;
            explained += taken;
            check->goes_on |= taken == 0 && questions != NULL && is_like(patch, questions, options);
        }
    }
    return total > 0 ? (float)explained / (float)total : 0;
}

static float share_whole(const struct check *check)
{
    const struct placement *placement = check->placement;
    struct area seen = area_nothing();
    for (size_t box = 0; box < placement->box_count; box++) {
        if (blob_is_member(check->seen[box])) {
            seen = area_including(seen, placement->boxes[box].centre);
        }
    }
    float there = 0;
    float within = 1;
    for (size_t box = 0; box < placement->box_count; box++) {
        struct point centre = placement->boxes[box].centre;
        if (centre.x >= seen.low.x && centre.x <= seen.high.x && centre.y >= seen.low.y &&
            centre.y <= seen.high.y) {
            within++;
            there += check->is_there[box] ? 1 : 0;
        }
    }
    return there / within;
}

/* A field lies apart from the questions, so only its own boxes can vouch for the fit there. */
static bool hardly_shows(const struct check *check, size_t first, size_t end)
{
    size_t found = 0;
    for (size_t box = first; box < end; box++) {
        found += blob_is_member(check->seen[box]) ||
                 outline_shows(check->survey->image, &check->placement->boxes[box], &check->outline,
                               OUTLINE_WHOLE);
    }
    return found * 100 < (end - first) * FIELD_PERCENT;
}

static enum verdict judge(const struct check *check, float share_explained)
{
    bool incomplete =
        check->missing_boxes * 100 > check->placement->box_count * MISSING_BOX_PERCENT ||
        check->misses_an_option || check->missing_last_questions > MISSING_LAST_QUESTIONS ||
        (check->missing_questions > MISSING_QUESTIONS &&
         check->missing_questions * 100 > check->questions * MISSING_QUESTION_PERCENT);
    bool crowded = check->goes_on || share_explained < LEAST_EXPLAINED;
    if (crowded) {
        return incomplete || check->runs_off ? VERDICT_OTHER_FORM : VERDICT_MORE_BOXES;
    }
    if (check->runs_off) {
        return VERDICT_CUT_OFF;
    }
    return incomplete ? VERDICT_QUESTIONS_MISSING : VERDICT_FITS;
}

struct evidence verify_placement(const struct survey *survey, const struct placement *placement,
                                 const struct blob *const *seen, struct arena *arena)
{
    struct check check = {
        .survey = survey,
        .placement = placement,
        .seen = seen,
        .is_taken = ARENA_NEW(arena, bool, survey->blobs.count),
        .is_there = ARENA_NEW(arena, bool, placement->box_count),
    };
    for (size_t box = 0; box < placement->box_count; box++) {
        if (seen[box] != NULL) {
            check.is_taken[seen[box] - survey->blobs.items] = true;
        }
    }
    take_samples(&check);

    bool *is_unsure = ARENA_NEW(arena, bool, placement->box_count);
    struct evidence evidence = {.is_unsure = is_unsure};
    const struct patch *questions = NULL;
    size_t options = 0;
    size_t first = 0;
    for (size_t i = 0; i < placement->layout->block_count; i++) {
        const struct block *block = &placement->layout->blocks[i];
        size_t end = first + block_box_count(block);
        look_for_boxes(&check, block, first);
        if (block->role != ROLE_QUESTIONS) {
            evidence.field_boxes += count_there(check.is_there + first, end - first, 1);
            memset(is_unsure + first, hardly_shows(&check, first, end), end - first);
        } else {
            look_for_questions(&check, block, first);
            check.goes_on |= block_goes_on(&check, block, first);
        }
        for (; first < end; first++) {
            if (questions == NULL && block->role == ROLE_QUESTIONS && seen[first] != NULL) {
                questions = seen[first]->patch;
                options = block->option_count;
            }
        }
    }
    evidence.share_explained = look_for_strangers(&check, questions, options);
    evidence.share_whole = share_whole(&check);
    evidence.verdict = judge(&check, evidence.share_explained);
    return evidence;
}
