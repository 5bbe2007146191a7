#include "report/proposal.h"

const char *proposal_form(const struct layout *layout, struct arena *arena)
{
    size_t questions = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        questions += layout->blocks[i].role == ROLE_QUESTIONS ? layout->blocks[i].group_count : 0;
    }
    return arena_format(arena, "%zu questions from %s, with %zu boxes", questions,
                        layout->blocks->names[0], layout_count_boxes(layout, ROLE_QUESTIONS));
}

size_t proposal_merit(const struct layout *layout)
{
    return layout->warrant == WARRANT_PRINT ? 1 + layout_count_boxes(layout, ROLE_FIELD) : 0;
}
