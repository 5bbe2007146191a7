/* The columns of a key that describe its questions. */
#include "lib/keys/key_forms.h"

#include "lib/keys/marks.h"
#include "lib/tables/header.h"
#include "lib/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    COUNT_DIGITS = 2, /* with more, they are labels */
    PAGE_DIGITS = 3,
    OPTION_LIMIT = 26
};

const char *const QUESTION_KINDS[] = {"choice", "number", "written"};
const char *const KEY_TRAIT_NAMES[] = {"kind", "options", "tolerance", "partial",
                                       "page", "topic",   "same as",   NULL};

static const char *const YES[] = {"yes", "y", "true", "1", "x", NULL};
static const char *const NO[] = {"", "no", "n", "false", "0", "-", NULL};

static bool take_kind(const char *text, enum question_kind *kind)
{
    const char *const *const names[] = {
        (const char *const[]){"choice", "multiple choice", "mc", "mcq", "true false", "tf", NULL},
        (const char *const[]){"number", "numeric", "numerical", "num", NULL},
        (const char *const[]){"written", "essay", "open", "text", "free response", NULL}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (header_is_one_of(text, names[i])) {
            *kind = (enum question_kind)i;
            return true;
        }
    }
    return *text == '\0';
}

/* "4", "TF", "a, b, c" or "A-D". */
static bool take_options(const char *text, struct arena *arena, struct key_traits *traits)
{
    if (plaintext_is_digits(text) && strlen(text) <= COUNT_DIGITS) {
        traits->size = strtoul(text, NULL, 10);
        return traits->size > 0;
    }
    char *labels = marks_capitals(text, arena);
    if (strlen(labels) == 3 && labels[0] == 'A' && labels[1] == '-' && labels[2] > 'A' &&
        labels[2] <= 'Z') {
        traits->size = (size_t)(labels[2] - 'A') + 1;
        return true;
    }
    bool is_parted = strpbrk(labels, " ,;|/") != NULL;
    const char *joined = "";
    for (const char *at = labels; *at != '\0'; at += strspn(at, " ,;|/")) {
        const char *label = arena_copy(arena, at, marks_length(at));
        at += strlen(label);
        if (strstr(joined, label) != NULL || ispunct((unsigned char)*label) ||
            (is_parted && strchr(" ,;|/", *at) == NULL) || ++traits->size > OPTION_LIMIT) {
            return false;
        }
        joined = arena_format(arena, "%s%s", joined, label);
    }
    traits->labels = text_starts_with("ABCDEFGHIJKLMNOPQRSTUVWXYZ", joined) ? NULL : joined;
    return traits->size != 1;
}

static bool is_understood(enum trait trait, const char *text)
{
    struct arena arena = {0};
    struct key_traits unused = {0};
    /* Digits where a kind should be are the rest of a number with a decimal comma. */
    bool is = trait == TRAIT_KIND      ? take_kind(text, &unused.kind) || plaintext_is_digits(text)
              : trait == TRAIT_OPTIONS ? take_options(text, &arena, &unused)
              : trait == TRAIT_PARTIAL ? cell_is_one_of(text, YES)
                                       : true;
    arena_free(&arena);
    return is;
}

void key_traits_find(const struct table *table, struct key_columns *columns)
{
    size_t header = columns->header_row;
    for (size_t column = table->rows[header].count; column-- > 0;) {
        const char *heading = table_cell(table, header, column);
        for (enum trait trait = 0; trait < TRAIT_COUNT; trait++) {
            bool is_named =
                header_is_one_of(heading, (const char *const[]){KEY_TRAIT_NAMES[trait], NULL});
            for (size_t row = header + 1; is_named && row < table->row_count; row++) {
                const char *text = table_cell(table, row, column);
                bool lacks_answer = columns->answer != TABLE_NONE &&
                                    *table_cell(table, row, columns->answer) == '\0';
                if (*text != '\0' &&
                    (is_understood(trait, text) || (trait == TRAIT_KIND && lacks_answer))) {
                    columns->traits[trait] = column;
                    break;
                }
            }
        }
    }
}

bool key_traits_have_alphabet(const struct table *table)
{
    const char *const *const names[] = {KEY_TRAIT_NAMES, NULL};
    struct key_columns columns = {.header_row = header_find_row(table, names),
                                  .answer = TABLE_NONE,
                                  .traits[TRAIT_OPTIONS] = TABLE_NONE};
    if (columns.header_row == TABLE_NONE) {
        return false;
    }
    key_traits_find(table, &columns);
    bool has = false;
    for (size_t row = columns.header_row + 1; row < table->row_count; row++) {
        has |= (unsigned char)*table_cell(table, row, columns.traits[TRAIT_OPTIONS]) > '~';
    }
    return has;
}

