#include "grading/store/entries.h"

#include <stdlib.h>
#include <string.h>

/* The last column is the entry's `former`. */
#define SELECT_ENTRIES                                                                             \
    "SELECT folder, label, iif(name != '' AND EXISTS (SELECT 1 FROM records AS later"              \
    " WHERE (later.folder, later.name) = (own.folder, own.name) AND later.id > own.id"             \
    " AND later.file != own.file), (SELECT count(DISTINCT file) FROM records AS other"             \
    " WHERE (other.folder, other.name) = (own.folder, own.name) AND other.file <= own.file), 0)"   \
    " FROM records AS own WHERE "

#define IS_LATEST                                                                                  \
    " NOT EXISTS (SELECT 1 FROM records AS later INDEXED BY records_by_file"                       \
    " WHERE (later.file, later.folder) = (own.file, own.folder) AND later.id > own.id)"

static struct entries collect(struct ledger *ledger, sqlite3_stmt *rows, struct arena *arena)
{
    struct record_entry *items = ARENA_NEW(arena, struct record_entry, 0);
    size_t count = 0;
    for (; database_next(ledger, rows); count++) {
        items = arena_extend(arena, items, count, sizeof *items);
        struct codec codec = {.rest = column_copy(rows, 1, arena)};
        items[count].folder = column_copy(rows, 0, arena).data;
        items[count].former = (size_t)column_number(rows, 2);
        if (codec.rest.data != NULL) {
            record_code_label(&codec, &items[count].label);
        }
        if (codec.rest.data == NULL || items[count].folder == NULL || !codec_is_whole(&codec)) {
            ledger_note_damage(ledger, "a row is damaged");
        }
    }
    return (struct entries){items, ledger->has_failed ? 0 : count};
}

int entries_compare_arrivals(const void *one, const void *other)
{
    const struct record_label *a = &((const struct record_entry *)one)->label;
    const struct record_label *b = &((const struct record_entry *)other)->label;
    int order = (a->arrival > b->arrival) - (a->arrival < b->arrival);
    order = order != 0 ? order : (a->modified > b->modified) - (a->modified < b->modified);
    order = order != 0 ? order : strcmp(a->dropped_name, b->dropped_name);
    return order != 0 ? order : (a->file > b->file) - (a->file < b->file);
}

struct entries entries_list(struct ledger *ledger, const char *folder, enum reach reach,
                            unsigned kinds, struct arena *arena)
{
    /* As parameters of one query, these would have each exam go through the whole ledger. */
    const char *sql = reach == IN_FOLDER ? SELECT_ENTRIES
                          "folder = ?1 AND 1 << kind & ?2 AND" IS_LATEST
                      : folder[0] != '\0'
                          ? SELECT_ENTRIES AT_OR_BELOW("folder") " AND 1 << kind & ?2 AND" IS_LATEST
                          : SELECT_ENTRIES "?1 = '' AND 1 << kind & ?2 AND" IS_LATEST;
    const struct value values[] = {value_text(folder), value_number(kinds), NO_VALUES};
    struct entries entries = collect(ledger, database_query(ledger, sql, values), arena);
    qsort(entries.items, entries.count, sizeof *entries.items, entries_compare_arrivals);
    return entries;
}

const struct record_entry *entries_newest(struct ledger *ledger, const char *folder,
                                          enum document_kind kind, struct arena *arena)
{
    struct entries entries = collect(ledger,
                                     QUERY(ledger, SELECT_ENTRIES "folder = ?1 AND kind = ?2",
                                           value_text(folder), value_number(kind)),
                                     arena);
    qsort(entries.items, entries.count, sizeof *entries.items, entries_compare_arrivals);
    return entries.count > 0 ? &entries.items[entries.count - 1] : NULL;
}

struct entries entries_of_file(struct ledger *ledger, const char *folder, int64_t file,
                               struct arena *arena)
{
    return collect(ledger,
                   QUERY(ledger,
                         SELECT_ENTRIES "file = ?2 AND " AT_OR_BELOW("+folder") " ORDER BY id DESC",
                         value_text(folder), value_number(file)),
                   arena);
}

