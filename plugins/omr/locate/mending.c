#include "locate/mending.h"

#include "layout/labels.h"

enum {
    MOST_UNREAD_ROWS = 2, /* on end, that a column may grow by */

    NUMBERS_REACH = 5, /* half pitches, before the next column */
    ANALOGY_ROWS = 5
};

static const float SOME = 0.2F;
static const float NEARLY_ALL = 0.85F;
static const float MOSTLY = 0.7F; /* of a line's boxes */

static void recut(const struct reading_desk *desk, struct column *column, struct cells cells)
{
    *column = column_cut(desk, column, cells);
    column->block.role = ROLE_QUESTIONS;
}

/* A heading or a printed bar passes for a row. Another row has more right to its number. */
static bool is_stray(const struct columns *page, const struct column *column, int row)
{
    int number = sequence_at(&column->numbers, row);
    int outward = row == 0 ? -column->numbers.step : column->numbers.step;
    bool is = number < 1;
    COLUMNS_EACH (each, page) {
        /* Another section has the numbers further in as well. */
        if (each == column || !column_claims(each, number) ||
            column_claims(each, number - MOST_HEADINGS * outward) ||
            column_rows(each) <= MOST_HEADINGS) {
            continue;
        }
        float lead = 0;
        for (int shared = number; column_claims(each, shared) && column_claims(column, shared);
             shared -= outward) {
            lead += column_evidence(each, shared) - column_evidence(column, shared);
        }
        is |= lead > 0;
    }
    return is;
}

static bool is_among_questions(const struct columns *page, struct point place)
{
    bool is = false;
    COLUMNS_EACH (each, page) {
        is |= column_is_questions(each) &&
              grids_hold(&(struct grids){(struct grid *)each->grid, 1}, place);
    }
    return is;
}

/* Returns false if the next row has its number, but no boxes. */
static bool mend_end(const struct reading_desk *desk, const struct columns *page,
                     struct column *column, bool is_top)
{
    int outward = is_top ? -1 : 1;
    while (column_rows(column) > 1 &&
           is_stray(page, column, is_top ? 0 : column_rows(column) - 1)) {
        struct cells cells = column_cells(column);
        *(is_top ? &cells.top : &cells.bottom) -= outward;
        recut(desk, column, cells);
    }
    for (int distance = 1; distance <= MOST_UNREAD_ROWS + 1; distance++) {
        struct cells cells = column_cells(column);
        int row = is_top ? -distance : cells.bottom - 1 + distance;
        struct column next = column_cut(desk, column, (struct cells){row, row + 1, 0, cells.right});
        if (next.numbers.first < 1 || is_among_questions(page, next.grid->cells->centre)) {
            break;
        }
        bool has_boxes = column_share_outlined(&next) >= MOSTLY;
        bool is_confirmed = sequence_confirms(&next.numbers, 0);
        if (!has_boxes) {
            return !is_confirmed;
        }
        /* One that is unread counts if a row beyond it is read, or if it closes a gap. */
        if (is_confirmed ||
            (columns_count_claims(page, next.numbers.first, NULL) == 0 &&
             (next.numbers.first == 1 ||
              columns_count_claims(page, sequence_at(&next.numbers, outward), column) > 0))) {
            *(is_top ? &cells.top : &cells.bottom) += outward * distance;
            recut(desk, column, cells);
            distance = 0;
        }
    }
    return true;
}

/* A missing column lies from `like` as `to` does from `from`. Returns false if its numbers do, but
 * not its boxes. */
static bool add_by_analogy(const struct reading_desk *desk, struct columns *page,
                           const struct column *like, const struct column *from,
                           const struct column *to)
{
    int first = like->numbers.first + to->numbers.first - from->numbers.first;
    int turns = desk->stance->turns;
    struct point offset = point_subtract(stance_cell(to->grid, turns, 0, 0)->centre,
                                         stance_cell(from->grid, turns, 0, 0)->centre);
    struct point place = point_add(stance_cell(like->grid, turns, 0, 0)->centre, offset);
    bool is_next =
        first == 1 || columns_count_claims(page, first - 1, NULL) > 0 ||
        columns_count_claims(page, first + column_rows(like) * like->numbers.step, NULL) > 0;
    if (first < 1 || !is_next || columns_count_claims(page, first, NULL) > 0 ||
        !image_holds(desk->image, place) || is_among_questions(page, place)) {
        return true;
    }
    struct cells cells = column_cells(like);
    cells.bottom = cells.bottom < ANALOGY_ROWS ? cells.bottom : ANALOGY_ROWS;
    struct column top = column_cut(desk, like, cells);
    struct column found = column_moved(desk, &top, offset);
    found.numbers.first = first;
    found.numbers.step = like->numbers.step;
    if (sequence_allows(&found.numbers, first, found.numbers.step) == 0) {
        return true;
    }
    if (column_share_outlined(&found) < MOSTLY || page->count == COLUMN_LIMIT) {
        return false;
    }
    columns_add(page, found, ROLE_QUESTIONS);
    return mend_end(desk, page, &page->items[page->count - 1], false);
}

