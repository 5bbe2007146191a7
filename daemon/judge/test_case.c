#include "judge/test_case.h"

#include "base/file.h"
#include "base/sealed.h"

#include <string.h>

/* The parts follow it. Writer and reader are the same binary. */
struct heading {
    struct comparison comparison;
    uint64_t lengths[TEST_CASE_PART_COUNT];
};

int test_case_make(const struct comparison *comparison,
                   const struct extent parts[TEST_CASE_PART_COUNT])
{
    struct heading heading;
    memset(&heading, 0, sizeof heading); /* its padding too */
    heading.comparison.reveals = comparison->reveals;
    heading.comparison.has_tolerance = comparison->has_tolerance;
    heading.comparison.absolute = comparison->absolute;
    heading.comparison.relative = comparison->relative;
    for (size_t i = 0; i < TEST_CASE_PART_COUNT; i++) {
        heading.lengths[i] = parts[i].length;
    }
    int fd = sealed_begin();
    bool filled = fd >= 0 && file_write(fd, &heading, sizeof heading);
    for (size_t i = 0; filled && i < TEST_CASE_PART_COUNT; i++) {
        filled = file_copy_range(parts[i].fd, parts[i].offset, parts[i].length, fd);
    }
    return sealed_finish(fd, filled);
}

bool test_case_open(struct graderd_bytes file, struct test_case *test_case)
{
    struct heading heading;
    if (file.length < sizeof heading) {
        return false;
    }
    memcpy(&heading, file.data, sizeof heading);
    test_case->comparison = heading.comparison;
    size_t offset = sizeof heading;
    for (size_t i = 0; i < TEST_CASE_PART_COUNT; i++) {
        if (heading.lengths[i] > file.length - offset) {
            return false;
        }
        test_case->parts[i] =
            (struct graderd_bytes){file.data + offset, (size_t)heading.lengths[i]};
        offset += test_case->parts[i].length;
    }
    return offset == file.length;
}
