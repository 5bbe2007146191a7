#include "grading/import/files.h"

#include "base/result.h"
#include "grading/import/telling.h"
#include "lib/text.h"

#include <inttypes.h>
#include <string.h>

static void find_picture(const struct record *record, struct sheet *rejected, struct arena *arena)
{
    struct picture picture = {PICTURE_OF_SHEET,
                              arena_format(arena, "page-%" PRId64 ".jpg", rejected->id.part)};
    if (record_find(record, picture.suffix).data != NULL) {
        rejected->pictures = (const void *)arena_copy(arena, &picture, sizeof picture);
        rejected->picture_count = 1;
    }
}

static void import_scan(const struct record *record, struct arena *arena, struct contents *contents)
{
    struct bytes json = record_find(record, RESULT_SHEETS);
    const char *rejection = record->label.reason;
    if (rejection == NULL && json.data != NULL && !sheets_read(json, arena, &contents->sheets)) {
        rejection = "the plugin's account of its sheets is damaged";
    }
    if (rejection != NULL) {
        contents->sheets = (struct sheets){ARENA_NEW(arena, struct sheet, 1), 1};
        contents->sheets.items->rejection = rejection;
    }
    for (size_t i = 0; i < contents->sheets.count; i++) {
        if (contents->sheets.items[i].rejection != NULL) {
            find_picture(record, &contents->sheets.items[i], arena);
        }
    }
    contents->page_count = contents->sheets.count;
}

static bool import_scanned_key(const struct record *record, struct arena *arena,
                               struct contents *contents, struct error *error)
{
    const char *name = record->label.dropped_name;
    struct sheets *sheets = &contents->sheets;
    if (sheets->count == 0) {
        import_scan(record, arena, contents);
    }
    for (size_t i = 0; i < sheets->count; i++) {
        sheets->items[i].file = sheets->items[i].source = files_name_for_people(name, arena);
    }
    bool good = sheets->count > 0
                    ? key_from_sheets(sheets->items, sheets->count, document_named(name).version,
                                      arena, &contents->key, error)
                    : error_set(error, "the plugin found no sheet in it");
    contents->key = good ? contents->key : (struct key){0};
    return good;
}

static bool import_typed_key(const char *file, struct bytes bytes, struct arena *arena,
                             struct contents *contents, struct buffer *notes, struct error *error)
{
    struct document_name name = document_hinted(file);
    if (name.is_evaluation) {
        contents->evaluation = ARENA_NEW(arena, struct evaluation, 1);
        return evaluation_read(bytes.data, bytes.length, arena, contents->evaluation, error);
    }
    answer_table_read(bytes.data, bytes.length, arena, &contents->answers, error);
    /* No other kind of key has a list in brackets. */
    bool good = contents->answers.has_brackets || key_read(bytes.data, bytes.length, name.version,
                                                           arena, &contents->key, notes, error);
    contents->key = good ? contents->key : (struct key){0};
    return good;
}

bool files_import_text(const struct record_label *label, struct bytes text, struct arena *arena,
                       struct contents *contents, struct buffer *notes, struct error *error)
{
    switch (label->kind) {
    case DOCUMENT_TYPED_KEY:
        return import_typed_key(label->dropped_name, text, arena, contents, notes, error);
    case DOCUMENT_ARRANGEMENT:
        return key_read(text.data, text.length, "", arena, &contents->key, notes, error) &&
               (telling_is_arrangement(&contents->key, arena) ||
                error_set(error, "each row of an arrangement needs a Test Form Code, and then each "
                                 "question's number once, under Q1, Q2 and so on"));
    case DOCUMENT_ANSWER_TABLE:
        return answer_table_read(text.data, text.length, arena, &contents->answers, error);
    case DOCUMENT_ROSTER:
        return roster_read(text.data, text.length, arena, &contents->roster, error);
    case DOCUMENT_SETTINGS:
        return settings_read(text.data, text.length, arena, &contents->settings, error);
    case DOCUMENT_RUBRIC:
        return rubric_read(text.data, text.length, arena, &contents->rubric, error);
    case DOCUMENT_COURSE:
        return course_read(text.data, text.length, arena, &contents->course, error);
    default:
        return true;
    }
}

bool files_import(const struct record *record, struct arena *arena, struct contents *contents,
                  struct error *error)
{
    struct bytes typed = record_find(record, RECORD_DOCUMENT);
    struct bytes verdict = record_find(record, RESULT_ANSWER);
    switch (record->label.kind) {
    case DOCUMENT_SHEETS:
        import_scan(record, arena, contents);
        return true;
    case DOCUMENT_ANSWER:
        contents->is_accepted =
            verdict.data != NULL && text_starts_with(verdict.data, RECORD_ACCEPTED);
        return true;
    case DOCUMENT_PROGRAM:
    case DOCUMENT_PROBLEMS:
        judgements_import(record_find(record, RECORD_DESCRIPTION), arena, contents);
        return true;
    case DOCUMENT_ARCHIVE:
        contents->refusals = typed.data;
        return true;
    case DOCUMENT_SCANNED_KEY:
        return import_scanned_key(record, arena, contents, error);
    default:
        typed.data = typed.data != NULL ? typed.data : "";
        return files_import_text(&record->label, typed, arena, contents, NULL, error);
    }
}

bool files_import_pinned_key(const char *name, struct bytes bytes, files_finder *find,
                             void *context, struct arena *arena, struct key *key,
                             struct buffer *notes, struct error *error)
{
    if (!document_has_extension(name, "json")) {
        return key_read(bytes.data, bytes.length, document_named(name).version, arena, key, notes,
                        error);
    }
    struct evaluation evaluation;
    if (!evaluation_read(bytes.data, bytes.length, arena, &evaluation, error)) {
        return false;
    }
    if (evaluation.table_name == NULL) {
        return evaluation_key(&evaluation, &evaluation.answers, arena, key, error);
    }
    if (!find(evaluation.table_name, context, &bytes, error)) {
        return error_prefix(error, "%s needs its answers beside it", name);
    }
    return evaluation_key_from_table(&evaluation, bytes.data, bytes.length, arena, key, error) ||
           error_prefix(error, "with %s", evaluation.table_name);
}

const char *files_name_for_people(const char *name, struct arena *arena)
{
    struct buffer printable = {0};
    text_append_printable(&printable, name);
    char *text = arena_copy(arena, printable.data, printable.length);
    buffer_free(&printable);
    bool is_ascii = true;
    for (const char *each = text; *each != '\0'; each++) {
        is_ascii &= (unsigned char)*each < 0x80;
    }
    /* A table's reader makes every kind of space a plain one, and trims its cells. */
    struct plaintext plain;
    struct error unused;
    bool is_decoded = !is_ascii && plaintext_decode(text, strlen(text), arena, &plain, &unused);
    return plaintext_trim(is_decoded ? plain.text : text, " ", " ");
}
