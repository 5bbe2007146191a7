#include "locate/columns.h"

#include "layout/labels.h"

static const float WIDEST_GAP = 1.6F; /* rows, between the blocks of one column */

void columns_add(struct columns *page, struct column column, enum block_role role)
{
    column.block.role = role;
    if (page->count < COLUMN_LIMIT && column.block.option_count > 1 &&
        column.block.option_count <= LETTER_COUNT) {
        page->items[page->count++] = column;
    }
}

int columns_count_claims(const struct columns *page, int number, const struct column *but)
{
    int claims = 0;
    COLUMNS_EACH (each, page) {
        claims += each != but && column_claims(each, number);
    }
    return claims;
}

const struct column *columns_find_above(const struct columns *page, const struct column *column)
{
    const struct column *above = NULL;
    COLUMNS_EACH (each, page) {
        struct point offset = point_subtract(column->block.origin,
                                             block_at(&each->block, (float)column_rows(each), 0));
        float pitch = each->block.group_step.y;
        bool is_above = column_is_questions(each) && fabsf(offset.x) < pitch / 2 &&
                        offset.y > -pitch / 2 && offset.y < WIDEST_GAP * pitch;
        above = is_above ? each : above;
    }
    return above;
}
