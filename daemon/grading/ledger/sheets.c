/* Loads sheets and their pictures. */
#include "grading/ledger/packing.h"
#include "grading/ledger/parts.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <string.h>

const char *name_for_people(const char *name, struct arena *arena)
{
    struct buffer printable = {0};
    text_append_printable(&printable, name);
    const char *text = buffer_text(&printable);
    bool is_ascii = true;
    for (const char *each = text; *each != '\0'; each++) {
        is_ascii &= (unsigned char)*each < 0x80;
    }
    /* A table's reader makes every kind of space a plain one, and trims its cells. */
    struct plaintext plain;
    struct error unused;
    bool is_decoded = !is_ascii && plaintext_decode(text, printable.length, &plain, &unused);
    text = is_decoded ? plain.text : text;
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    const char *shown = arena_copy(arena, text, length);
    if (is_decoded) {
        plaintext_free(&plain);
    }
    buffer_free(&printable);
    return shown;
}

static const struct form *load_form(struct loading *loading, struct forms *forms, int64_t id)
{
    if (forms->last != NULL && forms->last_id == id) {
        return forms->last;
    }
    char name[32];
    snprintf(name, sizeof name, "%" PRId64, id);
    const struct listing *known = directory_find(&forms->by_id, name);
    forms->last_id = id;
    if (known != NULL) {
        forms->last = known->item;
        return forms->last;
    }
    sqlite3_stmt *rows =
        QUERY(loading->ledger, "SELECT questions FROM forms WHERE id = ?1", value_number(id));
    bool is_found = database_next(loading->ledger, rows);
    forms->last =
        unpack_form(is_found ? column_bytes(rows, 0) : (struct bytes){0}, &loading->arena);
    directory_add(&forms->by_id, arena_copy(&loading->arena, name, strlen(name)),
                  (void *)forms->last);
    return forms->last;
}

size_t load_sheets(struct loading *loading, const struct filing *entry, struct forms *forms,
                   struct sheet *sheets)
{
    struct arena *arena = &loading->arena;
    sqlite3_stmt *rows = QUERY(loading->ledger,
                               "SELECT id, page, rejection, form, student, version, title, flags,"
                               " marks FROM sheets WHERE entry = ?1 ORDER BY page, id",
                               value_number(entry->id));
    size_t count = 0;
    for (; count < entry->pages && database_next(loading->ledger, rows); count++) {
        struct packed_sheet packed = {
            .page = column_number(rows, 1),
            .rejection = column_is_null(rows, 2) ? NULL : column_text(rows, 2),
            .student = column_text(rows, 4),
            .version = column_text(rows, 5),
            .title = column_text(rows, 6),
            .flags = (unsigned)column_number(rows, 7),
            .marks = column_bytes(rows, 8),
        };
        const struct form *form =
            packed.rejection == NULL ? load_form(loading, forms, column_number(rows, 3)) : NULL;
        struct sheet *sheet = &sheets[count];
        unpack_sheet(&packed, form, sheet, arena);
        sheet->id = column_number(rows, 0);
        sheet->file = entry->file;
        sheet->source = entry->pages > 1 ? arena_format(arena, "%s#%zu", entry->file, sheet->page)
                                         : entry->file;
    }
    return count;
}

bool load_picture(void *context, const struct sheet *sheet, const char *subject,
                  struct buffer *picture)
{
    struct ledger *ledger = context;
    sqlite3_stmt *rows =
        QUERY(ledger, "SELECT data FROM pictures WHERE sheet = ?1 AND subject = ?2",
              value_number(sheet->id), value_text(subject));
    if (!database_next(ledger, rows)) {
        return false;
    }
    struct bytes data = column_bytes(rows, 0);
    buffer_append(picture, data.data, data.length);
    return true;
}

static int compare_addresses(const void *one, const void *other)
{
    return ((uintptr_t)one > (uintptr_t)other) - ((uintptr_t)one < (uintptr_t)other);
}

static void leave_to_arena(void *form)
{
    (void)form;
}

void sheets_share_asking(struct sheet *sheets, size_t count)
{
    void *asking = NULL;
    for (size_t i = 0; i < count; i++) {
        if (sheets[i].asks_for_student) {
            memory_check(tsearch(sheets[i].form, &asking, compare_addresses));
        }
    }
    for (size_t i = 0; i < count; i++) {
        sheets[i].asks_for_student = tfind(sheets[i].form, &asking, compare_addresses) != NULL;
    }
    tdestroy(asking, leave_to_arena);
}
