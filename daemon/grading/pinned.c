#include "grading/pinned.h"

#include "base/document.h"
#include "base/file.h"
#include "base/path.h"
#include "base/sealed.h"
#include "grading/errand.h"
#include "grading/import/documents.h"
#include "grading/import/evaluation.h"

#include <errno.h>
#include <stdlib.h>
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

static bool read_path(const char *path, struct buffer *bytes, struct error *error)
{
    int copy = sealed_copy_path(path, error);
    bool good = copy >= 0 && (read_whole(copy, bytes) || error_system(error, "%s", path));
    file_close(&copy);
    return good;
}

/* An evaluation is pinned as UTF-8, then a NUL, and then the bytes of any table that it names. */
static bool join_evaluation(const char *path, const struct buffer *bytes, struct buffer *joined,
                            struct error *error)
{
    struct plaintext plain;
    struct error fault;
    if (!plaintext_decode(buffer_text(bytes), bytes->length, &plain, &fault)) {
        return error_set(error, "%s: %s", path, fault.message);
    }
    buffer_append(joined, plain.text, plain.length + 1);
    struct arena arena = {0};
    struct evaluation evaluation;
    bool good = evaluation_read(plain.text, plain.length, &arena, &evaluation, error) ||
                error_prefix(error, "%s", path);
    if (good && evaluation.table_name != NULL) {
        char *folder = path_folder(path);
        char *beside = path_join(folder, evaluation.table_name);
        struct buffer table = {0};
        good = read_path(beside, &table, error) ||
               error_prefix(error, "%s needs its answers beside it", path_name(path));
        buffer_append(joined, buffer_text(&table), table.length);
        buffer_free(&table);
        free(beside);
        free(folder);
    }
    arena_free(&arena);
    plaintext_free(&plain);
    return good;
}

int pinned_key_copy(const char *path, struct error *error)
{
    if (!document_has_extension(path_name(path), "json")) {
        return sealed_copy_path(path, error);
    }
    struct buffer bytes = {0};
    struct buffer joined = {0};
    int copy = -1;
    if (read_path(path, &bytes, error) && join_evaluation(path, &bytes, &joined, error)) {
        copy = sealed_begin();
        copy = sealed_finish(copy, copy >= 0 && file_write(copy, joined.data, joined.length));
        if (copy < 0) {
            error_system(error, "can't copy %s", path);
        }
    }
    buffer_free(&joined);
    buffer_free(&bytes);
    return copy;
}

bool pinned_key_read(const char *name, const char *bytes, size_t length, struct arena *arena,
                     struct key *key, struct error *error)
{
    const char *end = memchr(bytes, '\0', length);
    if (end == NULL || !document_has_extension(name, "json")) {
        return key_read(bytes, length, document_named(name).version, arena, key, error);
    }
    size_t own = (size_t)(end - bytes);
    struct evaluation evaluation;
    if (!evaluation_read(bytes, own, arena, &evaluation, error)) {
        return false;
    }
    if (evaluation.table_name == NULL) {
        return evaluation_key(&evaluation, &evaluation.answers, arena, key, error);
    }
    return evaluation_key_from_table(&evaluation, end + 1, length - own - 1, arena, key, error) ||
           error_prefix(error, "with %s", evaluation.table_name);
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
    struct arena arena = {0};
    struct key key;
    bool good =
        pinned_key_read(key_name(pinned), buffer_text(bytes), bytes->length, &arena, &key, error);
    arena_free(&arena);
    return good || error_prefix(error, "queue %s: key", pinned->queue);
}

static bool check_roster(const struct pinned *pinned, const struct buffer *bytes,
                         struct error *error)
{
    struct roster roster;
    struct error fault;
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
