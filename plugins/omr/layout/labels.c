#include "layout/labels.h"

#include <string.h>

const char *const DIGIT_LABELS[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
const char *const LETTER_LABELS[] = {"A", "B", "C", "D", "E", "F", "G", "H", "I",
                                     "J", "K", "L", "M", "N", "O", "P", "Q", "R",
                                     "S", "T", "U", "V", "W", "X", "Y", "Z"};

const char **labels_spelled(const char *text, size_t *count, struct arena *arena)
{
    const char **labels = ARENA_NEW(arena, const char *, strlen(text));
    for (*count = 0; *text != '\0'; ++*count) {
        int length = 1;
        while (((unsigned char)text[length] & 0xC0) == 0x80) {
            length++;
        }
        labels[*count] = arena_format(arena, "%.*s", length, text);
        text += length;
    }
    return labels;
}

const char **labels_numbered(const char *prefix, size_t first, size_t count, struct arena *arena)
{
    const char **labels = ARENA_NEW(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        labels[i] = arena_format(arena, "%s%zu", prefix, first + i);
    }
    return labels;
}

const char **labels_repeated(const char *text, size_t count, struct arena *arena)
{
    const char **labels = ARENA_NEW(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        labels[i] = text;
    }
    return labels;
}
