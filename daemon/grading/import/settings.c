#include "grading/import/documents.h"

#include "base/suggestion.h"
#include "config/sections.h"
#include "grading/import/policy.h"
#include "lib/memory.h"
#include "lib/tables/header.h"
#include "lib/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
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
    KEY_PAGES,
    KEY_COUNTS_AS,
    KEY_FIRST_WORD,
    KEY_FIRST_POLICY = KEY_FIRST_WORD + WORD_COUNT,
    KEY_COUNT = KEY_FIRST_POLICY + POLICY_KEY_COUNT
};

static const char *const KEYS[KEY_COUNT] = {
    "hand_back",        "title",         "cancelling",   "pages",        "counts_as",
    "word_score",       "word_version",  "word_key",     "word_changed", "word_unmarked",
    "word_provisional", "word_adjusted", "word_by_hand", "counts",       "deadline",
    "late_penalty",     "max_attempts",  "points"};

struct reader {
    struct arena *arena;
    struct settings *settings; /* or else they are only listed */
    struct buffer *list;
    int lines[KEY_COUNT]; /* on which each was set, or 0 */
    const char *problem;  /* of the heading above; or NULL */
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
    if (key == KEY_TITLE || key >= KEY_COUNTS_AS) {
        const char **text = key == KEY_TITLE       ? &settings->title
                            : key == KEY_COUNTS_AS ? &settings->counts_as
                                                   : &settings->words[key - KEY_FIRST_WORD];
        *text = setting->value[0] != '\0' ? arena_copy_text(arena, setting->value) : NULL;
        return true;
    }
    if (key == KEY_PAGES) {
        settings->pages = strtoul(setting->value, NULL, 10);
        return (plaintext_is_digits(setting->value) && settings->pages - 1 < SIDE_LIMIT) ||
               refuse_value(setting, key, "a count, such as 2", error);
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

static bool set_policy(const struct setting *setting, enum key_name key, struct reader *reader,
                       struct error *error)
{
    struct settings *settings = reader->settings;
    struct policy *all = (struct policy *)settings->policies;
    if (settings->policy_count == 0 || all[settings->policy_count - 1].problem != reader->problem) {
        settings->policies = all =
            arena_extend(reader->arena, all, settings->policy_count, sizeof *all);
        all[settings->policy_count++] =
            (struct policy){reader->problem, .penalty = NAN, .points = NAN};
    }
    const char *expected =
        policy_set(&all[settings->policy_count - 1], (enum policy_key)(key - KEY_FIRST_POLICY),
                   setting->value, reader->arena);
    return expected == NULL || refuse_value(setting, key, expected, error);
}

/* Only one that names a problem means anything. */
static void take_heading(const struct section *heading, struct reader *reader)
{
    bool is_problems = text_equal(heading->kind, "problem") && *heading->name != '\0';
    if (is_problems || reader->problem != NULL) {
        memset(reader->lines + KEY_FIRST_POLICY, 0, POLICY_KEY_COUNT * sizeof *reader->lines);
    }
    reader->problem = is_problems ? arena_copy_text(reader->arena, heading->name) : NULL;
}

static bool apply(const struct setting *setting, struct reader *reader, struct error *error)
{
    if (reader->settings == NULL) {
        buffer_printf(reader->list, "%s=%s\n", setting->key, setting->value);
        return true;
    }
    struct suggestion suggestion = {.typed = setting->key};
    for (enum key_name key = 0; key < KEY_COUNT; key++) {
        if (header_is_one_of(setting->key, (const char *const[]){KEYS[key], NULL})) {
            int earlier = reader->lines[key];
            reader->lines[key] = setting->line;
            if (earlier != 0) {
                return error_set(
                    error, "line %d: \"%s\" is already set on line %d%s", setting->line,
                    setting->key, earlier,
                    key >= KEY_FIRST_POLICY ? "; one problem's own go under [problem NAME]" : "");
            }
            return key >= KEY_FIRST_POLICY
                       ? set_policy(setting, key, reader, error)
                       : set(setting, key, reader->arena, reader->settings, error);
        }
        suggestion_offer(&suggestion, KEYS[key]);
    }
    error_set(error, "line %d: \"%.*s\" isn't a setting, as hand_back and title are", setting->line,
              error_excerpt(setting->key), setting->key);
    return suggestion_add(&suggestion, error);
}

/* A heading is optional, so each line is read by itself, under one of ours. */
static bool read_line(const char *text, int line, struct reader *reader, struct error *error)
{
    char *headed = arena_format(reader->arena, "[exam]\n%s\n", text);
    for (char *hash = strstr(headed, " #"); hash != NULL; hash = strstr(hash + 1, " #")) {
        bool is_value = strcspn(headed, "=:") < (size_t)(hash - headed);
        hash[1] = is_value && isdigit((unsigned char)hash[2]) ? NUMBER_SIGN : '#';
    }
    struct sections sections;
    struct error cause;
    bool good = sections_read(&sections, headed, "", &cause);
    if (!good) {
        error_set(error, "line %d:%s", line, cause.message + strcspn(cause.message, " "));
    } else if (sections.count > 1) {
        take_heading(&sections.items[1], reader);
    } else if (sections.items->count > 0) {
        sections.items->settings->line = line;
        for (char *next = sections.items->settings->value; (next = strchr(next, NUMBER_SIGN));) {
            *next = '#';
        }
        good = apply(sections.items->settings, reader, error);
    }
    sections_free(&sections);
    return good;
}

static bool read_lines(const void *bytes, size_t length, struct reader *reader, struct error *error)
{
    if (length > SETTINGS_SIZE_LIMIT) {
        return error_set(error, "settings can have at most %d KiB", SETTINGS_SIZE_LIMIT >> 10);
    }
    struct plaintext plain;
    if (!plaintext_decode(bytes, length, reader->arena, &plain, error)) {
        return false;
    }
    bool good = true;
    char *rest = plain.text;
    for (int line = 1; good && rest != NULL; line++) {
        good = read_line(strsep(&rest, "\n"), line, reader, error);
    }
    return good;
}

bool settings_read(const void *bytes, size_t length, struct arena *arena, struct settings *settings,
                   struct error *error)
{
    *settings = (struct settings){0};
    return read_lines(bytes, length, &(struct reader){arena, .settings = settings}, error);
}

bool settings_list(const void *bytes, size_t length, struct arena *arena, struct buffer *lines,
                   struct error *error)
{
    return read_lines(bytes, length, &(struct reader){arena, .list = lines}, error);
}
