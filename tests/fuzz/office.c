/*
 * The readers of workbooks and documents. So that changes reach the XML, the input isn't the ZIP
 * file but its parts: each a name, a line break and the contents, with form feeds between them.
 */
#include "lib/office/office.h"

#include "fuzz.h"
#include "lib/buffer.h"

#include <archive.h>
#include <archive_entry.h>
#include <ctype.h>
#include <limits.h>
#include <string.h>

static la_ssize_t gather(struct archive *zip, void *file, const void *bytes, size_t length)
{
    (void)zip;
    buffer_append(file, bytes, length);
    return (la_ssize_t)length;
}

static void pack(char *parts, struct buffer *file)
{
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_zip_set_compression_store(zip);
    archive_write_set_bytes_per_block(zip, 0);
    archive_write_open(zip, file, NULL, gather, NULL);
    while (parts != NULL) {
        char *contents = strsep(&parts, "\f");
        struct archive_entry *entry = archive_entry_new();
        const char *name = strsep(&contents, "\n");
        archive_entry_set_pathname(entry, name);
        archive_entry_set_filetype(entry, AE_IFREG);
        if (contents != NULL && isalpha((unsigned char)*name) && strlen(name) < NAME_MAX &&
            archive_write_header(zip, entry) == ARCHIVE_OK) {
            archive_write_data(zip, contents, strlen(contents));
        }
        archive_entry_free(entry);
    }
    archive_write_free(zip);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct buffer file = {0};
    struct error error = {0};
    struct office_sheets sheets;
    pack(arena_copy(&arena, data, size), &file);
    if (office_read(file.data, file.length, &arena, &sheets, &error)) {
        REQUIRE(sheets.count > 0 && sheets.items->name != NULL && sheets.items->text != NULL);
    } else {
        REQUIRE(*error.message != '\0');
    }
    buffer_free(&file);
    arena_free(&arena);
    return 0;
}
