#include "lib/zip.h"

#include "lib/lazy.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define ARCHIVE_FUNCTIONS(X)                                                                       \
    X(archive_entry_filetype)                                                                      \
    X(archive_entry_is_encrypted)                                                                  \
    X(archive_entry_mtime)                                                                         \
    X(archive_entry_pathname)                                                                      \
    X(archive_entry_size)                                                                          \
    X(archive_entry_symlink)                                                                       \
    X(archive_error_string)                                                                        \
    X(archive_read_data)                                                                           \
    X(archive_read_free)                                                                           \
    X(archive_read_new)                                                                            \
    X(archive_read_next_header)                                                                    \
    X(archive_read_open_memory)                                                                    \
    X(archive_read_set_format_option)                                                              \
    X(archive_read_support_format_zip_seekable)

struct zip {
    struct {
        ARCHIVE_FUNCTIONS(LAZY_MEMBER)
    } library;
    struct archive *archive;
    locale_t utf8; /* libarchive gives names in the locale's encoding */
    size_t entry_count;
    char block[64 * 1024];
};

bool zip_has_signature(const void *bytes, size_t length)
{
    /* The second is that of an empty one. */
    return length >= ZIP_SIGNATURE_SIZE && (memcmp(bytes, "PK\3\4", ZIP_SIGNATURE_SIZE) == 0 ||
                                            memcmp(bytes, "PK\5\6", ZIP_SIGNATURE_SIZE) == 0);
}

static bool fail(const struct zip *zip, struct error *error)
{
    const char *cause = zip->library.archive_error_string(zip->archive);
    cause = cause != NULL ? cause : "no cause is known";
    return error_set(error, "its ZIP data can't be read (%.*s)", (int)strcspn(cause, "\n"), cause);
}

struct zip *zip_open(const void *bytes, size_t length, const char *encoding, struct error *error)
{
    struct zip *zip = memory_new(1, sizeof *zip);
    if (!lazy_load(ARCHIVE_LIBRARY, ARCHIVE_FUNCTIONS(LAZY_NAME), &zip->library)) {
        error_set(error, "a ZIP file needs libarchive, which can't be loaded: %s", dlerror());
        free(zip);
        return NULL;
    }
    zip->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t outer = uselocale(zip->utf8);
    zip->archive = memory_check(zip->library.archive_read_new());
    /* The other reader does without the table at the end, and so would take a part for the whole.
     */
    zip->library.archive_read_support_format_zip_seekable(zip->archive);
    if (encoding != NULL) {
        zip->library.archive_read_set_format_option(zip->archive, "zip", "hdrcharset", encoding);
    }
    int status = zip->library.archive_read_open_memory(zip->archive, bytes, length);
    uselocale(outer);
    if (status != ARCHIVE_OK) {
        error_set(error, "the file is cut off, or its ZIP data is damaged");
        error->code = ENODATA;
        zip_close(zip);
        return NULL;
    }
    return zip;
}

void zip_close(struct zip *zip)
{
    if (zip != NULL) {
        zip->library.archive_read_free(zip->archive);
        if (zip->utf8 != NULL) {
            freelocale(zip->utf8);
        }
        free(zip);
    }
}

bool zip_next(struct zip *zip, struct zip_entry *entry, struct error *error)
{
    struct archive_entry *header = NULL;
    locale_t outer = uselocale(zip->utf8);
    int status = zip->library.archive_read_next_header(zip->archive, &header);
    *entry = (struct zip_entry){0};
    if (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        const char *name = zip->library.archive_entry_pathname(header);
        mode_t type = zip->library.archive_entry_filetype(header);
        *entry = (struct zip_entry){name != NULL ? name : "unnamed",
                                    type == AE_IFDIR,
                                    type == AE_IFREG,
                                    zip->library.archive_entry_is_encrypted(header) != 0,
                                    (uint64_t)zip->library.archive_entry_size(header),
                                    zip->library.archive_entry_mtime(header),
                                    type == AE_IFLNK ? zip->library.archive_entry_symlink(header)
                                                     : NULL};
    }
    uselocale(outer);
    if (entry->name != NULL && ++zip->entry_count > ZIP_ENTRY_LIMIT) {
        return error_set(error, "it has more than the limit of %d files", ZIP_ENTRY_LIMIT);
    }
    return entry->name != NULL || status == ARCHIVE_EOF || fail(zip, error);
}

bool zip_read(struct zip *zip, const void **bytes, size_t *length, struct error *error)
{
    la_ssize_t count = zip->library.archive_read_data(zip->archive, zip->block, sizeof zip->block);
    *bytes = zip->block;
    *length = count > 0 ? (size_t)count : 0;
    return count >= 0 || fail(zip, error);
}

bool zip_marks_document(const char *name)
{
    /* Microsoft's, OpenDocument's and Apple's. */
    return text_equal(name, "[Content_Types].xml") || text_equal(name, "META-INF/manifest.xml") ||
           text_equal(name, "Index/Document.iwa");
}
