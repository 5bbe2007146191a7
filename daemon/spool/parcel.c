/*
 * Version 1 is the line "graderd parcel 1" and then NUL-terminated fields: the queue, path, dropped
 * name, kind, the two times of arrival, whether it was answered and read again, and the reason.
 * Each file follows as three more: its suffix, its length and its bytes. An empty suffix ends it.
 */
#include "spool/parcel.h"

#include "base/file.h"
#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define MAGIC "graderd parcel "

enum {
    VERSION = 1
};

static void add_text(struct buffer *fields, const char *text)
{
    buffer_append(fields, text, strlen(text) + 1);
}

static void add_number(struct buffer *fields, int64_t number)
{
    buffer_printf(fields, "%" PRId64 "%c", number, '\0');
}

static bool is_needed(enum document_kind kind, const char *suffix)
{
    return text_equal(suffix, RESULT_ANSWER) == (kind == DOCUMENT_SUBMISSION);
}

bool parcel_write(int fd, const struct parcel_label *label, const struct result *result)
{
    struct buffer fields = {0};
    buffer_printf(&fields, MAGIC "%d\n", VERSION);
    add_text(&fields, label->queue);
    add_text(&fields, label->path);
    add_text(&fields, label->dropped_name);
    add_number(&fields, label->kind);
    add_number(&fields, label->arrival.seen);
    add_number(&fields, label->arrival.modified);
    add_number(&fields, label->answered);
    add_number(&fields, label->is_reread);
    add_text(&fields, label->reason != NULL ? label->reason : "");

    const struct bundle *files = &result->files;
    bool written = true;
    for (const char *suffix = bundle_next(files, ""); written && suffix != NULL;
         suffix = bundle_next(files, suffix)) {
        if (is_needed(label->kind, suffix)) {
            add_text(&fields, suffix);
            add_number(&fields, (int64_t)bundle_length(files, suffix));
            written = file_write(fd, fields.data, fields.length) && bundle_write(files, suffix, fd);
            buffer_resize(&fields, 0);
            add_text(&fields, "");
        }
    }
    add_text(&fields, "");
    written = written && file_write(fd, fields.data, fields.length);
    buffer_free(&fields);
    return written;
}

/* Once it has found damage, it gives only empty fields. */
struct reader {
    const char *next;
    const char *end;
    bool damaged;
};

static const char *take_bytes(struct reader *reader, size_t length)
{
    if (reader->damaged || length >= (size_t)(reader->end - reader->next) ||
        reader->next[length] != '\0') {
        reader->damaged = true;
        return "";
    }
    const char *bytes = reader->next;
    reader->next += length + 1;
    return bytes;
}

static const char *take_text(struct reader *reader)
{
    return take_bytes(reader, strnlen(reader->next, (size_t)(reader->end - reader->next)));
}

static int64_t take_number(struct reader *reader, int64_t least, int64_t most)
{
    const char *text = take_text(reader);
    char *end = NULL;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    if (errno != 0 || end == text || *end != '\0' || number < least || number > most) {
        reader->damaged = true;
        return 0;
    }
    return number;
}

static void take_label(struct reader *reader, struct parcel_label *label)
{
    label->queue = take_text(reader);
    label->path = take_text(reader);
    label->dropped_name = take_text(reader);
    label->kind = (enum document_kind)take_number(reader, DOCUMENT_SHEETS, DOCUMENT_ANSWER_TABLE);
    label->arrival.seen = take_number(reader, INT64_MIN, INT64_MAX);
    label->arrival.modified = take_number(reader, INT64_MIN, INT64_MAX);
    label->answered = take_number(reader, 0, 1) == 1;
    label->is_reread = take_number(reader, 0, 1) == 1;
    const char *reason = take_text(reader);
    label->reason = label->answered ? NULL : reason;
    reader->damaged |= !path_is_plain(label->path);
}

static void take_files(struct reader *reader, struct parcel *parcel)
{
    const char *last = "";
    for (const char *suffix = take_text(reader); *suffix != '\0'; suffix = take_text(reader)) {
        size_t length = (size_t)take_number(reader, 0, reader->end - reader->next);
        parcel->files = memory_extend(parcel->files, parcel->file_count, sizeof *parcel->files);
        parcel->files[parcel->file_count++] =
            (struct parcel_file){suffix, take_bytes(reader, length), length};
        reader->damaged |= strcmp(last, suffix) >= 0;
        last = suffix;
    }
    reader->damaged |= reader->next != reader->end;
}

static bool decode(struct parcel *parcel, struct error *error)
{
    const char *bytes = parcel->mapping;
    const char *newline = memchr(bytes, '\n', parcel->size);
    if (newline == NULL || strncmp(bytes, MAGIC, strlen(MAGIC)) != 0 ||
        strspn(bytes + strlen(MAGIC), "0123456789") == 0) {
        return error_set(error, "it is not a parcel");
    }
    unsigned long long version = strtoull(bytes + strlen(MAGIC), NULL, 10);
    if (version > VERSION) {
        error_set(error, "it has format version %llu, from a newer graderd than this one", version);
        error->code = ENOTSUP;
        return false;
    }
    struct reader reader = {newline + 1, bytes + parcel->size, version != VERSION};
    take_label(&reader, &parcel->label);
    take_files(&reader, parcel);
    return !reader.damaged || error_set(error, "it is damaged");
}

bool parcel_open(int fd, struct parcel *parcel, struct error *error)
{
    *parcel = (struct parcel){0};
    struct stat status;
    if (fstat(fd, &status) != 0) {
        return error_system(error, "can't read it");
    }
    if (status.st_size == 0) {
        return error_set(error, "it is empty");
    }
    void *mapping = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (mapping == MAP_FAILED) {
        return error_system(error, "can't read it");
    }
    parcel->mapping = mapping;
    parcel->size = (size_t)status.st_size;
    bool good = decode(parcel, error);
    if (!good) {
        parcel_close(parcel);
    }
    return good;
}

void parcel_close(struct parcel *parcel)
{
    if (parcel->mapping != NULL) {
        munmap(parcel->mapping, parcel->size);
    }
    free(parcel->files);
    *parcel = (struct parcel){0};
}

static int compare_suffix(const void *suffix, const void *file)
{
    return strcmp(suffix, ((const struct parcel_file *)file)->suffix);
}

const struct parcel_file *parcel_find(const struct parcel *parcel, const char *suffix)
{
    return parcel->file_count == 0 ? NULL
                                   : bsearch(suffix, parcel->files, parcel->file_count,
                                             sizeof *parcel->files, compare_suffix);
}
