#include "judge/runner/pack.h"

#include "base/file.h"
#include "base/path.h"
#include "base/sealed.h"
#include "lib/directory.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static const char HEADING[] = "graderd pack 1\n";

void pack_add(struct pack *pack, const char *path, struct bytes bytes, struct arena *arena)
{
    pack->items = arena_extend(arena, pack->items, pack->count, sizeof *pack->items);
    pack->items[pack->count++] =
        (struct packed){path, {bytes.data != NULL ? bytes.data : "", bytes.length}};
}

struct bytes pack_find(struct pack pack, const char *path)
{
    for (size_t i = pack.count; i-- > 0;) {
        if (text_equal(pack.items[i].path, path)) {
            return pack.items[i].bytes;
        }
    }
    return (struct bytes){0};
}

struct pack pack_below(struct pack pack, const char *folder, struct arena *arena)
{
    struct pack below = {0};
    for (size_t i = 0; i < pack.count; i++) {
        const char *path = pack.items[i].path;
        const char *rest = *folder != '\0' ? path_below(folder, path) : path;
        if (rest != NULL && *rest != '\0') {
            pack_add(&below, rest, pack.items[i].bytes, arena);
        }
    }
    return below;
}

static int compare_paths(const void *one, const void *other)
{
    return strcmp(((const struct packed *)one)->path, ((const struct packed *)other)->path);
}

void pack_sort(struct pack pack)
{
    if (pack.count > 0) {
        qsort(pack.items, pack.count, sizeof *pack.items, compare_paths);
    }
}

bool pack_write(struct pack pack, int fd)
{
    struct arena arena = {0};
    struct directory written = {.arena = &arena};
    struct buffer text = {0};
    struct codec codec = {.output = &text};
    bool good = true;
    buffer_append_text(&text, HEADING);
    for (size_t i = 0; good && i < pack.count; i++) {
        struct packed *file = &pack.items[i];
        const char *place =
            arena_format(&arena, "%p %zu", (const void *)file->bytes.data, file->bytes.length);
        const struct listing *same = directory_find_exactly(&written, place);
        size_t earlier = same != NULL ? (size_t)((struct packed *)same->item - pack.items) + 1 : 0;
        codec_text(&codec, &file->path);
        codec_size(&codec, &earlier);
        if (same == NULL) {
            directory_add(&written, place, file);
            codec_size(&codec, &file->bytes.length);
            good = file_write(fd, text.data, text.length) &&
                   file_write(fd, file->bytes.data, file->bytes.length);
            buffer_resize(&text, 0);
            buffer_append(&text, "", 1);
        }
    }
    buffer_append(&text, "", 1);
    good = good && file_write(fd, text.data, text.length);
    buffer_free(&text);
    directory_close(&written);
    arena_free(&arena);
    return good;
}

int pack_seal(struct pack pack)
{
    int fd = sealed_begin();
    return sealed_finish(fd, fd >= 0 && pack_write(pack, fd));
}

bool pack_read(struct bytes bytes, struct arena *arena, struct pack *pack, struct error *error)
{
    size_t start = strlen(HEADING);
    *pack = (struct pack){0};
    if (bytes.length < start || memcmp(bytes.data, HEADING, start) != 0) {
        return error_set(error, "its files are missing, or were packed by a later graderd");
    }
    struct codec codec = {.rest = {bytes.data + start, bytes.length - start}};
    struct packed next = {0};
    for (codec_text(&codec, &next.path); *next.path != '\0'; codec_text(&codec, &next.path)) {
        size_t earlier = 0;
        codec_size(&codec, &earlier);
        codec.has_failed |= earlier > pack->count || !path_is_plain(next.path);
        if (earlier == 0 || codec.has_failed) {
            codec_bytes(&codec, &next.bytes);
        } else {
            next.bytes = pack->items[earlier - 1].bytes;
        }
        pack_add(pack, next.path, next.bytes, arena);
    }
    return codec_is_whole(&codec) || error_set(error, "its files are damaged");
}

bool pack_map(int fd, struct bytes *mapping)
{
    struct stat status;
    *mapping = (struct bytes){"", 0};
    if (fstat(fd, &status) != 0) {
        return false;
    }
    if (status.st_size == 0) {
        return true;
    }
    void *start = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (start != MAP_FAILED) {
        *mapping = (struct bytes){start, (size_t)status.st_size};
    }
    return start != MAP_FAILED;
}

void pack_unmap(struct bytes *mapping)
{
    if (mapping->length > 0) {
        munmap((void *)mapping->data, mapping->length);
    }
    *mapping = (struct bytes){"", 0};
}
