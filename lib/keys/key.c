#include "lib/keys/key.h"

#include "lib/keys/alphabets.h"
#include "lib/keys/key_checks.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

static bool read_any_form(const struct table *table, struct key_columns *columns,
                          struct key_draft *draft, struct error *error)
{
    *columns = (struct key_columns){key_wide_header(table),
                                    TABLE_NONE,
                                    TABLE_NONE,
                                    TABLE_NONE,
                                    TABLE_NONE,
                                    TABLE_NONE,
                                    TABLE_NONE,
                                    false,
                                    {0}};
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        columns->traits[i] = TABLE_NONE;
    }
    if (key_lines_are_pairs(table)) {
        return key_lines_read(table, draft, error);
    }
    if (columns->header_row != TABLE_NONE) {
        return key_wide_read(table, columns, draft, error);
    }
    return key_columns_find(table, draft->arena, columns, error) &&
           (columns->first_row != TABLE_NONE ? key_rows_read(table, columns, draft, error)
                                             : key_lines_read(table, draft, error));
}

static bool read_table(const char *text, struct arena *arena, struct table *table,
                       struct buffer *notes, struct error *error)
{
    struct buffer latin = {0};
    struct buffer unheard = {0};
    bool good =
        (strcasestr(text, KEY_TRAIT_NAMES[TRAIT_OPTIONS]) != NULL &&
         table_read(text, strlen(text), arena, table, error) && key_traits_have_alphabet(table)) ||
        ((alphabets_make_latin(text, &latin, notes != NULL ? notes : &unheard, error) ||
          notes == NULL) &&
         table_read(buffer_text(&latin), latin.length, arena, table, error));
    buffer_free(&latin);
    buffer_free(&unheard);
    return good;
}

bool key_read(const void *bytes, size_t length, const char *version, struct arena *arena,
              struct key *key, struct buffer *notes, struct error *error)
{
    struct plaintext plain;
    struct table table;
    struct key_columns columns;
    struct key_draft draft = {.arena = arena,
                              .named_version = cell_capitals(version, strlen(version), arena)};
    bool good = key_check_size(length, error) &&
                plaintext_decode(bytes, length, arena, &plain, error) &&
                read_table(plain.text, arena, &table, notes, error) &&
                read_any_form(&table, &columns, &draft, error) &&
                (notes == NULL || key_checks_run(&table, &columns, &draft, notes, error)) &&
                key_draft_finish(&draft, key, error);
    free(draft.rows);
    return good;
}

bool key_number(const char *text, double *value)
{
    static const char MINUS[] = "\u2212";
    char plain[64];
    size_t minus = text_starts_with(text, MINUS) ? strlen(MINUS) : *text == '-';
    text += minus > 0 ? minus : *text == '+';
    size_t whole = strspn(text, DIGITS);
    bool has_point = text[whole] == '.' || text[whole] == ',';
    size_t length = whole + (has_point ? 1 + strspn(text + whole + 1, DIGITS) : 0);
    if (length == (size_t)has_point || text[length] != '\0' || length >= sizeof plain) {
        return false;
    }
    memcpy(plain, text, length + 1);
    plain[whole] = has_point ? '.' : '\0';
    *value = (minus > 0 ? -1 : 1) * strtod(plain, NULL);
    return true;
}
