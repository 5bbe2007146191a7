#include "judge/programs/java.h"

#include "lib/text.h"

#include <ctype.h>
#include <string.h>

enum {
    DEPTH_LIMIT = 8 /* of braces; no main method is sought below */
};

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte == '.' ||
           (unsigned char)byte > '~';
}

static const char *past(const char *text, const char *end, bool has_escapes)
{
    while (*text != '\0' && !text_starts_with(text, end)) {
        text += has_escapes && text[0] == '\\' && text[1] != '\0' ? 2 : 1;
    }
    return *text != '\0' ? text + strlen(end) : text;
}

/* The next word or sign outside comments and literals; "" at the end. */
static const char *next_token(const char **rest, struct arena *arena)
{
    static const char *const SKIPPED[][2] = {{"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""},
                                             {"\"", "\""}, {"'", "'"},   {NULL, NULL}};
    for (;;) {
        const char *text = *rest + strspn(*rest, " \t\n\f");
        size_t i = 0;
        while (SKIPPED[i][0] != NULL && !text_starts_with(text, SKIPPED[i][0])) {
            i++;
        }
        if (SKIPPED[i][0] == NULL) {
            size_t length = *text != '\0';
            while (is_in_word(*text) && is_in_word(text[length])) {
                length++;
            }
            *rest = text + length;
            return arena_copy(arena, text, length);
        }
        *rest = past(text + strlen(SKIPPED[i][0]), SKIPPED[i][1], *text != '/');
    }
}

static bool declares_class(const char *word)
{
    return text_equal(word, "class") || text_equal(word, "interface") || text_equal(word, "enum") ||
           text_equal(word, "record");
}

struct java_classes java_find_classes(const char *source, struct arena *arena)
{
    struct java_classes found = {0};
    const char *names[DEPTH_LIMIT] = {0}; /* of the class that the next brace at each depth opens */
    const char *package = "";
    const char *last = "";
    size_t depth = 0;
    bool is_public = false;
    for (const char *word; *(word = next_token(&source, arena)) != '\0'; last = word) {
        const char *around = depth > 0 && depth <= DEPTH_LIMIT ? names[depth - 1] : NULL;
        if (text_equal(last, "package")) {
            package = arena_format(arena, "%s.", word);
        } else if (declares_class(last) && is_in_word(*word) && depth < DEPTH_LIMIT) {
            names[depth] = around != NULL ? arena_format(arena, "%s$%s", around, word)
                                          : arena_format(arena, "%s%s", package, word);
            found.public_class = depth == 0 && is_public ? word : found.public_class;
        } else if (text_equal(last, "void") && text_equal(word, "main") && around != NULL &&
                   (found.main_class == NULL || (depth == 1 && is_public))) {
            found.main_class = around;
        }
        depth += *word == '{';
        depth -= *word == '}' && depth > 0;
        if (depth == 0) {
            is_public = (is_public || text_equal(word, "public")) && *word != '}';
        }
    }
    return found;
}
