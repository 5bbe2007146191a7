/* Reads a ZIP file in memory through libarchive, which is loaded when it is first needed. */
#ifndef LIB_ZIP_H
#define LIB_ZIP_H

#include "lib/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    ZIP_SIGNATURE_SIZE = 4,
    ZIP_ENTRY_LIMIT = 10000 /* a large school's sheets */
};

struct zip;

struct zip_entry {
    const char *name; /* lasts until the next entry; NULL after the last */
    bool is_folder;
    bool is_file; /* if it is neither, it is a link or a device */
    bool is_locked;
    uint64_t size;      /* as it claims */
    int64_t modified;   /* seconds since 1970 */
    const char *target; /* of a link, which lasts as its name does; or NULL */
};

bool zip_has_signature(const void *bytes, size_t length);

/*
 * Borrows the bytes. Names that aren't marked as UTF-8 are taken to be in `encoding`, or left as
 * they are if that is NULL. The error's code is ENODATA if the file's end is missing.
 */
struct zip *zip_open(const void *bytes, size_t length, const char *encoding, struct error *error);

/* Takes NULL too. */
void zip_close(struct zip *zip);

/* Fails beyond ZIP_ENTRY_LIMIT. */
bool zip_next(struct zip *zip, struct zip_entry *entry, struct error *error);

/* Gives the entry's next bytes, which last until the next call; none at its end. */
bool zip_read(struct zip *zip, const void **bytes, size_t *length, struct error *error);

/* Whether an entry of this name marks a workbook or a document, which is no archive to people. */
bool zip_marks_document(const char *name);

#endif
