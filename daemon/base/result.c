#include "base/result.h"

#include "lib/memory.h"
#include "lib/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct result result_in(const char *scratch_folder)
{
    return (struct result){.files = bundle_in(scratch_folder)};
}

static void drop_members(struct result *result)
{
    for (size_t i = 0; i < result->member_count; i++) {
        free(result->members[i].path);
        free(result->members[i].suffix);
    }
    free(result->members);
    result->members = NULL;
    result->member_count = 0;
}

void result_free(struct result *result)
{
    drop_members(result);
    for (size_t i = 0; i < result->note_count; i++) {
        free(result->notes[i].message);
    }
    free(result->notes);
    bundle_free(&result->files);
    *result = result_in(result->files.scratch_folder);
}

void result_note(struct result *result, struct note note, const char *message)
{
    /* However many warnings came first, there is room for the error. */
    size_t limit = note.kind == NOTE_ERROR ? 2 * RESULT_NOTE_LIMIT : RESULT_NOTE_LIMIT;
    if (result->note_count >= limit) {
        result->notes_left_out++;
        return;
    }
    result->notes = memory_extend(result->notes, result->note_count, sizeof note);
    size_t place = result->note_count++;
    for (; place > 0 && result->notes[place - 1].rank > note.rank; place--) {
        result->notes[place] = result->notes[place - 1];
    }
    size_t length = strnlen(message, RESULT_NOTE_LENGTH_LIMIT);
    while (length > 0 && message[length - 1] == '\n') {
        length--;
    }
    note.message = text_copy_part(message, length);
    result->notes[place] = note;
}

void result_add_member(struct result *result, const char *path, const char *suffix,
                       int64_t modified)
{
    result->members = memory_extend(result->members, result->member_count, sizeof(struct member));
    result->members[result->member_count++] =
        (struct member){text_copy(path), text_copy(suffix), modified};
}

void result_drop(struct result *result, uint32_t rank)
{
    drop_members(result);
    size_t kept = 0;
    for (size_t i = 0; i < result->note_count; i++) {
        if (result->notes[i].rank == rank) {
            free(result->notes[i].message);
        } else {
            result->notes[kept++] = result->notes[i];
        }
    }
    result->note_count = kept;
    bundle_drop(&result->files, rank);
}

void result_refuse(struct result *result, const char *reason, const char *advice)
{
    if (reason != NULL) {
        result_note(result, (struct note){.kind = NOTE_ERROR}, reason);
    }
    result->answered = false;
    result->advice = advice;
    drop_members(result);
    bundle_free(&result->files);
}

const struct note *result_find(const struct result *result, enum note_kind kind)
{
    for (size_t i = 0; i < result->note_count; i++) {
        if (result->notes[i].kind == kind) {
            return &result->notes[i];
        }
    }
    return NULL;
}

const struct note *result_cause(const struct result *result)
{
    const struct note *cause = result_find(result, NOTE_ERROR);
    return cause != NULL ? cause : result_find(result, NOTE_REJECTED_PAGE);
}

void result_explain(const struct result *result, struct error *error)
{
    const struct note *cause = result_find(result, NOTE_ERROR);
    error_set(error, "%s", cause != NULL ? cause->message : "the plugin gave no reason");
    if (cause != NULL && cause->line > 0) {
        error_prefix(error, "line %" PRIu64, cause->line);
    }
}

void result_describe_note(const struct note *note, const char *name, struct buffer *text)
{
    text_append_printable(text, name);
    if (note->kind == NOTE_REJECTED_PAGE) {
        buffer_printf(text, ": page %" PRIu64 " was not read", note->line);
    } else if (note->line > 0 && note->column > 0) {
        buffer_printf(text, ":%" PRIu64 ":%" PRIu64, note->line, note->column);
    } else if (note->line > 0) {
        buffer_printf(text, ":%" PRIu64, note->line);
    }
    buffer_append_text(text, note->kind == NOTE_WARNING ? ": warning: " : ": ");
    text_append_printable(text, note->message);
}

static void describe_notes(const struct result *result, bool errors, const char *name,
                           struct buffer *text)
{
    for (size_t i = 0; i < result->note_count; i++) {
        if ((result->notes[i].kind == NOTE_ERROR) == errors) {
            result_describe_note(&result->notes[i], name, text);
            buffer_append_text(text, "\n");
        }
    }
}

void result_describe(const struct result *result, const char *name, struct buffer *text)
{
    describe_notes(result, true, name, text);
    describe_notes(result, false, name, text);
    if (result->notes_left_out > 0) {
        text_append_printable(text, name);
        buffer_printf(text, ": and %zu more\n", result->notes_left_out);
    }
    if (result->advice != NULL) {
        buffer_printf(text, "%s\n", result->advice);
    }
}
