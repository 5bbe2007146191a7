/* A parcel. One that opens must be written again as the same label and files. */
#include "fuzz.h"

#include "base/file.h"
#include "lib/text.h"
#include "spool/parcel.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

static void check_label(const struct parcel_label *one, const struct parcel_label *other)
{
    REQUIRE(text_equal(one->queue, other->queue) && text_equal(one->path, other->path));
    REQUIRE(text_equal(one->dropped_name, other->dropped_name) && one->kind == other->kind);
    REQUIRE(one->arrival.seen == other->arrival.seen);
    REQUIRE(one->arrival.modified == other->arrival.modified);
    REQUIRE(one->answered == other->answered && one->is_reread == other->is_reread);
    REQUIRE(one->answered || text_equal(one->reason, other->reason));
}

static void check_round_trip(const struct parcel *parcel)
{
    struct result result = result_in(P_tmpdir);
    size_t needed = 0;
    for (size_t i = 0; i < parcel->file_count; i++) {
        const struct parcel_file *file = &parcel->files[i];
        REQUIRE(parcel_find(parcel, file->suffix) == file && file->data[file->length] == '\0');
        if (strlen(file->suffix) <= BUNDLE_SUFFIX_LIMIT) {
            bundle_add(&result.files, file->suffix, 0, file->data, file->length);
            needed += text_equal(file->suffix, RESULT_ANSWER) ==
                      (parcel->label.kind == DOCUMENT_SUBMISSION);
        }
    }
    struct error error;
    struct parcel again;
    int fd = memfd_create("again", MFD_CLOEXEC);
    REQUIRE(bundle_seal(&result.files, &error) && parcel_write(fd, &parcel->label, &result));
    REQUIRE(parcel_open(fd, &again, &error) && again.file_count == needed);
    check_label(&parcel->label, &again.label);
    for (size_t i = 0; i < again.file_count; i++) {
        const struct parcel_file *file = parcel_find(parcel, again.files[i].suffix);
        REQUIRE(file != NULL && file->length == again.files[i].length);
        REQUIRE(memcmp(file->data, again.files[i].data, file->length) == 0);
    }
    parcel_close(&again);
    file_close(&fd);
    result_free(&result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct parcel parcel;
    int fd = memfd_create("parcel", MFD_CLOEXEC);
    REQUIRE(fd >= 0 && file_write(fd, data, size));
    if (parcel_open(fd, &parcel, &error)) {
        check_round_trip(&parcel);
        parcel_close(&parcel);
    }
    file_close(&fd);
    return 0;
}