static bool read_tolerance(const struct cell *cell, struct arena *arena, struct key_traits *traits,
                           struct error *error)
{
    char *text = arena_copy_text(arena, cell->text);
    text += text_starts_with(text, "±") ? strlen("±") : text_starts_with(text, "+/-") ? 3 : 0;
    traits->is_relative = text_cut_suffix(text, "%");
    if (!key_number(plaintext_trim(text, " ", " "), &traits->tolerance) || traits->tolerance < 0) {
        return cell_refuse(cell, error, "isn't a tolerance, such as 0.1 or 2%%");
    }
    traits->tolerance /= traits->is_relative ? 100 : 1;
    return traits->kind == QUESTION_NUMBER || traits->tolerance == 0 ||
           cell_refuse(cell, error, "is a tolerance, but its question's kind isn't number");
}

static bool read_kind_and_options(const struct cell *cells, struct arena *arena,
                                  struct key_traits *traits, struct error *error)
{
    const struct cell *options = &cells[TRAIT_OPTIONS];
    traits->kind = *cells[TRAIT_TOLERANCE].text != '\0' ? QUESTION_NUMBER : QUESTION_CHOICE;
    if (!take_kind(cells[TRAIT_KIND].text, &traits->kind)) {
        return cell_refuse(&cells[TRAIT_KIND], error, "isn't choice, number or written");
    }
    bool is_sound = take_options(options->text, arena, traits);
    if (traits->kind != QUESTION_CHOICE) {
        return *options->text == '\0' ||
               (is_sound && traits->labels == NULL && plaintext_is_digits(options->text)) ||
               cell_refuse(options, error, "isn't a count of %s",
                           traits->kind == QUESTION_NUMBER ? "digits" : "lines");
    }
    return (is_sound && traits->size != 1 && traits->size <= OPTION_LIMIT) ||
           cell_refuse(options, error,
                       "isn't a count from 2 to %d, or a character for each option, such as TF",
                       OPTION_LIMIT);
}

/* What only one kind has. A page of another's is likely a textbook's. */
static bool read_particulars(const struct cell *cells, const struct key_row *entry, char separator,
                             struct key_traits *traits, struct error *error)
{
    const char *page = cells[TRAIT_PAGE].text;
    const char *answer = entry->answer.text + (*entry->answer.text == '-');
    size_t whole = strspn(answer, DIGITS);
    if (traits->kind == QUESTION_CHOICE) {
        traits->gives_partial = cell_is_one_of(cells[TRAIT_PARTIAL].text, YES);
        return traits->gives_partial || cell_is_one_of(cells[TRAIT_PARTIAL].text, NO) ||
               cell_refuse(&cells[TRAIT_PARTIAL], error, "must be yes or no");
    }
    if (traits->kind == QUESTION_NUMBER) {
        return separator != ',' || whole == 0 || whole > 3 || *answer == '0' ||
               answer[whole] != ',' || strspn(answer + whole + 1, DIGITS) != 3 ||
               cell_refuse(
                   &entry->answer, error,
                   "could be thousands or a decimal; write it with a point or with neither");
    }
    traits->page = strtoul(page, NULL, 10);
    if (*page != '\0' &&
        (!plaintext_is_digits(page) || strlen(page) > PAGE_DIGITS || traits->page == 0)) {
        return cell_refuse(&cells[TRAIT_PAGE], error, "isn't one page's number");
    }
    return (entry->has_points && entry->points >= 0) || text_equal(entry->answer.text, "-") ||
           cell_refuse(&cells[TRAIT_KIND], error, "needs its question's points");
}

bool key_traits_read(const struct table *table, const struct key_columns *columns, size_t row,
                     struct arena *arena, struct key_row *entry, struct error *error)
{
    struct cell cells[TRAIT_COUNT];
    bool has_any = false;
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        has_any |= *table_cell(table, row, columns->traits[i]) != '\0';
    }
    if (!has_any) {
        return true;
    }
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        cells[i] = cell_at(table, row, columns->traits[i]);
    }
    struct key_traits *traits = ARENA_NEW(arena, struct key_traits, 1);
    entry->traits = traits;
    traits->topic = *cells[TRAIT_TOPIC].text != '\0' ? cells[TRAIT_TOPIC].text : NULL;
    return read_kind_and_options(cells, arena, traits, error) &&
           (*cells[TRAIT_TOLERANCE].text == '\0' ||
            read_tolerance(&cells[TRAIT_TOLERANCE], arena, traits, error)) &&
           (*cells[TRAIT_SAME_AS].text == '\0' ||
            cell_question(&cells[TRAIT_SAME_AS], arena, &traits->same_as, error)) &&
           read_particulars(cells, entry, table->separator, traits, error);
}
