#include "workers/child/unpack.h"

#include "base/litter.h"
#include "base/path.h"
#include "base/units.h"
#include "lib/arena.h"
#include "lib/encoding.h"
#include "lib/text.h"
#include "lib/zip.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    NESTING_LIMIT = 3, /* archives within each other, the outermost too */
    LEVEL_LIMIT = 16,  /* of a member's path */
    PATH_LIMIT = 1000, /* bytes */
    /* Scans hardly shrink at all, and even a blank bitmap is small once it is unpacked. */
    GROWTH_LIMIT = 200,
    HARMLESS_SIZE = 128 << 20,
    INNER_SIZE_LIMIT = 256 << 20 /* of a ZIP file within another, which is held in memory */
};

static const uint64_t SIZE_LIMIT = 2000ULL << 20;

/* The limits count everything together, however deep it lies. */
struct unpacking {
    struct outlet *outlet;
    struct arena arena;
    uint64_t size_limit;
    uint64_t size;
    size_t entry_count;
    size_t member_count;
    size_t refused_count;
    size_t litter_count;
    struct error error;
};

/* What the table of an archive tells. */
struct listing {
    bool is_document;
    uint64_t size;
    size_t entry_count;
    const char *encoding;
};

static bool check_limits(struct unpacking *unpacking, uint64_t size, size_t entry_count)
{
    if (size > unpacking->size_limit) {
        return error_set(&unpacking->error,
                         "it unpacks to more than %s, the limit for an archive of its size",
                         units_size(unpacking->size_limit).text);
    }
    return entry_count <= ZIP_ENTRY_LIMIT ||
           error_set(&unpacking->error, "it has more than the limit of %d files", ZIP_ENTRY_LIMIT);
}

/* Windows writes names in its DOS code page. Only whole words of another script can be told. */
static const char *guess_encoding(struct buffer *foreign_names, struct arena *arena)
{
    size_t run = 0;
    for (size_t i = 0; i < foreign_names->length && run < 4; i++) {
        run = (unsigned char)foreign_names->data[i] > '~' ? run + 1 : 0;
    }
    struct buffer text = {0};
    struct decoded decoded;
    struct error unused;
    bool is_told = run == 4 && encoding_decode(foreign_names->data, foreign_names->length,
                                               ENCODING_GUESS, &text, &decoded, &unused);
    buffer_free(&text);
    return foreign_names->length == 0 ? "UTF-8"
           : is_told                  ? arena_copy_text(arena, decoded.encoding)
                                      : "CP850";
}

static bool is_utf8(const char *text)
{
    uint32_t code = 0;
    for (size_t length = 1; *text != '\0' && length > 0; text += length) {
        length = text_character(text, &code);
    }
    return *text == '\0';
}

static bool list(struct graderd_bytes file, struct arena *arena, struct listing *listing,
                 struct error *error)
{
    struct buffer foreign_names = {0};
    struct zip_entry entry;
    struct zip *zip = zip_open(file.data, file.length, NULL, error);
    bool good = zip != NULL;
    *listing = (struct listing){0};
    while (good && (good = zip_next(zip, &entry, error)) && entry.name != NULL) {
        listing->is_document |= zip_marks_document(entry.name);
        listing->size += MIN(entry.size, SIZE_LIMIT + 1);
        listing->entry_count++;
        if (!is_utf8(entry.name)) {
            buffer_printf(&foreign_names, "%s\n", entry.name);
        }
    }
    listing->encoding = guess_encoding(&foreign_names, arena);
    buffer_free(&foreign_names);
    zip_close(zip);
    return good;
}

static void refuse(struct unpacking *unpacking, const char *path, const char *reason)
{
    unpacking->refused_count++;
    outlet_note(unpacking->outlet, NOTE_WARNING, 0, 0,
                arena_format(&unpacking->arena, "%.*s was not unpacked: %s",
                             (int)strnlen(path, NAME_MAX), path, reason));
}

/* The path below the outermost archive's folder; or NULL if it is litter, or is refused. */
static char *place(struct unpacking *unpacking, const char *folder, const char *name)
{
    bool leaves = *name == '/' || *name == '\\' || (*name != '\0' && name[1] == ':');
    bool is_litter = false;
    size_t levels = 0;
    struct buffer path = {0};
    buffer_append_text(&path, folder);
    for (char *rest = arena_copy_text(&unpacking->arena, name); rest != NULL;) {
        const char *part = strsep(&rest, "/\\");
        if (*part != '\0' && !text_equal(part, ".")) {
            leaves |= text_equal(part, "..");
            is_litter |= litter_matches(part);
            buffer_printf(&path, "%s%s", path.length > 0 ? "/" : "", part);
            levels++;
        }
    }
    bool is_too_long = levels == 0 || levels > LEVEL_LIMIT || path.length > PATH_LIMIT;
    char *placed = arena_take_text(&unpacking->arena, buffer_take(&path));
    if (leaves) {
        refuse(unpacking, name, "its path leads out of the folder");
    } else if (is_too_long) {
        refuse(unpacking, name, "its path is empty, too long or too deep");
    } else {
        unpacking->litter_count += is_litter;
    }
    return leaves || is_too_long || is_litter ? NULL : placed;
}

static bool unpack_listed(struct unpacking *unpacking, struct graderd_bytes file,
                          const struct listing *listing, const char *folder, int depth);

