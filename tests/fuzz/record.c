/* A record. The input is read as a whole file, and again as a body, which has no checksum to pass.
 */
#include "fuzz.h"

#include "base/file.h"
#include "grading/store/contents.h"

#include <string.h>
#include <sys/mman.h>

static void check_body(struct bytes body)
{
    struct arena arena = {0};
    struct contents contents;
    if (contents_decode(body, &(struct forms){0}, &arena, &contents)) {
        contents_erase(&contents, 1);
        struct bytes once = contents_encode(&contents, &arena);
        REQUIRE(contents_decode(once, &(struct forms){0}, &arena, &contents));
        struct bytes twice = contents_encode(&contents, &arena);
        REQUIRE(once.length == twice.length && memcmp(once.data, twice.data, once.length) == 0);
    }
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct record record;
    int fd = memfd_create("record", MFD_CLOEXEC);
    REQUIRE(fd >= 0 && file_write(fd, data, size));
    if (record_open(fd, &record, &error)) {
        REQUIRE(strchr(record.label.name, '/') == NULL && strchr(record.label.top, '/') == NULL);
        check_body(record.body);
        record_close(&record);
    }
    file_close(&fd);
    check_body((struct bytes){(const char *)data, size});
    return 0;
}
