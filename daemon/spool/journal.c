/*
 * Version 2 is the line "graderd spool 2 LENGTH HASH", then LENGTH bytes of NUL-terminated
 * fields: the batch's id, and for each job its path, final path, "done" or "failed", size, mtime
 * and suffixes, "@PATH" if it has a record, "*" if it was solved again, ">PATH" for each member of
 * an archive, and an empty field. Whatever follows is left from a longer batch. Version 1 has
 * "+NAME" for a record in state/parcels.
 *
 * The file is overwritten in place. That needs no space on a full disk, and no change to a folder.
 */
#include "spool/journal.h"

#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define JOURNAL_NAME "journal"
#define MAGIC "graderd spool "
#define RECORD_MARK "@"
#define PARCEL_MARK "+"
#define REREAD_MARK "*"
#define MEMBER_MARK ">"

enum {
    VERSION = 2,
    HEADING_LIMIT = 80,
    PARCEL_NAME_LIMIT = 64,
    SIZE_LIMIT = 1024 * 1024 * 1024
};

static void add_field(struct buffer *bytes, const char *text)
{
    buffer_append(bytes, text, strlen(text) + 1);
}

void journal_encode(const struct batch *batch, struct buffer *bytes)
{
    struct buffer body = {0};
    buffer_printf(&body, "%" PRIu64 "%c", batch->id, '\0');
    for (size_t i = 0; i < batch->count; i++) {
        const struct item *item = &batch->items[i];
        add_field(&body, item->path);
        add_field(&body, item->final_path);
        add_field(&body, item->answered ? "done" : "failed");
        buffer_printf(&body, "%" PRIu64 "%c%" PRId64 "%c", item->size, '\0', item->modified, '\0');
        for (size_t j = 0; j < item->suffix_count; j++) {
            add_field(&body, item->suffixes[j]);
        }
        if (item->record != NULL) {
            buffer_append_text(&body, RECORD_MARK);
            add_field(&body, item->record);
        }
        if (item->is_reread) {
            add_field(&body, REREAD_MARK);
        }
        for (size_t j = 0; j < item->member_count; j++) {
            buffer_append_text(&body, MEMBER_MARK);
            add_field(&body, item->members[j]);
        }
        add_field(&body, "");
    }
    buffer_printf(bytes, MAGIC "%d %zu %016" PRIx64 "\n", VERSION, body.length,
                  text_hash(body.data, body.length));
    buffer_append(bytes, body.data, body.length);
    buffer_free(&body);
}

struct fields {
    const char *next;
    const char *end; /* just past a NUL */
};

static const char *take(struct fields *fields)
{
    if (fields->next == fields->end) {
        return "";
    }
    const char *field = fields->next;
    fields->next += strlen(field) + 1;
    return field;
}

static bool decode_item(struct fields *fields, struct item *item)
{
    item->path = arena_copy_text(item->arena, take(fields));
    item->final_path = arena_copy_text(item->arena, take(fields));
    item->answered = text_equal(take(fields), "done");
    item->size = strtoull(take(fields), NULL, 10);
    item->modified = strtoll(take(fields), NULL, 10);
    for (const char *field = take(fields); *field != '\0'; field = take(fields)) {
        if (text_equal(field, REREAD_MARK)) {
            item->is_reread = true;
        } else if (*field == *PARCEL_MARK && text_is_word(field + 1, "-", PARCEL_NAME_LIMIT)) {
            item->record = arena_format(item->arena, "parcels/%s", field + 1);
            item->record_tree = FOLDER_STATE;
        } else if (*field == *RECORD_MARK && path_is_plain(field + 1)) {
            item->record = arena_copy_text(item->arena, field + 1);
            item->record_tree = FOLDER_DONE;
        } else if (*field == *MEMBER_MARK && path_is_plain(field + 1)) {
            batch_add_member(item, field + 1);
        } else if (text_is_word(field, ".-_", BUNDLE_SUFFIX_LIMIT)) {
            batch_add_suffix(item, field);
        } else {
            return false;
        }
    }
    return path_is_plain(item->path) && path_is_plain(item->final_path);
}

bool journal_decode(const char *bytes, size_t length, struct batch *batch, struct error *error)
{
    const char *newline = memchr(bytes, '\n', length < HEADING_LIMIT ? length : HEADING_LIMIT);
    if (newline == NULL || !text_starts_with(bytes, MAGIC)) {
        return true;
    }
    char *heading = text_copy_part(bytes, (size_t)(newline - bytes));
    char *next = heading + strlen(MAGIC);
    unsigned long long version = strtoull(next, &next, 10);
    unsigned long long body_length = strtoull(next, &next, 10);
    unsigned long long hash = strtoull(next, &next, 16);
    free(heading);
    if (version > VERSION) {
        return error_set(error, "it has format version %llu, from a newer graderd than this one",
                         version);
    }
    const char *body = newline + 1;
    if (body_length == 0 || body_length > length - (size_t)(body - bytes) ||
        body[body_length - 1] != '\0' || text_hash(body, body_length) != hash) {
        return true;
    }
    struct fields fields = {body, body + body_length};
    batch->id = strtoull(take(&fields), NULL, 10);
    while (fields.next < fields.end) {
        if (!decode_item(&fields, batch_add(batch))) {
            batch_free(batch);
            break;
        }
    }
    return true;
}

static int open_for_writing(struct site *site, int state)
{
    int fd = openat(state, JOURNAL_NAME, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0 && errno == ENOENT) {
        fd = openat(state, JOURNAL_NAME, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        int cause = errno;
        sync_add(&site->changes, state);
        errno = cause;
    }
    return fd;
}

bool journal_write(struct site *site, const struct batch *batch, struct error *error)
{
    int state = site_enter(site, FOLDER_STATE, JOURNAL_NAME, true, error);
    if (state < 0) {
        return false;
    }
    struct buffer bytes = {0};
    journal_encode(batch, &bytes);
    int fd = open_for_writing(site, state);
    bool written = fd >= 0 && file_write(fd, bytes.data, bytes.length) &&
                   (batch->count > 0 || ftruncate(fd, (off_t)bytes.length) == 0) &&
                   fdatasync(fd) == 0;
    file_close(&fd);
    if (!written) {
        error_system(error, "can't write %s/" JOURNAL_NAME, site->trees[FOLDER_STATE].root);
    }
    buffer_free(&bytes);
    struct error unsynced;
    return sync_flush(&site->changes, written ? error : &unsynced) && written;
}

void journal_blank(struct site *site)
{
    struct error ignored;
    struct stat status;
    int state = site_enter(site, FOLDER_STATE, JOURNAL_NAME, false, &ignored);
    int fd = state >= 0 ? openat(state, JOURNAL_NAME, O_WRONLY | O_NOFOLLOW | O_CLOEXEC) : -1;
    if (fd >= 0 && fstat(fd, &status) == 0) {
        char *blank = memory_new((size_t)status.st_size + 1, 1);
        file_write(fd, blank, (size_t)status.st_size);
        free(blank);
    }
    file_close(&fd);
}

bool journal_read(struct site *site, struct batch *batch, struct error *error)
{
    char *path = path_join(site->trees[FOLDER_STATE].root, JOURNAL_NAME);
    struct buffer bytes = {0};
    bool known = file_load(path, SIZE_LIMIT, &bytes, error)
                     ? journal_decode(buffer_text(&bytes), bytes.length, batch, error) ||
                           error_prefix(error, "can't use %s", path)
                     : error->code == ENOENT;
    buffer_free(&bytes);
    free(path);
    return known;
}
