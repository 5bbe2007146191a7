#include "packing.h"

#include "base/file.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

static void add(struct archive *zip, const char *name, const struct packed *member)
{
    struct buffer bytes = {0};
    struct error error;
    if (member->file != NULL) {
        assert_true(file_load(member->file, SIZE_MAX / 2, &bytes, &error));
    }
    buffer_append_text(&bytes, member->text != NULL ? member->text : "");
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, (member->link != NULL ? AE_IFLNK : AE_IFREG) | 0644);
    archive_entry_set_symlink(entry, member->link);
    archive_entry_set_size(entry, (la_int64_t)(bytes.length + member->zeros));
    assert_int_equal(archive_write_header(zip, entry), ARCHIVE_OK);
    archive_write_data(zip, buffer_text(&bytes), bytes.length);
    static const char ZEROS[1 << 16];
    for (size_t done = 0; done < member->zeros; done += sizeof ZEROS) {
        archive_write_data(zip, ZEROS, sizeof ZEROS);
    }
    archive_entry_free(entry);
    buffer_free(&bytes);
}

void pack_all(const char *path, const char *options, const struct packed *members)
{
    make_folders_for(path);
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_passphrase(zip, "for encryption=zipcrypt");
    assert_int_equal(archive_write_set_options(zip, options), ARCHIVE_OK);
    assert_int_equal(archive_write_open_filename(zip, path), ARCHIVE_OK);
    for (; members->name != NULL; members++) {
        for (size_t i = 0; i < members->copies; i++) {
            add(zip, formatted("%zu%s", i, members->name), members);
        }
        if (members->copies == 0) {
            add(zip, members->name, members);
        }
    }
    assert_int_equal(archive_write_free(zip), ARCHIVE_OK);
}
