#include "grading/store/record_files.h"

#include "base/file.h"
#include "base/path.h"
#include "grading/store/folders.h"
#include "grading/store/staged_files.h"

#include <stdlib.h>

const char *record_files_path(const char *folder, int64_t id, struct arena *arena)
{
    return arena_format(arena, "%s/" RECORD_FOLDER "/%s", folder, record_name(id).text);
}

bool record_files_open(const char *root, const char *path, struct record *record,
                       struct error *error)
{
    struct stat status;
    *record = (struct record){0};
    int fd = tree_open_file(root, path, &status, error);
    bool good = fd >= 0 && (record_open(fd, record, error) ||
                            error_prefix(error, "can't use %s/%s", root, path));
    file_close(&fd);
    return good;
}

struct whole_record {
    const struct record_entry *entry;
    const struct record *attached;
};

static bool write_record(int fd, const void *context)
{
    const struct record_entry *entry = ((const struct whole_record *)context)->entry;
    const struct record *attached = ((const struct whole_record *)context)->attached;
    struct buffer text = {0};
    record_append_head(&text, &entry->label, entry->body);
    bool written = true;
    for (size_t i = 0; written && attached != NULL && i < attached->attachment_count; i++) {
        const struct attachment *each = &attached->attachments[i];
        record_append_heading(&text, each->name, each->bytes.length);
        written = file_write(fd, text.data, text.length) &&
                  file_write(fd, each->bytes.data, each->bytes.length);
        buffer_resize(&text, 0);
        buffer_append(&text, "", 1);
    }
    buffer_append(&text, "", 1);
    written = written && file_write(fd, text.data, text.length);
    buffer_free(&text);
    return written;
}

bool record_files_write(const char *root, const char *path, const struct record_entry *entry,
                        const struct record *attached, struct error *error)
{
    /* What a config pins is kept from students, who may be allowed to look in done. */
    bool is_pinned =
        entry->label.kind == DOCUMENT_PINNED_KEY || entry->label.kind == DOCUMENT_PINNED_ROSTER;
    return staged_save(root, path, is_pinned ? 0600 : 0660, write_record,
                       &(struct whole_record){entry, attached}, error);
}

void record_files_add(struct ledger *ledger, struct record_entry *entry,
                      const struct record *attached)
{
    struct record_label *label = &entry->label;
    struct arena arena = {0};
    struct error error;
    label->id = label->id != 0 ? label->id : ledger_next_run(ledger) << RECORD_COUNT_BITS;
    label->file = label->file != 0 ? label->file : label->id;
    label->arrival = label->arrival != 0 ? label->arrival : label->id;
    if (!ledger->has_failed &&
        !record_files_write(ledger->roots[FOLDER_DONE],
                            record_files_path(entry->folder, label->id, &arena), entry, attached,
                            &error)) {
        database_fail(ledger, &error);
    }
    folders_touch(ledger, entry->folder, 0);
    entries_put(ledger, entry);
    folders_touch(ledger, entry->folder, KIND(label->kind));
    arena_free(&arena);
}

void record_files_delete(struct ledger *ledger, const struct record_entry *entry)
{
    struct staged_files files;
    struct error error;
    char *folder = path_join(entry->folder, RECORD_FOLDER);
    if (!(staged_open(&files, ledger->roots[FOLDER_DONE], folder, false, &error) &&
          (ledger->has_failed ||
           staged_remove(&files, record_name(entry->label.id).text, &error)) &&
          staged_commit(&files, &error))) {
        database_fail(ledger, &error);
    }
    staged_close(&files);
    free(folder);
    folders_touch(ledger, entry->folder, 0);
    entries_delete(ledger, entry->folder, entry->label.id);
    folders_touch(ledger, entry->folder, KIND(entry->label.kind));
}
