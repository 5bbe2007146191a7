/* The forms that a typed key takes. Each reader adds the table's answers to the draft. */
#ifndef LIB_KEYS_KEY_FORMS_H
#define LIB_KEYS_KEY_FORMS_H

#include "lib/keys/key_draft.h"

#define GAPS " ,;" /* between the answers on a line */

/* The columns that describe a question. */
enum trait {
    TRAIT_KIND,
    TRAIT_OPTIONS,
    TRAIT_TOLERANCE,
    TRAIT_PARTIAL,
    TRAIT_PAGE,
    TRAIT_TOPIC,
    TRAIT_SAME_AS,
    TRAIT_COUNT
};

/* Any may be TABLE_NONE. If `first_row` is, the table doesn't have a row per answer. */
struct key_columns {
    size_t header_row;
    size_t first_row;
    size_t question; /* without it, the rows count from 1 */
    size_t answer;   /* without it, there is a column per version */
    size_t points;
    size_t penalty;
    size_t version;
    bool is_zipgrade;
    size_t traits[TRAIT_COUNT];
};

/* Whether a column has a meaning other than that of answers. */
bool key_columns_has_role(const struct key_columns *columns, size_t column);

/* The names of any column of traits. */
extern const char *const KEY_TRAIT_NAMES[TRAIT_COUNT + 1];

/* Finds those in the header. One with nothing in it that is understood is somebody's remarks. */
void key_traits_find(const struct table *table, struct key_columns *columns);

/* Sets a row's traits, unless the table has none. */
bool key_traits_read(const struct table *table, const struct key_columns *columns, size_t row,
                     struct arena *arena, struct key_row *entry, struct error *error);

/* Whether a table gives its options labels that aren't Latin, and so needs none made so. */
bool key_traits_have_alphabet(const struct table *table);

/* They start as TABLE_NONE. */
bool key_columns_find(const struct table *table, struct arena *arena, struct key_columns *columns,
                      struct error *error);

/* The version that a column is headed by, or NULL. */
const char *key_columns_version(const struct table *table, size_t header_row, size_t column,
                                struct arena *arena);

/* The names of a column of versions. */
extern const char *const KEY_VERSION_NAMES[];

/* A row per answer, with a column of answers or one per version. ZipGrade's is such a table. */
bool key_rows_read(const struct table *table, const struct key_columns *columns,
                   struct key_draft *draft, struct error *error);

/* The header of a table with a column per question, as open-mcr writes; or TABLE_NONE. */
size_t key_wide_header(const struct table *table);

/* The columns have that header, and get their `first_row` and `version`. */
bool key_wide_read(const struct table *table, struct key_columns *columns, struct key_draft *draft,
                   struct error *error);

/* No table at all: "1. A" lines, or just the letters. */
bool key_lines_read(const struct table *table, struct key_draft *draft, struct error *error);

/* Just the letters, in lines that are all for one version. Any title is passed over. */
bool key_letters_read(const struct cell *lines, size_t count, const char *version,
                      struct key_draft *draft, struct error *error);

/* Whether each row has several questions' numbers and answers, for key_lines_read to read. */
bool key_lines_are_pairs(const struct table *table);

#endif
