#include "grading/import/documents.h"

#include "base/suggestion.h"
#include "config/sections.h"
#include "lib/memory.h"
#include "lib/tables/header.h"
#include "lib/text.h"

#include <ctype.h>
#include <string.h>

/* Stands in for the "#" of "Quiz #3", which would start a comment. Plain text never has it. */
#define NUMBER_SIGN '\x01'

enum {
    SETTINGS_SIZE_LIMIT = 1 << 16 /* bytes */
};

static bool read_hand_back(const struct setting *setting, enum hand_back *hand_back,
                           struct error *error)
{
    static const char *const VALUES[] = {
        [HAND_BACK_NONE] = "none", [HAND_BACK_MARKS] = "marks", [HAND_BACK_FULL] = "full"};
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
        if (strcasecmp(setting->value, VALUES[i]) == 0) {
            *hand_back = (enum hand_back)i;
            return true;
        }
    }
    return error_set(error, "line %d: hand_back must be none, marks or full, not \"%.*s\"",
                     setting->line, error_excerpt(setting->value), setting->value);
}

/* The lines on which each was set, or 0. */
struct seen {
    int hand_back;
    int title;
};

static bool apply(const struct setting *setting, struct seen *seen, struct arena *arena,
                  struct settings *settings, struct error *error)
{
    static const char *const HAND_BACK[] = {"hand_back", NULL};
    bool is_title = text_equal(setting->key, "title");
    if (!is_title && !header_is_one_of(setting->key, HAND_BACK)) {
        struct suggestion suggestion = {.typed = setting->key};
        suggestion_offer(&suggestion, "hand_back");
        suggestion_offer(&suggestion, "title");
        error_set(error, "line %d: \"%.*s\" isn't a setting, as hand_back and title are",
                  setting->line, error_excerpt(setting->key), setting->key);
        return suggestion_add(&suggestion, error);
    }
    int *line = is_title ? &seen->title : &seen->hand_back;
    if (*line != 0) {
        return error_set(error, "line %d: \"%s\" is already set on line %d", setting->line,
                         setting->key, *line);
    }
    *line = setting->line;
    if (is_title && setting->value[0] != '\0') {
        settings->title = arena_copy_text(arena, setting->value);
    }
    return is_title || read_hand_back(setting, &settings->hand_back, error);
}

/* A heading is optional and means nothing, so each line is read by itself, under one of ours. */
static bool read_line(const char *text, int line, struct seen *seen, struct arena *arena,
                      struct settings *settings, struct error *error)
{
    char *headed = arena_format(arena, "[exam]\n%s\n", text);
    for (char *hash = strstr(headed, " #"); hash != NULL; hash = strstr(hash + 1, " #")) {
        bool is_value = strcspn(headed, "=:") < (size_t)(hash - headed);
        hash[1] = is_value && isdigit((unsigned char)hash[2]) ? NUMBER_SIGN : '#';
    }
    struct sections sections;
    struct error cause;
    bool good = sections_read(&sections, headed, "", &cause);
    if (!good) {
        error_set(error, "line %d:%s", line, cause.message + strcspn(cause.message, " "));
    } else if (sections.items->count > 0) {
        sections.items->settings->line = line;
        for (char *next = sections.items->settings->value; (next = strchr(next, NUMBER_SIGN));) {
            *next = '#';
        }
        good = apply(sections.items->settings, seen, arena, settings, error);
    }
    sections_free(&sections);
    return good;
}

bool settings_read(const void *bytes, size_t length, struct arena *arena, struct settings *settings,
                   struct error *error)
{
    if (length > SETTINGS_SIZE_LIMIT) {
        return error_set(error, "settings can have at most %d KiB", SETTINGS_SIZE_LIMIT >> 10);
    }
    struct plaintext plain;
    if (!plaintext_decode(bytes, length, arena, &plain, error)) {
        return false;
    }
    *settings = (struct settings){0};
    struct seen seen = {0};
    bool good = true;
    char *rest = plain.text;
    for (int line = 1; good && rest != NULL; line++) {
        good = read_line(strsep(&rest, "\n"), line, &seen, arena, settings, error);
    }
    return good;
}
