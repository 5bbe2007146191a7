#include "outline.h"

static struct buffer outline;

static void outline_question(const struct key_question *question, struct buffer *text)
{
    buffer_printf(text, "%s=%s", question->id, question->dropped ? "-" : "");
    for (size_t i = 0; i < question->answer_count; i++) {
        buffer_printf(text, "%s%s", i > 0 ? "|" : "", question->answers[i].marks);
        if (question->answers[i].points != 1) {
            buffer_printf(text, "*%g", question->answers[i].points);
        }
    }
    if (question->penalty != 0) {
        buffer_printf(text, "~%g", question->penalty);
    }
    if (question->blank_points != 0) {
        buffer_printf(text, "_%g", question->blank_points);
    }
}

void outline_key(const struct key *key, struct buffer *text)
{
    for (size_t i = 0; i < key->count; i++) {
        const struct key_version *version = &key->versions[i];
        if (version->name[0] != '\0') {
            buffer_printf(text, "%s[%s]", i > 0 ? " " : "", version->name);
        }
        for (size_t j = 0; j < version->count; j++) {
            buffer_append_text(text, text->length > 0 ? " " : "");
            outline_question(&version->questions[j], text);
        }
    }
}

static void begin(bool was_read, const struct error *error)
{
    buffer_free(&outline);
    if (!was_read) {
        buffer_printf(&outline, "error: %s", error->message);
    }
}

static const char *end_key(bool was_read, const struct key *key, struct arena *arena,
                           const struct error *error)
{
    begin(was_read, error);
    if (was_read) {
        outline_key(key, &outline);
    }
    arena_free(arena);
    return buffer_text(&outline);
}

const char *outline_of_key(const void *bytes, size_t length, const char *version)
{
    struct arena arena = {0};
    struct key key;
    struct error error;
    struct buffer notes = {0};
    bool was_read = key_read(bytes, length, version, &arena, &key, &notes, &error);
    buffer_free(&notes);
    return end_key(was_read, &key, &arena, &error);
}

const char *outline_of_sheets(const struct sheet *sheets, size_t count, const char *version)
{
    struct arena arena = {0};
    struct key key;
    struct error error;
    return end_key(key_from_sheets(sheets, count, version, &arena, &key, &error), &key, &arena,
                   &error);
}

static void outline_correction(const struct correction *correction, struct buffer *text)
{
    static const char *const KINDS[] = {"", "student", "version", "ignore", "adjust", "score"};
    buffer_printf(text, "%s %s=", correction->source,
                  correction->decision.kind == DECIDE_QUESTION ? correction->decision.question
                                                               : KINDS[correction->decision.kind]);
    if (correction->decision.is_undoing) {
        buffer_append_text(text, "undo");
    } else if (correction->decision.kind == DECIDE_ADJUST ||
               correction->decision.kind == DECIDE_SCORE) {
        buffer_printf(text, "%g", correction->decision.points);
    } else {
        buffer_append_text(text, correction->decision.value);
    }
}

const char *outline_of_corrections(const void *bytes, size_t length)
{
    struct arena arena = {0};
    struct corrections corrections;
    struct error error;
    bool was_read = corrections_read(bytes, length, NULL, &arena, &corrections, &error);
    begin(was_read, &error);
    for (size_t i = 0; was_read && i < corrections.count; i++) {
        buffer_append_text(&outline, i > 0 ? "; " : "");
        outline_correction(&corrections.items[i], &outline);
    }
    arena_free(&arena);
    return buffer_text(&outline);
}

const char *outline_of_settings(const void *bytes, size_t length)
{
    static const char *const HAND_BACK[] = {"none", "marks", "full"};
    struct arena arena = {0};
    struct settings settings;
    struct error error;
    bool was_read = settings_read(bytes, length, &arena, &settings, &error);
    begin(was_read, &error);
    if (was_read) {
        buffer_printf(&outline, "%s, %s", HAND_BACK[settings.hand_back],
                      settings.title != NULL ? settings.title : "no title");
    }
    arena_free(&arena);
    return buffer_text(&outline);
}
