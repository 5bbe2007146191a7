/* Options as they are typed in other alphabets, to the Latin letters and digits that keys use. */
#ifndef LIB_KEYS_ALPHABETS_H
#define LIB_KEYS_ALPHABETS_H

#include "lib/buffer.h"
#include "lib/error.h"

/*
 * Appends `text`, which is UTF-8, with its options rewritten; titles and headings stay. Cyrillic
 * goes by position if it has Б, Г or Д, and by looks if it has С or Latin letters among it. With
 * both signs, or neither, it fails and leaves the Cyrillic as it is.
 */
bool alphabets_make_latin(const char *text, struct buffer *latin, struct buffer *notes,
                          struct error *error);

#endif
