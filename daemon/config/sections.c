/*
 * inih splits keys from values. It is fed one line at a time, because on its own it cuts long
 * lines and headings without a word, takes an indented key for the rest of the line above, and
 * mentions neither line numbers nor empty sections.
 */
#include "config/sections.h"

#include "lib/text.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>

#define BLANKS " \t"

enum {
    LINE_LIMIT = 4096,
    KEY_LIMIT = 200 /* per section */
};

struct reader {
    struct sections *sections;
    const char *current; /* the line that inih is working on */
    const char *rest;
    int line;
    int failed_line;
    struct error *error;
};

static char *copy_trimmed(struct arena *arena, const char *text, size_t length)
{
    while (length > 0 && isspace((unsigned char)*text)) {
        text++;
        length--;
    }
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    return arena_copy(arena, text, length);
}

static bool is_comment_or_nothing(const char *text)
{
    return strchr(";#\n", text[strspn(text, BLANKS)]) != NULL;
}

static char *copy_value(struct arena *arena, const char *text, size_t length)
{
    const char *end = text + length;
    const char *value = text + strspn(text, BLANKS);
    if (*value == '"' || *value == '\'') {
        const char *close = memchr(value + 1, *value, (size_t)(end - value) - 1);
        if (close != NULL && (close + 1 == end || is_comment_or_nothing(close + 1))) {
            return arena_copy(arena, value + 1, (size_t)(close - value) - 1);
        }
    }
    for (size_t i = 1; i < length; i++) {
        if ((text[i] == ';' || text[i] == '#') && isspace((unsigned char)text[i - 1])) {
            return copy_trimmed(arena, text, i);
        }
    }
    return copy_trimmed(arena, text, length);
}

static bool add_section(struct reader *reader, const char *heading)
{
    size_t length = strcspn(heading, "]\n");
    if (heading[length] != ']') {
        return error_set(reader->error, "this heading lacks its \"]\"");
    }
    if (!is_comment_or_nothing(heading + length + 1)) {
        return error_set(reader->error, "a heading needs a line of its own");
    }
    const char *kind = heading + strspn(heading, BLANKS);
    const char *name = kind + strcspn(kind, BLANKS "]");
    const char *end = heading + length;

    struct sections *sections = reader->sections;
    struct arena *arena = &sections->arena;
    sections->items =
        arena_extend(arena, sections->items, sections->count, sizeof *sections->items);
    struct section *section = &sections->items[sections->count++];
    section->kind = text_lower(arena_copy(arena, kind, (size_t)(name - kind)));
    name += strspn(name, BLANKS);
    section->name = copy_value(arena, name, (size_t)(end - name));
    section->line = reader->line;
    return true;
}

static bool add_setting(struct reader *reader, const char *key, const char *value)
{
    if (reader->sections->count == 0) {
        return error_set(reader->error, "\"%s\" must come after a heading such as [daemon]", key);
    }
    struct section *section = &reader->sections->items[reader->sections->count - 1];
    for (size_t i = 0; i < section->count; i++) {
        if (strcasecmp(section->settings[i].key, key) == 0) {
            return error_set(reader->error, "\"%s\" is already set on line %d", key,
                             section->settings[i].line);
        }
    }
    if (section->count == KEY_LIMIT) {
        return error_set(reader->error, "a section can have at most %d keys", KEY_LIMIT);
    }
    struct arena *arena = &reader->sections->arena;
    section->settings =
        arena_extend(arena, section->settings, section->count, sizeof(struct setting));
    section->settings[section->count++] = (struct setting){
        .key = text_lower(arena_copy_text(arena, key)),
        .value = copy_value(arena, value, strcspn(value, "\n")),
        .line = reader->line,
    };
    return true;
}

static int on_setting(void *context, const char *section, const char *key, const char *value)
{
    (void)section;
    (void)value; /* it ends at " ;" even between quotes, so it is taken from the line instead */
    struct reader *reader = context;
    const char *rest = reader->current + strcspn(reader->current, "=:") + 1;
    if (!add_setting(reader, key, rest)) {
        reader->failed_line = reader->line;
    }
    return 1;
}

static char *next_line(char *line, int room, void *context)
{
    struct reader *reader = context;
    if (reader->failed_line != 0 || *reader->rest == '\0') {
        return NULL;
    }
    const char *start = reader->rest + strspn(reader->rest, BLANKS "\v\f");
    size_t length = strcspn(start, "\n");
    reader->rest = start + length + (start[length] == '\n');
    reader->current = start;
    reader->line++;

    bool good = true;
    line[0] = '\0';
    if (*start == '[') {
        good = add_section(reader, start + 1);
    } else if (is_comment_or_nothing(start)) {
        return line;
    } else if (length >= (size_t)room) {
        good = error_set(reader->error, "a line can have at most %d bytes", room - 1);
    } else {
        memcpy(line, start, length);
        line[length] = '\0';
    }
    reader->failed_line = good ? 0 : reader->line;
    return line;
}

bool sections_read(struct sections *sections, const char *text, const char *file,
                   struct error *error)
{
#ifdef HAVE_INI_MAX_LINE
    ini_max_line = LINE_LIMIT + 1; /* Debian's inih can be told; others stop at 199 bytes */
#endif
    *sections = (struct sections){0};
    struct reader reader = {.sections = sections, .rest = text, .error = error};
    int malformed = ini_parse_stream(next_line, &reader, on_setting, &reader);
    if (malformed != 0) {
        return error_set(error, "%s:%d: expected \"key = value\", a [heading] or a ; comment", file,
                         malformed);
    }
    return reader.failed_line == 0 || error_prefix(error, "%s:%d", file, reader.failed_line);
}

void sections_free(struct sections *sections)
{
    arena_free(&sections->arena);
}
