#include "locate/roles.h"

#include "layout/labels.h"
#include "locate/patches.h"

enum {
    MOST_OPTIONS = 10,    /* a wider block is for a name or a number */
    MOST_EXAMPLE_ROWS = 2 /* a block with no more may be an example or a version */
};

static const float UNNUMBERED_WORTH = 0.3F;  /* of a row, against one with a number */
static const float DIGIT_BLOCK_WORTH = 0.4F; /* of a row in a lone block that is ten rows tall */
static const float MOST_GROUP_GAP = 3.2F;    /* in rows, between two groups of one column */
static const float MOST_GAP_ABOVE = 1.3F;    /* likewise; an example stands further off */

static bool may_be_questions(const struct block *block)
{
    return block->option_count >= 2 && block->option_count <= MOST_OPTIONS;
}

static bool is_like(const struct block *a, const struct block *b)
{
    return a->option_count == b->option_count &&
           point_distance(a->option_step, b->option_step) <= PATCH_PITCH_SHARE * a->option_step.x &&
           (a->group_count == 1 || b->group_count == 1 ||
            point_distance(a->group_step, b->group_step) <= PATCH_PITCH_SHARE * a->group_step.y);
}

/* The kind of block that has the most rows. */
static size_t commonest(const struct block *blocks, const bool *numbered, size_t count)
{
    size_t best = count;
    float most = 0;
    for (size_t i = 0; i < count; i++) {
        float rows = 0;
        size_t alike = 0;
        for (size_t j = 0; j < count; j++) {
            if (is_like(&blocks[i], &blocks[j])) {
                rows += (float)blocks[j].group_count * (numbered[j] ? 1 : UNNUMBERED_WORTH);
                alike++;
            }
        }
        rows *= alike == 1 && blocks[i].group_count == DIGIT_COUNT ? DIGIT_BLOCK_WORTH : 1;
        bool is_better = rows > most || (rows == most && best < count &&
                                         blocks[i].group_count > blocks[best].group_count);
        if (may_be_questions(&blocks[i]) && blocks[i].group_count > 1 && is_better) {
            best = i;
            most = rows;
        }
    }
    return best;
}

static float bottom_of(const struct block *block)
{
    return block_at(block, (float)block->group_count - 1, 0).y;
}

/* Whether `block` carries on one of the question blocks: below it, or level with it. */
static bool carries_on(const struct block *block, const struct block *blocks, size_t count,
                       float pitch)
{
    for (size_t i = 0; i < count; i++) {
        const struct block *other = &blocks[i];
        float gap = block->origin.y - bottom_of(other);
        bool is_in_line = fabsf(block->origin.x - other->origin.x) < pitch;
        bool is_below = is_in_line && gap > 0 && gap < MOST_GROUP_GAP * pitch;
        bool is_level = block->origin.y > other->origin.y - pitch / 2 && gap < pitch / 2;
        bool is_just_above =
            is_in_line && gap < 0 && other->origin.y - bottom_of(block) < MOST_GAP_ABOVE * pitch;
        if (other->role == ROLE_QUESTIONS && (is_below || is_level || is_just_above)) {
            return true;
        }
    }
    return false;
}

static bool is_plainly_questions(const struct block *block, bool numbered,
                                 const struct block *usual, bool usual_numbered)
{
    if (block->group_count <= MOST_EXAMPLE_ROWS) {
        return block == usual;
    }
    bool may_be_digits = block->group_count == DIGIT_COUNT || block->option_count == DIGIT_COUNT;
    if (is_like(block, usual)) {
        return numbered || !usual_numbered || !may_be_digits;
    }
    return may_be_questions(block) && numbered && !may_be_digits;
}

/* A number's block may be spaced like the questions, but it stands apart from their rows. */
static bool stands_apart(const struct block *block, const struct block *blocks, size_t count)
{
    bool has_like = false;
    for (const struct block *other = blocks; other < blocks + count; other++) {
        if (other != block && is_like(other, block)) {
            float pitch = block->group_step.y;
            if (other->group_count == DIGIT_COUNT ||
                fabsf(other->origin.y - block->origin.y) < pitch / 2 ||
                fabsf(other->origin.x - block->origin.x) < block->option_step.x / 2) {
                return false;
            }
            has_like |= other->group_count > DIGIT_COUNT;
        }
    }
    return has_like;
}

size_t roles_assign(struct block *blocks, const bool *numbered, size_t count)
{
    size_t best = commonest(blocks, numbered, count);
    if (best == count) {
        return 0;
    }
    const struct block *usual = &blocks[best];
    bool usual_numbered = false;
    for (size_t i = 0; i < count; i++) {
        usual_numbered |= numbered[i] && is_like(&blocks[i], usual);
    }
    for (size_t i = 0; i < count; i++) {
        bool plain = is_plainly_questions(&blocks[i], numbered[i], usual, usual_numbered);
        plain &= blocks[i].group_count != DIGIT_COUNT || !stands_apart(&blocks[i], blocks, count);
        blocks[i].role = plain ? ROLE_QUESTIONS : ROLE_UNUSED;
    }
    /* A row or two alone is an example or a version, unless it goes on from the questions. */
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < count; i++) {
            if (blocks[i].role == ROLE_UNUSED && is_like(&blocks[i], usual) &&
                blocks[i].group_count <= MOST_EXAMPLE_ROWS &&
                carries_on(&blocks[i], blocks, count, usual->group_step.y)) {
                blocks[i].role = ROLE_QUESTIONS;
                changed = true;
            }
        }
    }
    size_t questions = 0;
    for (size_t i = 0; i < count; i++) {
        questions += blocks[i].role == ROLE_QUESTIONS ? blocks[i].group_count : 0;
    }
    return questions;
}
