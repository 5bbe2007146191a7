#include "locate/columns.h"

#include "layout/labels.h"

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
