/* The one way from a file's bytes to its text. Encodings go by iconv's names. */
#ifndef LIB_ENCODING_H
#define LIB_ENCODING_H

#include "lib/buffer.h"
#include "lib/error.h"

/* What to make of a file that has no byte-order mark. */
enum encoding_policy {
    /*
     * It is UTF-16 if its first character is ASCII in that. Otherwise its bytes stay as they are,
     * UTF-8 or not: a path or an answer must not change by a guess.
     */
    ENCODING_KEEP,
    /*
     * It is in any script and encoding. The text is always UTF-8, in the storage. It ends at the
     * first damage, and control characters other than blank space and Ctrl-Z count as damage.
     */
    ENCODING_GUESS
};

struct decoded {
    const char *text; /* in the bytes or the storage, without the byte-order mark */
    size_t length;
    char encoding[32]; /* that it was converted from; empty if the bytes were kept */
    bool has_mark;
    bool is_guessed;     /* it isn't Unicode, so accented letters may be wrong */
    size_t damaged;      /* bytes that made no character. ENCODING_KEEP puts U+FFFD for them. */
    size_t sound_length; /* of the text before those, if there are any */
};

/*
 * Replaces the contents of `storage`, which the caller frees, if it has to convert. It fails only
 * if uchardet or a module of iconv can't be loaded.
 */
bool encoding_decode(const void *bytes, size_t length, enum encoding_policy policy,
                     struct buffer *storage, struct decoded *decoded, struct error *error);

/*
 * Decodes `text` by ENCODING_KEEP, and rewrites it with "\n" line ends, plain spaces for no-break
 * ones, and no final Ctrl-Z. Fails on a file that isn't text.
 */
bool encoding_normalise(struct buffer *text, struct error *error);

#endif
