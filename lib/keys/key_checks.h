/* Checks of a typed key's rows, whatever its form, against the table that they came from. */
#ifndef LIB_KEYS_KEY_CHECKS_H
#define LIB_KEYS_KEY_CHECKS_H

#include "lib/keys/key_forms.h"

/*
 * Fails where the rows can be read in two ways. Otherwise it appends a line that names the rows and
 * columns that aren't used, if there are any. The draft mustn't be finished yet.
 */
bool key_checks_run(const struct table *table, const struct key_columns *columns,
                    const struct key_draft *draft, struct buffer *notes, struct error *error);

#endif
