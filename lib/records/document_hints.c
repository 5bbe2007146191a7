/* What the words of a file's name suggest that it is. */
#include "lib/records/document.h"

#include "lib/memory.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum {
    WORDS_SIZE = 2 * NAME_MAX + 3
};

/* Each is looked for as it stands, so without its spaces it may be part of a word. */
static const struct {
    enum document_kind kind;
    const char *const *words;
} HINTS[] = {
    {DOCUMENT_CORRECTIONS, (const char *const[]){"correction", "korrektur", " unmarked ", NULL}},
    {DOCUMENT_RUBRIC, (const char *const[]){"rubric", NULL}},
    {DOCUMENT_ARRANGEMENT, (const char *const[]){"arrangement", NULL}},
    {DOCUMENT_TYPED_KEY,
     (const char *const[]){" key ", " keys ", "answerkey", " solution", " mark scheme ", "ösung",
                           "loesung", " corrigé ", " clave ", " gabarito ", "люч", "答案", NULL}},
    {DOCUMENT_ROSTER,
     (const char *const[]){"roster", " list", "list ", "liste ", " class ", " students ",
                           " participants ", " grades ", "писок", "名单", NULL}},
};

static int class_of(unsigned char byte)
{
    return isdigit(byte) ? '0' : isalpha(byte) || byte > '~' ? 'a' : ' ';
}

/* "Quiz3_AnswerKey.txt" becomes " quiz 3 answer key ". */
static void split_words(const char *name, char words[WORDS_SIZE])
{
    const char *dot = strrchr(name, '.');
    size_t length = strnlen(name, NAME_MAX);
    unsigned char last = ' ';
    char *end = stpcpy(words, " ");
    for (const char *at = name; at < name + length && at != dot; last = (unsigned char)*at++) {
        unsigned char byte = (unsigned char)*at;
        bool parts = class_of(byte) != class_of(last) || (islower(last) && isupper(byte));
        if (parts && end[-1] != ' ') {
            *end++ = ' ';
        }
        if (class_of(byte) != ' ') {
            *end++ = (char)tolower(byte);
        }
    }
    stpcpy(end, end[-1] != ' ' ? " " : "");
}

/* A lone letter after such a word names a version. A number does only after the first three. */
static void find_version(const char *words, struct document_name *key)
{
    static const char *const BEFORE[] = {" version ", " form ", " variant ", " key ",
                                         " test ",    " exam ", " quiz ",    " set "};
    for (size_t i = 0; i < COUNT_OF(BEFORE) && key->version[0] == '\0'; i++) {
        const char *found = strstr(words, BEFORE[i]);
        const char *next = found != NULL ? found + strlen(BEFORE[i]) : "";
        bool is_revision = *next == 'v' && isdigit((unsigned char)next[2]);
        if ((isalpha((unsigned char)*next) || (i < 3 && isdigit((unsigned char)*next))) &&
            next[1] == ' ' && !is_revision) {
            key->version[0] = (char)toupper((unsigned char)*next);
        }
    }
}

struct document_name document_hinted(const char *name)
{
    struct document_name hinted = document_named(name);
    char words[WORDS_SIZE];
    split_words(name, words);
    for (size_t i = 0; i < COUNT_OF(HINTS) && hinted.kind == DOCUMENT_SHEETS; i++) {
        for (const char *const *word = HINTS[i].words; *word != NULL; word++) {
            hinted.kind = strstr(words, *word) != NULL ? HINTS[i].kind : hinted.kind;
        }
        if (hinted.kind == DOCUMENT_TYPED_KEY) {
            find_version(words, &hinted);
        }
    }
    return hinted;
}