/* Tries the steps from each column to the next in number, either way, from each other column. */
static bool add_missing(const struct reading_desk *desk, struct columns *page)
{
    bool is_whole = true;
    for (size_t i = 0; i < page->count; i++) {
        for (const struct column *one = page->items;
             column_is_questions(&page->items[i]) && one < page->items + page->count; one++) {
            const struct column *like = &page->items[i];
            bool is_neighbour =
                column_is_questions(one) &&
                (sequence_at(&one->numbers, column_rows(one)) == like->numbers.first ||
                 sequence_at(&like->numbers, column_rows(like)) == one->numbers.first);
            if (is_neighbour) {
                is_whole &= add_by_analogy(desk, page, like, one, like);
            }
        }
    }
    return is_whole;
}

/* Marks and faint print hide a line of options. Returns whether it has as many as `usual` now. */
static bool widen(const struct reading_desk *desk, struct column *column, int usual)
{
    while (column_cells(column).right < usual) {
        int right = column_cells(column).right;
        struct column before = column_options(desk, column, -1, 0);
        struct column after = column_options(desk, column, right, right + 1);
        struct column wider = column_options(desk, column, -1, right);
        if (column_share_plain(&after) >= greater(MOSTLY, column_share_plain(&before))) {
            recut(desk, column, (struct cells){0, column_rows(column), 0, right + 1});
        } else if (column_share_outlined(&before) >= MOSTLY &&
                   sequence_allows(&wider.numbers, wider.numbers.first, wider.numbers.step) > 0) {
            recut(desk, column, (struct cells){0, column_rows(column), -1, right});
        } else {
            return false;
        }
    }
    return true;
}

/* Whether boxes that weren't plain enough to join it lie after its last option. */
static bool goes_on_right(const struct reading_desk *desk, const struct columns *page,
                          const struct column *column)
{
    int right = column_cells(column).right;
    struct column after = column_options(desk, column, right, right + 1);
    struct point step = point_scale(desk->stance->right, column->block.option_step.x / 2);
    bool is_taken = false;
    for (int row = 0; row < column_rows(&after); row++) {
        is_taken |= column_meets_boxes(desk->grids, after.grid->cells[row].centre);
    }
    for (int i = 0; i <= NUMBERS_REACH; i++) {
        is_taken |= is_among_questions(page, point_step(after.grid->cells->centre, step, (float)i));
    }
    return !is_taken && column_rows(column) > MOST_EXAMPLE_ROWS &&
           column_share_outlined(&after) > NEARLY_ALL && column_share_plain(&after) > SOME;
}

/* The pieces of a column that has since been found whole. */
static void drop_covered(struct columns *page)
{
    for (size_t i = page->count; i-- > 0;) {
        const struct grid *grid = page->items[i].grid;
        if (!column_is_questions(&page->items[i]) &&
            (is_among_questions(page, grid->cells->centre) &&
             is_among_questions(page, grid->cells[grid->rows * grid->columns - 1].centre))) {
            page->items[i] = page->items[--page->count];
        }
    }
}

static float share_with_blobs(const struct column *column)
{
    const struct grid *grid = column->grid;
    float count = 0;
    for (int i = 0; i < grid->rows * grid->columns; i++) {
        count += blob_is_member(grid->cells[i].blob) ? 1 : 0;
    }
    return count / (float)(grid->rows * grid->columns);
}

/* The most options, once those have gone that few columns have and that aren't plainly boxes. */
static int usual_width(const struct reading_desk *desk, struct columns *page)
{
    int rows[LETTER_COUNT + 1] = {0};
    int usual = 0;
    COLUMNS_EACH (each, page) {
        rows[each->block.option_count] += column_is_questions(each) ? column_rows(each) : 0;
        usual = rows[each->block.option_count] > rows[usual] ? column_cells(each).right : usual;
    }
    int most = usual;
    COLUMNS_EACH (each, page) {
        int right = column_cells(each).right;
        if (!column_is_questions(each) || right <= usual) {
            continue;
        }
        struct column extra = column_options(desk, each, usual, right);
        if (share_with_blobs(&extra) < MOSTLY &&
            share_with_blobs(each) > share_with_blobs(&extra) + SOME) {
            recut(desk, each, (struct cells){0, column_rows(each), 0, usual});
        } else {
            most = right > most ? right : most;
        }
    }
    return most;
}

bool mending_complete(const struct reading_desk *desk, struct columns *page)
{
    bool is_whole = true;
    COLUMNS_EACH (each, page) {
        if (column_is_questions(each)) {
            is_whole &= mend_end(desk, page, each, true);
            is_whole &= mend_end(desk, page, each, false);
        }
    }
    is_whole &= add_missing(desk, page);
    int options = usual_width(desk, page);
    COLUMNS_EACH (each, page) {
        is_whole &= !column_is_questions(each) ||
                    (widen(desk, each, options) && !goes_on_right(desk, page, each));
    }
    drop_covered(page);
    return is_whole;
}
