/* gradebook.xlsx, with its sheets of statistics, and totals.xlsx. */
#include "grading/outputs/cells.h"
#include "grading/outputs/grids.h"
#include "grading/outputs/outputs.h"
#include "grading/outputs/wording.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <xlsxwriter.h>

enum {
    WIDEST_COLUMN = 48, /* characters; a long review shouldn't push the marks off the screen */
    TEXT_LIMIT = 32767  /* characters in a spreadsheet's cell */
};

/* Fills a worksheet cell by cell, as the library's constant-memory mode requires. */
struct pen {
    lxw_worksheet *sheet;
    size_t row;
    size_t column;
    lxw_error failure;
};

struct formats {
    lxw_format *heading;
    lxw_format *as_text;
};

/* One odd file name mustn't make the whole workbook's XML invalid. For the caller to free. */
static char *fit_for_xml(const char *text)
{
    struct buffer fit = {0};
    text_append_printable(&fit, text);
    for (size_t i = 0; i + 2 < fit.length; i++) {
        if (memcmp(fit.data + i, "\xEF\xBF\xBE", 3) == 0 ||
            memcmp(fit.data + i, "\xEF\xBF\xBF", 3) == 0) {
            fit.data[i + 2] = '\xBD'; /* XML has neither U+FFFE nor U+FFFF */
        }
    }
    if (fit.length > TEXT_LIMIT) {
        size_t length = TEXT_LIMIT;
        while (((unsigned char)fit.data[length] & 0xC0) == 0x80) {
            length--;
        }
        buffer_resize(&fit, length);
    }
    return buffer_take(&fit);
}

static bool is_plain(const char *text)
{
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~') {
        length++;
    }
    return text[length] == '\0' && length <= TEXT_LIMIT;
}

static void put(struct pen *pen, struct cell cell, lxw_format *format)
{
    lxw_row_t row = (lxw_row_t)pen->row;
    lxw_col_t column = (lxw_col_t)pen->column++;
    if (pen->failure != LXW_NO_ERROR) {
        return;
    }
    if (cell.text != NULL && cell.text[0] != '\0') {
        char *fit = is_plain(cell.text) ? NULL : fit_for_xml(cell.text);
        pen->failure =
            worksheet_write_string(pen->sheet, row, column, fit != NULL ? fit : cell.text, format);
        free(fit);
    } else if (cell.text == NULL && isfinite(cell.number)) {
        pen->failure = worksheet_write_number(pen->sheet, row, column, cell.number, format);
    }
}

static void end_row(struct pen *pen)
{
    pen->row++;
    pen->column = 0;
}

static void set_width(const struct pen *pen, size_t characters)
{
    lxw_col_t column = (lxw_col_t)pen->column;
    worksheet_set_column(pen->sheet, column, column, fmin((double)characters, WIDEST_COLUMN) + 2,
                         NULL);
}

static size_t longest_text(const struct grades *grades, size_t column)
{
    size_t longest = strlen(cells_heading(grades, column));
    for (size_t i = 0; column < COLUMN_FIRST_QUESTION && i < grades->row_count; i++) {
        const char *text = cells_value(&grades->rows[i], column).text;
        size_t length = text != NULL ? strlen(text) : 0;
        longest = length > longest ? length : longest;
    }
    return longest;
}

static void write_grades(struct pen *pen, const struct grades *grades, lxw_format *heading,
                         lxw_format *as_text)
{
    size_t width = COLUMN_FIRST_QUESTION + grades->column_count;
    worksheet_freeze_panes(pen->sheet, 1, COLUMN_NAME + 1);
    for (size_t column = 0; column < width; column++) {
        set_width(pen, longest_text(grades, column));
        put(pen, (struct cell){.text = cells_heading(grades, column)}, heading);
    }
    for (size_t i = 0; i < grades->row_count; i++) {
        end_row(pen);
        for (size_t column = 0; column < width; column++) {
            put(pen, cells_value(&grades->rows[i], column),
                column == COLUMN_STUDENT ? as_text : NULL);
        }
    }
}

static void write_item(struct pen *pen, const struct analysis *analysis, const struct item *item)
{
    char *answer = wording_of_answer(item->question);
    struct buffer choices = {0};
    for (size_t i = 0; i < item->choice_count; i++) {
        buffer_append_item(&choices, item->choices[i].label);
        buffer_printf(&choices, ": %zu", item->choices[i].count);
    }
    const struct cell cells[] = {{.text = analysis->key->name},
                                 {.text = item->question->id},
                                 {.text = answer},
                                 {.number = round(item->difficulty * 1000) / 1000},
                                 {.number = round(item->point_biserial * 1000) / 1000},
                                 {.text = buffer_text(&choices)},
                                 {.number = (double)item->blank_count},
                                 {.number = (double)item->several_count},
                                 {.text = item->warning != NULL ? item->warning : ""}};
    end_row(pen);
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        put(pen, cells[i], NULL);
    }
    buffer_free(&choices);
    free(answer);
}

