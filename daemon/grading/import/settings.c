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

enum key_name {
    KEY_HAND_BACK,
    KEY_TITLE,
    KEY_CANCELLING,
    KEY_COUNT
};

static const char *const KEYS[KEY_COUNT] = {"hand_back", "title", "cancelling"};

/* The lines on which each was set, or 0. */
struct seen {
    int lines[KEY_COUNT];
};

/* The value's place among `values`, which end with NULL; or that of the NULL. */
static size_t find_value(const char *value, const char *const *values)
{
    size_t place = 0;
    while (values[place] != NULL && strcasecmp(value, values[place]) != 0) {
        place++;
    }
    return place;
}

static bool refuse_value(const struct setting *setting, enum key_name key, const char *expected,
                         struct error *error)
{
    return error_set(error, "line %d: %s must be %s, not \"%.*s\"", setting->line, KEYS[key],
                     expected, error_excerpt(setting->value), setting->value);
}

static bool set(const struct setting *setting, enum key_name key, struct arena *arena,
                struct settings *settings, struct error *error)
{
    static const char *const HAND_BACK[] = {
        [HAND_BACK_NONE] = "none", [HAND_BACK_MARKS] = "marks", [HAND_BACK_FULL] = "full", NULL};
    static const char *const TRUTHS[] = {"no", "yes", "false", "true", NULL};
    if (key == KEY_TITLE) {
        settings->title = setting->value[0] != '\0' ? arena_copy_text(arena, setting->value) : NULL;
        return true;
    }
    if (key == KEY_CANCELLING) {
        size_t place = find_value(setting->value, TRUTHS);
        settings->allows_cancelling = place % 2 == 1;
        return TRUTHS[place] != NULL || refuse_value(setting, key, "yes or no", error);
    }
    settings->hand_back = (enum hand_back)find_value(setting->value, HAND_BACK);
    return HAND_BACK[settings->hand_back] != NULL ||
           refuse_value(setting, key, "none, marks or full", error);
}

static bool apply(const struct setting *setting, struct seen *seen, struct arena *arena,
                  struct settings *settings, struct error *error)
{
    struct suggestion suggestion = {.typed = setting->key};
    for (enum key_name key = 0; key < KEY_COUNT; key++) {
        if (header_is_one_of(setting->key, (const char *const[]){KEYS[key], NULL})) {
            int earlier = seen->lines[key];
            seen->lines[key] = setting->line;
            return earlier == 0 ? set(setting, key, arena, settings, error)
                                : error_set(error, "line %d: \"%s\" is already set on line %d",
                                            setting->line, setting->key, earlier);
        }
        suggestion_offer(&suggestion, KEYS[key]);
    }
    error_set(error, "line %d: \"%.*s\" isn't a setting, as hand_back and title are", setting->line,
              error_excerpt(setting->key), setting->key);
    return suggestion_add(&suggestion, error);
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
