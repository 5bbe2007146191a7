#include "base/bundle.h"

#include "base/file.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Holds a sheet's answer and picture, and is written out before the loop would notice. */
enum {
    MEMORY_LIMIT = 256 * 1024,
    BLOCK_SIZE = 32 * 1024
};

struct bundle bundle_in(const char *scratch_folder)
{
    return (struct bundle){.scratch_folder = scratch_folder, .scratch = -1};
}

void bundle_free(struct bundle *bundle)
{
    free(bundle->pieces);
    buffer_free(&bundle->memory);
    file_close(&bundle->scratch);
    *bundle = bundle_in(bundle->scratch_folder);
}

static void spill(struct bundle *bundle)
{
    if (bundle->scratch_errno == 0) {
        if (bundle->scratch < 0) {
            bundle->scratch = file_open_scratch(bundle->scratch_folder);
        }
        if (bundle->scratch < 0 ||
            !file_write(bundle->scratch, bundle->memory.data, bundle->memory.length)) {
            bundle->scratch_errno = errno;
            file_close(&bundle->scratch);
        }
    }
    buffer_resize(&bundle->memory, 0);
}

static struct bundle_piece *piece_to_grow(struct bundle *bundle, const char *suffix, uint32_t rank)
{
    if (bundle->piece_count > 0) {
        struct bundle_piece *last = &bundle->pieces[bundle->piece_count - 1];
        if (last->rank == rank && last->offset + last->length == bundle->size &&
            text_equal(last->suffix, suffix)) {
            return last;
        }
    }
    bundle->pieces = memory_extend(bundle->pieces, bundle->piece_count, sizeof *bundle->pieces);
    struct bundle_piece *piece = &bundle->pieces[bundle->piece_count++];
    snprintf(piece->suffix, sizeof piece->suffix, "%s", suffix);
    piece->rank = rank;
    piece->offset = bundle->size;
    return piece;
}

void bundle_add(struct bundle *bundle, const char *suffix, uint32_t rank, const void *data,
                size_t length)
{
    piece_to_grow(bundle, suffix, rank)->length += length;
    bundle->size += length;
    buffer_append(&bundle->memory, data, length);
    if (bundle->memory.length >= MEMORY_LIMIT) {
        spill(bundle);
    }
}

bool bundle_add_file(struct bundle *bundle, const char *suffix, int fd)
{
    char block[BLOCK_SIZE];
    ssize_t length = 1;
    for (off_t offset = 0; length > 0; offset += length) {
        length = pread(fd, block, sizeof block, offset);
        if (length < 0) {
            return false;
        }
        bundle_add(bundle, suffix, 0, block, (size_t)length);
    }
    return true;
}

void bundle_replace(struct bundle *bundle, const char *suffix, const void *data, size_t length)
{
    for (size_t i = 0; i < bundle->piece_count; i++) {
        if (text_equal(bundle->pieces[i].suffix, suffix)) {
            bundle->pieces[i].length = 0;
        }
    }
    bundle_add(bundle, suffix, 0, data, length);
}

void bundle_drop(struct bundle *bundle, uint32_t rank)
{
    size_t kept = 0;
    for (size_t i = 0; i < bundle->piece_count; i++) {
        if (bundle->pieces[i].rank != rank) {
            bundle->pieces[kept++] = bundle->pieces[i];
        }
    }
    bundle->piece_count = kept;
}

static int compare_pieces(const void *left, const void *right)
{
    const struct bundle_piece *one = left;
    const struct bundle_piece *other = right;
    int order = strcmp(one->suffix, other->suffix);
    if (order != 0) {
        return order;
    }
    if (one->rank != other->rank) {
        return one->rank < other->rank ? -1 : 1;
    }
    return (one->offset > other->offset) - (one->offset < other->offset);
}

bool bundle_seal(struct bundle *bundle, struct error *error)
{
    if (bundle->memory.length < bundle->size) {
        spill(bundle);
        buffer_free(&bundle->memory);
    }
    if (bundle->piece_count > 1) {
        qsort(bundle->pieces, bundle->piece_count, sizeof *bundle->pieces, compare_pieces);
    }
    errno = bundle->scratch_errno;
    return errno == 0 || error_system(error, "can't write in %s", bundle->scratch_folder);
}

/* The index of the first piece whose suffix sorts after `suffix`. */
static size_t first_after(const struct bundle *bundle, const char *suffix)
{
    size_t low = 0;
    size_t high = bundle->piece_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(bundle->pieces[middle].suffix, suffix) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const char *bundle_next(const struct bundle *bundle, const char *suffix)
{
    size_t index = first_after(bundle, suffix);
    return index < bundle->piece_count ? bundle->pieces[index].suffix : NULL;
}

uint64_t bundle_length(const struct bundle *bundle, const char *suffix)
{
    uint64_t length = 0;
    for (size_t end = first_after(bundle, suffix);
         end > 0 && text_equal(bundle->pieces[end - 1].suffix, suffix); end--) {
        length += bundle->pieces[end - 1].length;
    }
    return length;
}

bool bundle_write(const struct bundle *bundle, const char *suffix, int fd)
{
    size_t end = first_after(bundle, suffix);
    size_t start = end;
    while (start > 0 && text_equal(bundle->pieces[start - 1].suffix, suffix)) {
        start--;
    }
    for (size_t i = start; i < end; i++) {
        const struct bundle_piece *piece = &bundle->pieces[i];
        bool written = bundle->scratch >= 0
                           ? file_copy_range(bundle->scratch, piece->offset, piece->length, fd)
                           : file_write(fd, buffer_text(&bundle->memory) + piece->offset,
                                        (size_t)piece->length);
        if (!written) {
            return false;
        }
    }
    return true;
}
