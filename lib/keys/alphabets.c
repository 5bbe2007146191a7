#include "lib/keys/alphabets.h"

#include "lib/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* A piece of text between these is looked at by itself. */
#define BOUNDS "\n\t,;:."

static const wchar_t GREEK[] = L"ΑαΒβΓγΔδΕε";
static const wchar_t BY_POSITION[] = L"АаБбВвГгДдЕе";
static const wchar_t BY_LOOKS[] = L"АаВвСс  Ее"; /* a place for each of A to E, as above */

struct signs {
    bool of_position;
    bool of_looks;
    bool is_needed; /* some letter has two readings */
};

/* The letter whose place in the alphabet has this code, as a capital or not; or '\0'. */
static char letter_in(const wchar_t *alphabet, uint32_t code)
{
    const wchar_t *found = code > '~' ? wcschr(alphabet, (wchar_t)code) : NULL;
    return (char)(found != NULL ? 'A' + (found - alphabet) / 2 : '\0');
}

/* Chinese, Japanese and Korean keyboards give these. */
static char *make_narrow(const char *text)
{
    struct buffer narrow = {0};
    for (size_t length = 0; *text != '\0'; text += length) {
        uint32_t code = 0;
        length = text_character(text, &code);
        uint32_t plain = code >= L'！' && code <= L'～' ? code - L'！' + '!'
                         : code >= L'①' && code <= L'⑨' ? code - L'①' + '1'
                         : code == L'、'                ? ','
                         : code == L'。'                ? '.'
                                                        : 0;
        buffer_append(&narrow, plain != 0 ? &(char){(char)plain} : text, plain != 0 ? 1 : length);
    }
    return buffer_take(&narrow);
}

/* Whether each of its Greek and Cyrillic letters is an option. If so, it adds to the signs. */
static bool weigh_piece(const char *piece, const char *end, struct signs *all)
{
    struct signs signs = {0};
    bool has_latin = false;
    bool has_word = false;
    char letters[4] = "";
    for (size_t length = 0; piece < end; piece += length) {
        uint32_t code = 0;
        length = text_character(piece, &code);
        char by_position = letter_in(BY_POSITION, code);
        char by_looks = letter_in(BY_LOOKS, code);
        if (code >= L'Ͱ' && code <= L'ԯ' && !by_position && !by_looks && !letter_in(GREEK, code)) {
            return false;
        }
        signs.of_position |= by_position && !by_looks;
        signs.of_looks |= by_looks && !by_position;
        signs.is_needed |= by_position != by_looks;
        strncat(letters, (char[]){by_position, '\0'}, sizeof letters - strlen(letters) - 1);
        has_latin |= code <= '~' && strchr("BCDEbcde", (int)code) != NULL;
        has_word |= code <= '~' && isalpha((int)code) && toupper((int)code) > 'E';
    }
    if (text_equal(letters, "EA")) {
        return false; /* "да", which is "yes" */
    }
    all->of_position |= signs.of_position;
    all->of_looks |= signs.of_looks || (has_latin && !has_word);
    all->is_needed |= signs.is_needed;
    return true;
}

/* With an empty alphabet, Cyrillic stays. */
static struct signs rewrite(const char *text, const wchar_t *cyrillic, struct buffer *latin)
{
    struct signs signs = {0};
    buffer_free(latin);
    while (*text != '\0') {
        const char *end = text + strcspn(text, BOUNDS);
        bool has_options = weigh_piece(text, end, &signs);
        end += *end != '\0';
        for (size_t length = 0; text < end; text += length) {
            uint32_t code = 0;
            length = text_character(text, &code);
            char letter = (char)(letter_in(GREEK, code) | letter_in(cyrillic, code));
            bool changes = has_options && letter != '\0';
            buffer_append(latin, changes ? &letter : text, changes ? 1 : length);
        }
    }
    return signs;
}

bool alphabets_make_latin(const char *text, struct buffer *latin, struct buffer *notes,
                          struct error *error)
{
    char *narrow = make_narrow(text);
    struct signs signs = rewrite(narrow, L"", latin);
    bool is_clear = !signs.is_needed || signs.of_position != signs.of_looks;
    if (is_clear) {
        rewrite(narrow, signs.of_position ? BY_POSITION : BY_LOOKS, latin);
    }
    free(narrow);
    if (is_clear && signs.is_needed) {
        buffer_append_text(notes, signs.of_position
                                      ? "Cyrillic А, Б, В, Г, Д are read as A, B, C, D, E.\n"
                                      : "Cyrillic А, В, С, Е are read as the Latin A, B, C, E.\n");
    }
    return is_clear ||
           error_set(error,
                     "%s, so В could be the third option or B; type the options in Latin letters, "
                     "or as digits",
                     signs.of_position ? "it mixes Cyrillic Б, Г or Д with С or with Latin letters"
                                       : "it has Cyrillic letters that look like Latin ones");
}
