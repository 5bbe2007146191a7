/* A parcel of release 0.1. One that opens has a plain path, and files that can be found. */
#include "fuzz.h"

#include "base/file.h"
#include "base/path.h"
#include "grading/upgrade/upgrade.h"

#include <sys/mman.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct record record;
    const char *path = NULL;
    bool is_reread = false;
    int fd = memfd_create("parcel", MFD_CLOEXEC);
    REQUIRE(fd >= 0 && file_write(fd, data, size));
    if (upgrade_open_parcel(fd, &record, &path, &is_reread, &error)) {
        REQUIRE(path_is_plain(path) && record.label.name == path_name(path) &&
                record.label.arrival < 0);
        for (size_t i = 0; i < record.attachment_count; i++) {
            struct bytes found = record_find(&record, record.attachments[i].name);
            REQUIRE(found.data != NULL && found.data[found.length] == '\0');
        }
    }
    record_close(&record);
    file_close(&fd);
    return 0;
}
