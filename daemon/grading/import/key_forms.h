/* The forms that a typed key takes. Each reader adds the table's answers to the draft. */
#ifndef GRADING_IMPORT_KEY_FORMS_H
#define GRADING_IMPORT_KEY_FORMS_H

#include "grading/import/key_columns.h"
#include "grading/import/key_draft.h"

/* A row per answer, with a column of answers or one per version. ZipGrade's is such a table. */
bool key_rows_read(const struct table *table, const struct key_columns *columns,
                   struct key_draft *draft, struct error *error);

/* The header of a table with a column per question, as open-mcr writes; or TABLE_NONE. */
size_t key_wide_header(const struct table *table);

bool key_wide_read(const struct table *table, size_t header_row, struct key_draft *draft,
                   struct error *error);

/* No table at all: "1. A" lines, or just the letters. */
bool key_lines_read(const struct table *table, struct key_draft *draft, struct error *error);

/* Just the letters, in lines that are all for one version. Any title is passed over. */
bool key_letters_read(const struct cell *lines, size_t count, const char *version,
                      struct key_draft *draft, struct error *error);

#endif