/* A member is sent as it is read, but one that may be an archive is gathered in `inner`. */
static bool read_member(struct unpacking *unpacking, struct zip *zip, const char *suffix,
                        struct buffer *inner, struct error *flaw)
{
    for (size_t length = 1, total = 0; length > 0; total += length) {
        const void *bytes = NULL;
        if (!zip_read(zip, &bytes, &length, flaw)) {
            return false;
        }
        unpacking->size += length;
        if (unpacking->size > unpacking->size_limit || inner->length > INNER_SIZE_LIMIT) {
            return error_set(flaw, "it is over %s; drop it by itself",
                             units_size(INNER_SIZE_LIMIT).text);
        }
        if (total == 0 ? zip_has_signature(bytes, length) : inner->length > 0) {
            buffer_append(inner, bytes, length);
        } else {
            outlet_attach(unpacking->outlet, suffix, bytes, length);
        }
    }
    return true;
}

/* It fails only on a limit of the whole archive. */
static bool unpack_file(struct unpacking *unpacking, struct zip *zip, const struct zip_entry *entry,
                        const char *path, int depth)
{
    const char *suffix = arena_format(&unpacking->arena, "%zu", unpacking->entry_count);
    struct buffer inner = {0};
    struct listing listing = {0};
    struct error flaw;
    bool is_read = read_member(unpacking, zip, suffix, &inner, &flaw);
    struct graderd_bytes file = {(const unsigned char *)inner.data, inner.length};
    bool good = check_limits(unpacking, unpacking->size, 0);
    if (!is_read || (inner.length > 0 && !list(file, &unpacking->arena, &listing, &flaw))) {
        refuse(unpacking, path, flaw.message);
    } else if (inner.length > 0 && !listing.is_document) {
        good = unpack_listed(unpacking, file, &listing,
                             arena_take_text(&unpacking->arena, path_folder(path)), depth + 1);
    } else {
        outlet_attach(unpacking->outlet, suffix, inner.data, inner.length);
        outlet_send(unpacking->outlet,
                    (struct message_header){.type = MESSAGE_MEMBER, .code = entry->modified}, path,
                    (struct payload){suffix, strlen(suffix) + 1});
        unpacking->member_count++;
    }
    buffer_free(&inner);
    return good;
}

static bool unpack_listed(struct unpacking *unpacking, struct graderd_bytes file,
                          const struct listing *listing, const char *folder, int depth)
{
    struct error *error = &unpacking->error;
    if (depth > NESTING_LIMIT) {
        return error_set(error, "it has archives within archives, past the limit of %d deep",
                         NESTING_LIMIT);
    }
    if (!check_limits(unpacking, unpacking->size + listing->size,
                      unpacking->entry_count + listing->entry_count)) {
        return false;
    }
    struct zip_entry entry;
    struct zip *zip = zip_open(file.data, file.length, listing->encoding, error);
    bool good = zip != NULL;
    while (good && (good = zip_next(zip, &entry, error)) && entry.name != NULL) {
        const char *path = entry.is_folder ? NULL : place(unpacking, folder, entry.name);
        good = check_limits(unpacking, 0, ++unpacking->entry_count);
        if (path != NULL && (!entry.is_file || entry.is_locked)) {
            refuse(unpacking, path,
                   entry.is_locked ? "it is locked with a password; unpack it yourself"
                                   : "it is a link or a device");
        } else if (path != NULL && good) {
            good = unpack_file(unpacking, zip, &entry, path, depth);
        }
    }
    zip_close(zip);
    return good;
}

static void summarise(struct unpacking *unpacking)
{
    struct buffer text = {0};
    buffer_printf(&text,
                  "archive: %zu file%s. Each gets a result as if it had been dropped here.\n",
                  unpacking->member_count, text_plural(unpacking->member_count));
    if (unpacking->refused_count > 0) {
        buffer_printf(&text, "Refused: %zu. The .warn file says why.\n", unpacking->refused_count);
    }
    if (unpacking->litter_count > 0) {
        buffer_printf(&text, "Left out as hidden or temporary: %zu.\n", unpacking->litter_count);
    }
    outlet_write(unpacking->outlet, &unpacking->outlet->answer, text.data, text.length);
    buffer_free(&text);
}

graderd_status unpack(struct outlet *outlet, struct graderd_bytes input, bool *is_archive)
{
    uint64_t in_proportion = MAX((uint64_t)input.length * GROWTH_LIMIT, (uint64_t)HARMLESS_SIZE);
    struct unpacking unpacking = {outlet, .size_limit = MIN(in_proportion, SIZE_LIMIT)};
    struct error *error = &unpacking.error;
    struct listing listing;
    bool good = list(input, &unpacking.arena, &listing, error);
    *is_archive = !good || !listing.is_document;
    good = good && (listing.is_document ||
                    (unpack_listed(&unpacking, input, &listing, "", 1) &&
                     (unpacking.member_count > 0 || error_set(error, "it has no file to take"))));
    if (!good) {
        error_prefix(error, "the ZIP archive can't be unpacked");
        outlet_note(outlet, NOTE_ERROR, 0, 0, error->message);
    } else if (*is_archive) {
        summarise(&unpacking);
    }
    arena_free(&unpacking.arena);
    return good ? GRADERD_OK : error->code == ENODATA ? GRADERD_CUT_OFF : GRADERD_BAD_INPUT;
}
