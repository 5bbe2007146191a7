#include "scan/several.h"

#include "scan/choice.h"

#include <string.h>

static bool are_alike(const struct placement *one, const struct placement *other)
{
    const struct block *a = one->layout->blocks;
    const struct block *b = other->layout->blocks;
    return one->box_count == other->box_count && a->names != NULL && b->names != NULL &&
           strcmp(a->names[0], b->names[0]) == 0;
}

size_t several_find(struct document *document, size_t index, const struct expectation *expected,
                    struct arena *arena, struct sheet sheets[SEVERAL_LIMIT])
{
    static const struct point SHARES[] = {{0.5F, 1}, {1, 0.5F}, {0.5F, 0.5F}};
    for (const struct point *share = SHARES; share < SHARES + COUNT_OF(SHARES); share++) {
        size_t across = (size_t)(1 / share->x);
        size_t count = across * (size_t)(1 / share->y);
        struct arena kept = {0};
        bool is_found = true;
        for (size_t i = 0; is_found && i < count; i++) {
            size_t row = i / across;
            struct point low = {(float)(i % across) * share->x, (float)row * share->y};
            struct arena own = {0};
            struct error unused;
            is_found = choice_find(document, index, (struct area){low, point_add(low, *share)},
                                   expected, &own, &sheets[i], &unused) == SHEET_FOUND &&
                       !sheets[i].location.is_crowded && !sheets[i].location.is_unproven &&
                       are_alike(&sheets[0].location.placement, &sheets[i].location.placement);
            arena_adopt(&kept, &own);
        }
        if (is_found) {
            arena_adopt(arena, &kept);
            return count;
        }
        arena_free(&kept);
    }
    return 0;
}
