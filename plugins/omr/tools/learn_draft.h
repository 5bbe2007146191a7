/* The blocks found on a blank form, while their meanings are put right. It lives in an arena. */
#ifndef OMR_TOOLS_LEARN_DRAFT_H
#define OMR_TOOLS_LEARN_DRAFT_H

#include "locate/placement.h"
#include "tools/learn_request.h"

struct draft_block {
    size_t number; /* by which the person names it */
    struct block block;
};

struct draft {
    const struct placement *found;
    struct draft_block *blocks;
    size_t count;
    bool numbers_across;
};

/*
 * Numbers the blocks as found. `unturned` is what the same picture gave when nobody said which way
 * up it is, or NULL. A block that is in it keeps its number from there.
 */
struct draft draft_start(const struct placement *found, const struct placement *unturned,
                         struct arena *arena);

/* Gives each block its meaning, and numbers the questions. */
bool draft_correct(struct draft *draft, const struct learn_request *request, struct arena *arena,
                   struct error *error);

const struct layout *draft_layout(const struct draft *draft, struct arena *arena);

/* Such as "q1 to q30", "student" or "not read". */
const char *draft_meaning(const struct block *block, struct arena *arena);

static inline size_t block_rows(const struct block *block)
{
    return block_runs_down(block) ? block->option_count : block->group_count;
}

static inline size_t block_columns(const struct block *block)
{
    return block_runs_down(block) ? block->group_count : block->option_count;
}

#endif
