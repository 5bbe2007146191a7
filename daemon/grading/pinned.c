#include "grading/pinned.h"

#include "base/file.h"
#include "base/path.h"
#include "grading/documents/documents.h"
#include "grading/errand.h"

#include "base/document.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Others share the descriptor, so its offset is left alone. */
static bool read_whole(int fd, struct buffer *bytes)
{
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        return fd < 0;
    }
    size_t size = (size_t)status.st_size;
    errno = EFBIG;
    if (size > PLAINTEXT_SIZE_LIMIT ||
        pread(fd, buffer_reserve(bytes, size), size, 0) != (ssize_t)size) {
        return false;
    }
    buffer_resize(bytes, size);
    return true;
}

static bool read_both(const struct pinned *pinned, struct buffer *key, struct buffer *roster,
                      struct error *error)
{
    if (!read_whole(pinned->key, key)) {
        return error_system(error, "queue %s: key", pinned->queue);
    }
    return read_whole(pinned->roster, roster) ||
           error_system(error, "queue %s: roster", pinned->queue);
}

static const char *key_name(const struct pinned *pinned)
{
    return pinned->key_name != NULL ? path_name(pinned->key_name) : "key";
}

bool pinned_append_orders(const struct pinned *pinned, struct buffer *orders, struct error *error)
{
    struct buffer key = {0};
    struct buffer roster = {0};
    struct buffer tests = {0};
    bool good = read_both(pinned, &key, &roster, error);
    if (good) {
        record_append_text(orders, ORDER_QUEUE, pinned->queue);
    }
    if (good && pinned->key >= 0) {
        record_append_text(orders, ORDER_KEY_NAME, key_name(pinned));
        record_append(orders, ORDER_KEY, buffer_text(&key), key.length);
    }
    if (good && pinned->roster >= 0) {
        record_append(orders, ORDER_ROSTER, buffer_text(&roster), roster.length);
    }
    if (good && pinned->tests != NULL) {
        for (size_t i = 0; i < pinned->test_count; i++) {
            buffer_append(&tests, pinned->tests[i], strlen(pinned->tests[i]) + 1);
        }
        record_append(orders, ORDER_TESTS, buffer_text(&tests), tests.length);
    }
    buffer_free(&tests);
    buffer_free(&roster);
    buffer_free(&key);
    return good;
}

static bool check_key(const struct pinned *pinned, const struct buffer *bytes, struct error *error)
{
    struct region region = {0};
    struct key key;
    bool good = key_read(buffer_text(bytes), bytes->length,
                         document_named(key_name(pinned)).version, &region, &key, error);
    region_free(&region);
    return good || error_prefix(error, "queue %s: key", pinned->queue);
}

static bool check_roster(const struct pinned *pinned, const struct buffer *bytes,
                         struct error *error)
{
    struct roster roster;
    struct fault fault;
    if (!roster_read(buffer_text(bytes), bytes->length, &roster, &fault)) {
        return error_set(error, "queue %s: roster: %s", pinned->queue, fault.message);
    }
    roster_free(&roster);
    return true;
}

bool grader_check_pinned(const struct pinned *pinned, struct error *error)
{
    struct buffer key = {0};
    struct buffer roster = {0};
    bool good = read_both(pinned, &key, &roster, error) &&
                (pinned->key < 0 || check_key(pinned, &key, error)) &&
                (pinned->roster < 0 || check_roster(pinned, &roster, error));
    buffer_free(&roster);
    buffer_free(&key);
    return good;
}
