#include "lib/records/record.h"

#include "lib/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#define MAGIC "graderd record "

enum {
    VERSION = 1
};

/* Names from a record are joined to paths, and files are deleted by them. */
static bool is_name(const char *name, size_t length)
{
    return memchr(name, '/', length) == NULL && !text_equal(name, "..");
}

void record_code_label(struct codec *codec, struct record_label *label)
{
    codec_number(codec, &label->id);
    codec_number(codec, &label->file);
    label->kind = codec_choice(codec, label->kind, DOCUMENT_LAST);
    codec_text(codec, &label->name);
    codec_text(codec, &label->top);
    codec_text(codec, &label->dropped_name);
    codec_number(codec, &label->arrival);
    codec_number(codec, &label->modified);
    codec_number(codec, &label->size);
    codec_number(codec, &label->changed);
    codec_number(codec, &label->filed);
    codec_text_or_null(codec, &label->reason);
    codec_text(codec, &label->test);
    codec_number(codec, &label->basis);
    codec_bytes(codec, &label->results);
    codec_flag(codec, &label->has_erasure);
    if (codec->output == NULL) {
        codec->has_failed |= !is_name(label->name, strlen(label->name)) ||
                             !is_name(label->top, strlen(label->top)) ||
                             !is_name(label->results.data, label->results.length);
    }
}

int64_t record_checksum(struct bytes label, struct bytes body)
{
    return (int64_t)(text_hash(label.data, label.length) ^ text_hash(body.data, body.length) << 1);
}

void record_append_head(struct buffer *out, const struct record_label *label, struct bytes body)
{
    struct buffer fields = {0};
    struct record_label copy = *label;
    record_code_label(&(struct codec){.output = &fields}, &copy);
    struct bytes coded = bytes_in(&fields);
    struct codec codec = {.output = out};
    buffer_printf(out, MAGIC "%d\n", VERSION);
    codec_bytes(&codec, &coded);
    codec_bytes(&codec, &body);
    codec_number(&codec, &(int64_t){record_checksum(coded, body)});
    buffer_free(&fields);
}

void record_append_heading(struct buffer *out, const char *name, size_t length)
{
    struct codec codec = {.output = out};
    codec_text(&codec, &name);
    codec_size(&codec, &length);
}

enum {
    RELEASE_PERIOD = 256 /* attachments; to look at one brings much of it into memory */
};

static bool decode(struct record *record, struct error *error)
{
    const char *start = record->mapping.data;
    const char *newline = memchr(start, '\n', record->mapping.length);
    if (newline == NULL || !text_starts_with(start, MAGIC) ||
        strspn(start + strlen(MAGIC), "0123456789") == 0) {
        return error_set(error, "it is not a record");
    }
    unsigned long long version = strtoull(start + strlen(MAGIC), NULL, 10);
    if (version > VERSION) {
        error_set(error, "it has format version %llu, from a newer graderd than this one", version);
        error->code = ENOTSUP;
        return false;
    }
    size_t heading = (size_t)(newline + 1 - start);
    struct codec codec = {.rest = {newline + 1, record->mapping.length - heading}};
    struct codec label = {0};
    int64_t checksum = 0;
    codec_bytes(&codec, &label.rest);
    codec_bytes(&codec, &record->body);
    codec_number(&codec, &checksum);
    codec.has_failed |= checksum != record_checksum(label.rest, record->body);
    record_code_label(&label, &record->label);
    struct attachment next = {0};
    for (codec_text(&codec, &next.name); next.name[0] != '\0'; codec_text(&codec, &next.name)) {
        codec_bytes(&codec, &next.bytes);
        record_attach(record, arena_copy_text(&record->names, next.name), next.bytes);
        if (record->attachment_count % RELEASE_PERIOD == 0) {
            record_release(record);
        }
    }
    record_sort(record);
    return (codec_is_whole(&codec) && codec_is_whole(&label)) || error_set(error, "it is damaged");
}

bool record_map(int fd, struct record *record, struct error *error)
{
    *record = (struct record){0};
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
    record->mapping = (struct bytes){mapping, (size_t)status.st_size};
    return true;
}

bool record_open(int fd, struct record *record, struct error *error)
{
    bool good = record_map(fd, record, error) && decode(record, error);
    if (!good) {
        record_close(record);
    }
    return good;
}

void record_release(const struct record *record)
{
    madvise((void *)record->mapping.data, record->mapping.length, MADV_DONTNEED);
}

void record_close(struct record *record)
{
    arena_free(&record->names);
    if (record->mapping.data != NULL) {
        munmap((void *)record->mapping.data, record->mapping.length);
    }
    free(record->attachments);
    *record = (struct record){0};
}

void record_attach(struct record *record, const char *name, struct bytes bytes)
{
    record->attachments =
        memory_extend(record->attachments, record->attachment_count, sizeof(struct attachment));
    record->attachments[record->attachment_count++] = (struct attachment){name, bytes};
}

static int compare_attachments(const void *one, const void *other)
{
    return strcmp(((const struct attachment *)one)->name, ((const struct attachment *)other)->name);
}

void record_sort(struct record *record)
{
    if (record->attachment_count > 1) {
        qsort(record->attachments, record->attachment_count, sizeof(struct attachment),
              compare_attachments);
    }
}

struct bytes record_find(const struct record *record, const char *name)
{
    const struct attachment *found =
        record->attachment_count == 0
            ? NULL
            : bsearch(&(struct attachment){.name = name}, record->attachments,
                      record->attachment_count, sizeof *found, compare_attachments);
    return found != NULL ? found->bytes : (struct bytes){0};
}

struct record_name record_name(int64_t id)
{
    struct record_name name;
    snprintf(name.text, sizeof name.text, "%016" PRIx64, (uint64_t)id);
    return name;
}

char *record_home(const char *folder, const struct record_label *label)
{
    return label->top[0] != '\0' ? text_format("%s%s", label->top, strchrnul(folder, '/'))
                                 : text_copy(folder);
}
