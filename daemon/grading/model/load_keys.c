/* An exam's keys. An evaluation.json makes one anew whenever a file that it names arrives. */
#include "grading/model/loading.h"

#include "base/log.h"
#include "base/path.h"
#include "grading/store/folders.h"
#include "lib/text.h"

#include <strings.h>

static bool is_table_of(const struct evaluation *evaluation, const struct record_label *label)
{
    return (label->kind == DOCUMENT_ANSWER_TABLE || label->kind == DOCUMENT_TYPED_KEY) &&
           evaluation->table_name != NULL &&
           document_is_copy_of(label->dropped_name, evaluation->table_name);
}

/* Here a copy suffix does matter, since "scan (2).jpg" is likely to be a student's. */
static bool is_picture_of(const struct evaluation *evaluation, const struct record_label *label)
{
    return (KIND(label->kind) & SCAN_KINDS) != 0 && evaluation->picture_name != NULL &&
           strcasecmp(label->dropped_name, evaluation->picture_name) == 0;
}

/* The newest table among the first `count` entries, or else the newest picture; or NULL. */
static const struct record_entry *find_source(const struct loading *loading, size_t count,
                                              const struct evaluation *evaluation,
                                              const char *folder)
{
    const struct record_entry *picture = NULL;
    for (size_t i = count; i > 0; i--) {
        const struct record_entry *entry = &loading->entries.items[i - 1];
        if (entry->label.reason != NULL || !text_equal(entry->folder, folder)) {
            continue;
        }
        if (is_table_of(evaluation, &entry->label)) {
            return entry;
        }
        picture = picture == NULL && is_picture_of(evaluation, &entry->label) ? entry : picture;
    }
    return picture;
}

static bool key_from_source(struct loading *loading, const struct evaluation *evaluation,
                            const struct record_entry *source, struct key *key, struct error *error)
{
    struct arena *arena = &loading->arena;
    if (is_table_of(evaluation, &source->label)) {
        struct answer_list answers = loading_contents(loading, source).answers;
        return answers.count > 0 ? evaluation_key(evaluation, &answers, arena, key, error)
                                 : error_set(error, "it isn't rows of a label and an answer");
    }
    struct sheets sheets = load_pages_of(loading, source);
    return evaluation_key_from_sheets(evaluation, sheets.items, sheets.count, arena, key, error);
}

static bool evaluate(struct loading *loading, size_t count, const struct evaluation *evaluation,
                     const char *folder, struct key *key, struct error *error)
{
    *key = (struct key){0};
    if (evaluation->table_name == NULL) {
        return evaluation_key(evaluation, &evaluation->answers, &loading->arena, key, error);
    }
    const struct record_entry *source = find_source(loading, count, evaluation, folder);
    return source == NULL || key_from_source(loading, evaluation, source, key, error) ||
           error_prefix(error, "with %s",
                        loading_name(loading, source->folder, source->label.name));
}

bool load_keys_evaluate(struct loading *loading, const struct evaluation *evaluation,
                        const char *folder, struct key *key, struct error *error)
{
    return evaluate(loading, loading->entries.count, evaluation, folder, key, error);
}

bool load_keys_is_named(const struct loading *loading, const struct record_entry *entry)
{
    const struct evaluation *evaluation = loading->evaluation;
    return evaluation != NULL && text_equal(entry->folder, loading->folder) &&
           (is_table_of(evaluation, &entry->label) || is_picture_of(evaluation, &entry->label));
}

/* Leaves `key` empty if the entry makes none. */
static bool read_key(struct loading *loading, size_t place, struct key *key, struct error *error)
{
    const struct record_entry *entry = &loading->entries.items[place];
    if (load_keys_is_named(loading, entry)) {
        return find_source(loading, place + 1, loading->evaluation, entry->folder) != entry ||
               key_from_source(loading, loading->evaluation, entry, key, error);
    }
    if (entry->label.kind != DOCUMENT_TYPED_KEY && entry->label.kind != DOCUMENT_SCANNED_KEY) {
        return true;
    }
    struct contents contents = loading_contents(loading, entry);
    *key = contents.key;
    struct sheets pages =
        contents.sheets.count > 0 ? load_pages_of(loading, entry) : contents.sheets;
    for (size_t i = 0; i < pages.count; i++) {
        key->unsure = pages.items[i].layout_doubt ? &pages.items[i] : key->unsure;
    }
    loading->evaluation = contents.evaluation != NULL ? contents.evaluation : loading->evaluation;
    return contents.evaluation == NULL ||
           evaluate(loading, place, contents.evaluation, entry->folder, key, error);
}

void load_keys(struct loading *loading)
{
    struct arena *arena = &loading->arena;
    struct key *keys = ARENA_NEW(arena, struct key, loading->entries.count + 2);
    size_t count = 0;
    const struct record_entry *pinned = entries_newest(
        loading->ledger, folders_queue(loading->folder, arena), DOCUMENT_PINNED_KEY, arena);
    if (pinned != NULL) {
        keys[count] = loading_contents(loading, pinned).key;
        keys[count++].file = files_name_for_people(pinned->label.dropped_name, arena);
    }
    for (size_t i = 0; pinned == NULL && i < loading->entries.count; i++) {
        const struct record_entry *entry = &loading->entries.items[i];
        struct key key = {0};
        struct error error;
        if (entry->label.reason == NULL && !read_key(loading, i, &key, &error)) {
            log_warning("grading", "%s is graded without %s: %s", loading->folder,
                        loading_name(loading, entry->folder, entry->label.name), error.message);
        } else if (key.count > 0) {
            key.file = loading_name(loading, entry->folder, entry->label.name);
            keys[count++] = key;
        }
    }
    loading->exam.keys = keys;
    loading->exam.key_count = count;
    const struct record_entry *arrangement = loading_nearest(loading, DOCUMENT_ARRANGEMENT);
    if (arrangement != NULL && path_below(loading->folder, arrangement->folder) != NULL) {
        keys[count] = loading_contents(loading, arrangement).key;
        keys[count].file = loading_name(loading, arrangement->folder, arrangement->label.name);
        loading->exam.arrangement = &keys[count];
    }
}

struct sheets load_keys_sheets_unless_key(struct loading *loading, const struct record_entry *entry)
{
    const struct evaluation *evaluation = loading->evaluation;
    struct sheets sheets = load_pages_of(loading, entry);
    if (evaluation == NULL || evaluation->table_name == NULL ||
        !text_equal(entry->folder, loading->folder)) {
        return sheets;
    }
    if (!is_picture_of(evaluation, &entry->label)) {
        bool is_table = document_is_copy_of(entry->label.dropped_name, evaluation->table_name);
        return is_table && entry->label.reason != NULL ? (struct sheets){0} : sheets;
    }
    const struct record_entry *source =
        find_source(loading, loading->entries.count, evaluation, entry->folder);
    struct key key;
    struct error error;
    if (sheets.count == 0 || (source != NULL && source != entry) ||
        evaluation_key_from_sheets(evaluation, sheets.items, sheets.count, &loading->arena, &key,
                                   &error)) {
        return (struct sheets){0};
    }
    /* It was taken for a sheet and has no .err, so this row is where a person learns of it. */
    *sheets.items = (struct sheet){
        .id = {entry->label.file, 0},
        .file = sheets.items->file,
        .source = sheets.items->file,
        .origin = entry,
        .rejection = arena_format(&loading->arena, "it can't be the key: %s", error.message)};
    return (struct sheets){sheets.items, 1};
}
