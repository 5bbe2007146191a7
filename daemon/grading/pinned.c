/* Parses a key or a roster that a config pins. It is on record only once its queue is in use. */
#include "base/file.h"
#include "base/path.h"
#include "grading/import/telling.h"
#include "grading/run.h"

#include <stdlib.h>

struct pinning {
    struct run *run;
    struct record_entry entry;
};

/* Its basis tells when the file has changed, so a change of parser alone changes nothing. */
static bool read_beside(const char *name, void *context, struct bytes *bytes, struct error *error)
{
    struct pinning *pinning = context;
    struct buffer whole = {0};
    char *folder = path_folder(pinning->run->folder);
    char *path = path_join(folder, name);
    bool good = file_load(path, PLAINTEXT_SIZE_LIMIT, &whole, error);
    *bytes =
        (struct bytes){arena_copy(&pinning->run->arena, whole.data, whole.length), whole.length};
    pinning->entry.label.basis ^= record_checksum(*bytes, (struct bytes){"", 0});
    buffer_free(&whole);
    free(path);
    free(folder);
    return good;
}

bool pinned_run(struct run *run, struct error *error)
{
    enum document_kind kind =
        run_find(run, ORDER_PIN_KEY) != NULL ? DOCUMENT_PINNED_KEY : DOCUMENT_PINNED_ROSTER;
    const char *name = path_name(run->folder);
    struct pinning pinning = {run, {.label = {.kind = kind}}};
    struct contents contents = {0};
    struct bytes bytes;
    struct buffer notes = {0};
    bool good =
        read_beside(name, &pinning, &bytes, error) &&
        telling_text(bytes, kind == DOCUMENT_PINNED_KEY ? DOCUMENT_TYPED_KEY : DOCUMENT_ROSTER,
                     &run->arena, &bytes, &notes, error);
    if (good && kind == DOCUMENT_PINNED_KEY) {
        pinning.entry.label.dropped_name = name;
        good = files_import_pinned_key(name, bytes, read_beside, &pinning, &run->arena,
                                       &contents.key, &notes, error);
    } else if (good) {
        good = roster_read(bytes.data, bytes.length, &run->arena, &contents.roster, error);
    }
    buffer_free(&notes);
    if (good) {
        struct buffer news = {0};
        pinning.entry.body = contents_encode(&contents, &run->arena);
        orders_add_entry(&news, NEWS_ENTRY, pinning.entry);
        run_tell_all(run, &news);
    }
    return good;
}
