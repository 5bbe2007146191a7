/* An exam's keys. An evaluation.json makes one anew whenever a file that it names arrives. */
#include "grading/ledger/parts.h"

#include "grading/import/documents.h"
#include "grading/pinned.h"
#include "lib/text.h"

#include <strings.h>

static bool is_table_of(const struct evaluation *evaluation, const struct filing *entry)
{
    return (entry->kind == DOCUMENT_ANSWER_TABLE || entry->kind == DOCUMENT_TYPED_KEY) &&
           evaluation->table_name != NULL &&
           document_is_copy_of(entry->dropped_name, evaluation->table_name);
}

/* Here a copy suffix does matter, since "scan (2).jpg" is likely to be a student's. */
static bool is_picture_of(const struct evaluation *evaluation, const struct filing *entry)
{
    return (entry->kind == DOCUMENT_SHEETS || entry->kind == DOCUMENT_SCANNED_KEY) &&
           evaluation->picture_name != NULL &&
           strcasecmp(entry->dropped_name, evaluation->picture_name) == 0;
}

/* The newest table among the first `count` entries, or else the newest picture; or NULL. */
static const struct filing *find_source(const struct loading *loading, size_t count,
                                        const struct evaluation *evaluation, const char *folder)
{
    const struct filing *picture = NULL;
    for (size_t i = count; i > 0; i--) {
        const struct filing *entry = &loading->entries[i - 1];
        if (!entry->answered || !text_equal(entry->folder, folder)) {
            continue;
        }
        if (is_table_of(evaluation, entry)) {
            return entry;
        }
        picture = picture == NULL && is_picture_of(evaluation, entry) ? entry : picture;
    }
    return picture;
}

static size_t load_pages(struct loading *loading, const struct filing *entry, struct sheet **sheets)
{
    struct forms forms = {.by_id = {.arena = &loading->arena}};
    *sheets = ARENA_NEW(&loading->arena, struct sheet, entry->pages);
    size_t count = load_sheets(loading, entry, &forms, *sheets);
    directory_close(&forms.by_id);
    return count;
}

static bool key_from_source(struct loading *loading, const struct evaluation *evaluation,
                            const struct filing *source, struct key *key, struct error *error)
{
    struct arena *arena = &loading->arena;
    if (is_table_of(evaluation, source)) {
        struct bytes bytes = load_document(loading, source);
        return evaluation_key_from_table(evaluation, bytes.data, bytes.length, arena, key, error);
    }
    struct sheet *sheets = NULL;
    size_t count = load_pages(loading, source, &sheets);
    return evaluation_key_from_sheets(evaluation, sheets, count, arena, key, error);
}

static bool evaluate(struct loading *loading, size_t count, const struct evaluation *evaluation,
                     const char *folder, struct key *key, struct error *error)
{
    *key = (struct key){0};
    if (evaluation->table_name == NULL) {
        return evaluation_key(evaluation, &evaluation->answers, &loading->arena, key, error);
    }
    const struct filing *source = find_source(loading, count, evaluation, folder);
    return source == NULL || key_from_source(loading, evaluation, source, key, error) ||
           error_prefix(error, "with %s", source->file);
}

bool loading_evaluate(struct loading *loading, const struct evaluation *evaluation,
                      const char *folder, struct key *key, struct error *error)
{
    return evaluate(loading, loading->entry_count, evaluation, folder, key, error);
}

static bool is_named(const struct loading *loading, const struct filing *entry)
{
    const struct evaluation *evaluation = loading->evaluation;
    return evaluation != NULL && text_equal(entry->folder, loading->folder) &&
           (is_table_of(evaluation, entry) || is_picture_of(evaluation, entry));
}

/* Leaves `key` empty if the entry makes none. */
static bool read_key(struct loading *loading, size_t place, struct key *key, struct error *error)
{
    const struct filing *entry = &loading->entries[place];
    struct arena *arena = &loading->arena;
    if (is_named(loading, entry)) {
        return find_source(loading, place + 1, loading->evaluation, entry->folder) != entry ||
               key_from_source(loading, loading->evaluation, entry, key, error);
    }
    if (entry->kind != DOCUMENT_TYPED_KEY && entry->kind != DOCUMENT_SCANNED_KEY) {
        return true;
    }
    struct document_name name = document_named(entry->dropped_name);
    if (entry->kind == DOCUMENT_SCANNED_KEY) {
        struct sheet *sheets = NULL;
        size_t count = load_pages(loading, entry, &sheets);
        return key_from_sheets(sheets, count, name.version, arena, key, error);
    }
    struct bytes bytes = load_document(loading, entry);
    if (!name.is_evaluation) {
        return answer_table_has_lists(bytes.data, bytes.length, arena) ||
               key_read(bytes.data, bytes.length, name.version, arena, key, error);
    }
    struct evaluation *evaluation = ARENA_NEW(arena, struct evaluation, 1);
    if (!evaluation_read(bytes.data, bytes.length, arena, evaluation, error)) {
        return false;
    }
    loading->evaluation = evaluation;
    return evaluate(loading, place, evaluation, entry->folder, key, error);
}

void load_keys(struct loading *loading, const struct pins *pins)
{
    struct arena *arena = &loading->arena;
    struct key *keys = ARENA_NEW(arena, struct key, loading->entry_count + 1);
    size_t count = 0;
    struct error error;
    if (pins->key.data != NULL) {
        if (pinned_key_read(pins->key_name, pins->key.data, pins->key.length, arena, keys,
                            &error)) {
            keys[count++].file = name_for_people(pins->key_name, arena);
        } else {
            load_pass_over(loading, pins->key_name, &error);
        }
    }
    for (size_t i = 0; pins->key.data == NULL && i < loading->entry_count; i++) {
        const struct filing *entry = &loading->entries[i];
        struct key key = {0};
        if (entry->answered && !read_key(loading, i, &key, &error)) {
            load_pass_over(loading, entry->file, &error);
        } else if (key.count > 0) {
            key.file = entry->file;
            keys[count++] = key;
        }
    }
    loading->exam.keys = keys;
    loading->exam.key_count = count;
}

size_t load_sheets_unless_key(struct loading *loading, const struct filing *entry,
                              struct forms *forms, struct sheet *sheets)
{
    const struct evaluation *evaluation = loading->evaluation;
    size_t count = load_sheets(loading, entry, forms, sheets);
    if (evaluation == NULL || evaluation->table_name == NULL ||
        !text_equal(entry->folder, loading->folder)) {
        return count;
    }
    if (!is_picture_of(evaluation, entry)) {
        bool is_table = document_is_copy_of(entry->dropped_name, evaluation->table_name);
        return is_table && !entry->answered ? 0 : count;
    }
    const struct filing *source =
        find_source(loading, loading->entry_count, evaluation, entry->folder);
    struct key key;
    struct error error;
    if (count == 0 || (source != NULL && source != entry) ||
        evaluation_key_from_sheets(evaluation, sheets, count, &loading->arena, &key, &error)) {
        return 0;
    }
    /* It was taken for a sheet and has no .err, so this row is where a person learns of it. */
    *sheets = (struct sheet){
        .id = sheets->id,
        .file = sheets->file,
        .source = sheets->file,
        .rejection = arena_format(&loading->arena, "it can't be the key: %s", error.message)};
    return 1;
}