struct record_entry entries_get(struct ledger *ledger, const char *folder, int64_t id,
                                struct arena *arena)
{
    struct entries found = collect(ledger,
                                   QUERY(ledger, SELECT_ENTRIES "folder = ?1 AND id = ?2",
                                         value_text(folder), value_number(id)),
                                   arena);
    return found.count > 0 ? found.items[0] : (struct record_entry){0};
}

struct bytes entries_body(struct ledger *ledger, const struct record_entry *entry,
                          struct arena *arena)
{
    sqlite3_stmt *rows =
        QUERY(ledger, "SELECT label, body, checksum FROM records WHERE folder = ?1 AND id = ?2",
              value_text(entry->folder), value_number(entry->label.id));
    if (database_next(ledger, rows) && !column_is_null(rows, 1) &&
        record_checksum(column_bytes(rows, 0), column_bytes(rows, 1)) == column_number(rows, 2)) {
        return column_copy(rows, 1, arena);
    }
    ledger_note_damage(ledger, "a row is damaged");
    return (struct bytes){"", 0};
}

struct contents entries_contents(struct ledger *ledger, const struct record_entry *entry,
                                 struct forms *forms, struct arena *arena)
{
    struct contents contents = {0};
    struct bytes body = entries_body(ledger, entry, arena);
    if (body.length > 0 &&
        !contents_decode(body, forms != NULL ? forms : &(struct forms){0}, arena, &contents)) {
        ledger_note_damage(ledger, "a row is damaged");
    }
    return contents;
}

void entries_put(struct ledger *ledger, const struct record_entry *entry)
{
    struct buffer coded = {0};
    struct record_label label = entry->label;
    struct bytes body = {entry->body.length > 0 ? entry->body.data : "", entry->body.length};
    record_code_label(&(struct codec){.output = &coded}, &label);
    RUN(ledger, "INSERT OR REPLACE INTO records VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
        value_text(entry->folder), value_number(label.id), value_number(label.file),
        value_number(label.kind), value_text(label.name != NULL ? label.name : ""),
        value_number(label.reason == NULL), value_bytes(bytes_in(&coded)),
        value_number(record_checksum(bytes_in(&coded), body)), value_bytes(body));
    buffer_free(&coded);
}

void entries_delete(struct ledger *ledger, const char *folder, int64_t id)
{
    RUN(ledger, "DELETE FROM records WHERE folder = ?1 AND id = ?2", value_text(folder),
        value_number(id));
    ledger->has_remains = true;
}

const struct record_entry *entries_last_named(struct ledger *ledger,
                                              const struct record_entry *entry, struct arena *arena)
{
    struct entries last = collect(
        ledger,
        QUERY(ledger,
              SELECT_ENTRIES "folder = ?1 AND name = ?2 AND id < ?3 ORDER BY id DESC LIMIT 1",
              value_text(entry->folder), value_text(entry->label.name),
              value_number(entry->label.id)),
        arena);
    return last.count > 0 ? last.items : NULL;
}

int64_t entries_find_retried(struct ledger *ledger, const struct record_entry *entry)
{
    const struct record_label *label = &entry->label;
    struct arena arena = {0};
    const struct record_entry *last = entries_last_named(ledger, entry, &arena);
    bool is_retried = last != NULL && last->label.reason != NULL &&
                      last->label.size == label->size && last->label.modified == label->modified;
    int64_t file = is_retried ? last->label.file : label->id;
    arena_free(&arena);
    return file;
}

const char *entries_path(const struct record_entry *entry, struct arena *arena)
{
    const char *home = arena_take_text(arena, record_home(entry->folder, &entry->label));
    return arena_format(arena, "%s/%s", home, entry->label.name);
}

enum config_folder entries_home(const struct record_entry *entry)
{
    return entry->label.reason == NULL ? FOLDER_DONE : FOLDER_FAILED;
}

int entries_compare_ids(const void *one, const void *other)
{
    int64_t a = *(const int64_t *)one;
    int64_t b = *(const int64_t *)other;
    return (a > b) - (a < b);
}
