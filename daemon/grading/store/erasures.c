#include "grading/store/erasures.h"

#include "grading/store/folders.h"
#include "grading/store/record_files.h"

#include <errno.h>

/* A file's bytes, and the plugin's account of it, have everybody in them. Pictures are apart. */
static bool rewrite(struct ledger *ledger, const struct record_entry *entry,
                    const struct sheets *left, struct arena *arena, struct error *error)
{
    const char *done = ledger->roots[FOLDER_DONE];
    const char *path = record_files_path(entry->folder, entry->label.id, arena);
    struct record old;
    struct record kept = {0};
    if (!record_files_open(done, path, &old, error) && error->code == ENOENT) {
        return true;
    }
    for (const struct sheet *sheet = left->items; sheet < left->items + left->count; sheet++) {
        for (size_t i = 0; i < sheet->picture_count; i++) {
            struct bytes picture = record_find(&old, sheet->pictures[i].suffix);
            if (picture.data != NULL) {
                record_attach(&kept, sheet->pictures[i].suffix, picture);
            }
        }
    }
    /* On a full disk, the erasure matters more than the others' pictures. */
    bool good = record_files_write(done, path, entry, &kept, error) ||
                (error_is_shortage(error) && record_files_write(done, path, entry, NULL, error));
    record_close(&kept);
    record_close(&old);
    return good;
}

static void erase_part(struct ledger *ledger, struct record_entry *entry, int64_t part,
                       struct arena *arena)
{
    struct contents contents = entries_contents(ledger, entry, NULL, arena);
    if (ledger->has_failed || (!contents_erase(&contents, part) && entry->label.has_erasure)) {
        return;
    }
    struct error error;
    entry->label.has_erasure = true;
    entry->body = contents_encode(&contents, arena);
    if (!rewrite(ledger, entry, &contents.sheets, arena, &error)) {
        database_fail(ledger, &error);
    }
    entries_put(ledger, entry);
    folders_touch(ledger, entry->folder, KIND(entry->label.kind));
    ledger->has_remains = true;
}

static void apply(struct ledger *ledger, struct entries erasures)
{
    for (const struct record_entry *each = erasures.items; each < erasures.items + erasures.count;
         each++) {
        struct arena arena = {0};
        struct contents erasure = entries_contents(ledger, each, NULL, &arena);
        for (const struct part_id *id = erasure.erased; id < erasure.erased + erasure.erased_count;
             id++) {
            struct entries readings = entries_of_file(ledger, each->folder, id->file, &arena);
            for (size_t i = 0; i < readings.count; i++) {
                if (id->part == WHOLE_FILE) {
                    record_files_delete(ledger, &readings.items[i]);
                } else {
                    erase_part(ledger, &readings.items[i], id->part, &arena);
                }
            }
        }
        arena_free(&arena);
    }
}

void erasures_apply(struct ledger *ledger, const char *folder)
{
    struct arena arena = {0};
    for (enum reach reach = IN_AND_BELOW; folder != NULL; reach = IN_FOLDER) {
        apply(ledger, entries_list(ledger, folder, reach, KIND(DOCUMENT_ERASURE), &arena));
        folder = folders_above(folder, &arena);
    }
    arena_free(&arena);
}

void erasures_hide(struct ledger *ledger, const char *folder, const struct record_entry *roster,
                   struct contents *contents, struct arena *arena)
{
    for (; folder != NULL; folder = folders_above(folder, arena)) {
        struct entries all = entries_list(ledger, folder, IN_FOLDER, KIND(DOCUMENT_ERASURE), arena);
        for (size_t i = 0; i < all.count; i++) {
            struct contents erasure = entries_contents(ledger, &all.items[i], NULL, arena);
            for (size_t j = 0; j < erasure.erased_count; j++) {
                if (erasure.erased[j].file == roster->label.file) {
                    contents_erase(contents, erasure.erased[j].part);
                }
            }
        }
    }
}