static void write_items(struct pen *pen, const struct grades *grades, lxw_format *heading)
{
    static const struct {
        const char *name;
        size_t width;
    } COLUMNS[] = {{"version", 7},     {"question", 8},        {"key", 14},
                   {"difficulty", 10}, {"point-biserial", 14}, {"choices", 36},
                   {"blank", 5},       {"several", 7},         {"warning", WIDEST_COLUMN}};
    worksheet_freeze_panes(pen->sheet, 1, 0);
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        set_width(pen, COLUMNS[i].width);
        put(pen, (struct cell){.text = COLUMNS[i].name}, heading);
    }
    for (size_t i = 0; i < (grades->pooled != NULL ? 1 : grades->analysis_count); i++) {
        const struct analysis *analysis =
            grades->pooled != NULL ? grades->pooled : &grades->analyses[i];
        for (size_t j = 0; j < analysis->key->count; j++) {
            write_item(pen, analysis, &analysis->items[j]);
        }
    }
}

static void write_grid(struct pen *pen, const struct grid *grid, const struct formats *formats)
{
    worksheet_freeze_panes(pen->sheet, 1, 1);
    for (size_t column = 0; column < grid->width; column++) {
        size_t longest = strlen("100.00");
        for (size_t row = 0; row < grid->height; row++) {
            const char *text = grid->cells[row * grid->width + column].text;
            longest = MAX(longest, text != NULL ? strlen(text) : 0);
        }
        set_width(pen, longest);
        put(pen, grid->cells[column], formats->heading);
    }
    for (size_t row = 1; row < grid->height; row++) {
        end_row(pen);
        for (size_t column = 0; column < grid->width; column++) {
            put(pen, grid->cells[row * grid->width + column],
                column == 0 ? formats->as_text : NULL);
        }
    }
}

static lxw_error add_grid(lxw_workbook *workbook, const char *name, struct grid grid,
                          const struct formats *formats)
{
    if (grid.height < 2 && grid.is_optional) {
        return LXW_NO_ERROR;
    }
    struct pen pen = {.sheet = workbook_add_worksheet(workbook, name)};
    if (pen.sheet == NULL) {
        return LXW_ERROR_CREATING_TMPFILE;
    }
    write_grid(&pen, &grid, formats);
    return pen.failure;
}

static lxw_error fill_totals(lxw_workbook *workbook, const void *grid,
                             const struct formats *formats)
{
    return add_grid(workbook, "Totals", *(const struct grid *)grid, formats);
}

static lxw_error fill_gradebook(lxw_workbook *workbook, const void *context,
                                const struct formats *formats)
{
    const struct grades *grades = context;
    struct pen rows = {.sheet = workbook_add_worksheet(workbook, "Grades")};
    struct pen items = {.sheet = workbook_add_worksheet(workbook, "Questions")};
    if (rows.sheet == NULL || items.sheet == NULL) {
        return LXW_ERROR_CREATING_TMPFILE;
    }
    write_grades(&rows, grades, formats->heading, formats->as_text);
    write_items(&items, grades, formats->heading);
    struct arena arena = {0};
    lxw_error failure = rows.failure != LXW_NO_ERROR ? rows.failure : items.failure;
    if (failure == LXW_NO_ERROR) {
        failure = add_grid(workbook, "Sections", grid_of_sections(grades, &arena), formats);
    }
    if (failure == LXW_NO_ERROR) {
        failure = add_grid(workbook, "Topics", grid_of_topics(grades, &arena), formats);
    }
    arena_free(&arena);
    return failure;
}

/*
 * The library doesn't check its writes to temporary files, and would zip up half a sheet. Only
 * errno tells.
 */
static bool has_lost_a_write(void)
{
    return errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO;
}

static bool check(lxw_error failure, struct error *error)
{
    if (has_lost_a_write() || (failure != LXW_NO_ERROR && errno != 0)) {
        return error_system(error, "can't write the workbook");
    }
    return failure == LXW_NO_ERROR ||
           error_set(error, "can't write the workbook: %s", lxw_strerror(failure));
}

static bool write_workbook(lxw_error (*fill)(lxw_workbook *, const void *, const struct formats *),
                           const void *context, int fd, const char *scratch, struct error *error)
{
    char *path = text_format("/proc/self/fd/%d", fd); /* the library writes only to a path */
    char *folder = text_copy(scratch);
    lxw_workbook_options options = {.constant_memory = LXW_TRUE, .tmpdir = folder};
    lxw_workbook *workbook = memory_check(workbook_new_opt(path, &options));
    struct formats formats = {memory_check(workbook_add_format(workbook)),
                              memory_check(workbook_add_format(workbook))};
    format_set_bold(formats.heading);
    format_set_bottom(formats.heading, LXW_BORDER_THIN);
    format_set_num_format(formats.as_text, "@");
    errno = 0;
    bool is_filled = check(fill(workbook, context, &formats), error);
    /* Nothing else closes its temporary files. */
    lxw_error failure = workbook_close(workbook);
    bool is_written = is_filled && check(failure, error);
    free(folder);
    free(path);
    return is_written;
}

bool output_gradebook_xlsx(const struct grades *grades, int fd, const char *scratch,
                           struct error *error)
{
    return write_workbook(fill_gradebook, grades, fd, scratch, error);
}

bool grid_write_xlsx(const struct grid *grid, int fd, const char *scratch, struct error *error)
{
    return write_workbook(fill_totals, grid, fd, scratch, error);
}
