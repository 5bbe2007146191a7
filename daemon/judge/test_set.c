#include "judge/test_set.h"

#include "base/file.h"
#include "base/path.h"
#include "base/result.h"
#include "base/units.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Says where `length` more bytes will lie. */
static bool find_room(const struct test_set *set, const char *what, uint64_t length,
                      struct extent *extent, struct error *error)
{
    off_t end = lseek(set->store, 0, SEEK_END);
    if (end < 0) {
        return error_system(error, "can't copy %s into memory", what);
    }
    if (length > TEST_FILE_LIMIT) {
        return error_set(error, "%s is larger than the limit of %s", what,
                         units_size(TEST_FILE_LIMIT).text);
    }
    *extent = (struct extent){set->store, (uint64_t)end, length};
    return extent->offset + length <= TEST_SET_LIMIT ||
           error_set(error, "%s takes the tests over the limit of %s in all", what,
                     units_size(TEST_SET_LIMIT).text);
}

static bool copy_open_file(const struct test_set *set, int file, const char *path,
                           struct extent *extent, struct error *error)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0) {
        return error_system(error, "can't read %s", path);
    }
    return find_room(set, path, (uint64_t)status.st_size, extent, error) &&
           file_copy_steady(file, &status, path, TEST_FILE_LIMIT, set->store, error);
}

static bool copy_file(const struct test_set *set, const char *folder, const char *name,
                      struct extent *extent, struct error *error)
{
    if (name == NULL) {
        return true;
    }
    char *path = path_join(folder, name);
    int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    bool copied = copy_open_file(set, file, path, extent, error);
    file_close(&file);
    free(path);
    return copied;
}

/* Answers that were judged by another digest are judged again. */
static bool take_digests(struct test_set *set, struct error *error)
{
    size_t size = (size_t)lseek(set->store, 0, SEEK_END) + 1;
    const char *store = mmap(NULL, size, PROT_READ, MAP_SHARED, set->store, 0);
    if (store == MAP_FAILED) {
        return error_system(error, "can't read the tests in memory");
    }
    double tolerance = set->comparison.has_tolerance ? set->comparison.absolute : -1;
    for (struct test *test = set->tests; test < set->tests + set->names.count; test++) {
        uint64_t parts[] = {text_hash(store + test->input.offset, test->input.length),
                            text_hash(store + test->answer.offset, test->answer.length),
                            text_hash(&tolerance, sizeof tolerance), test->has_answer};
        test->digest = (int64_t)(text_hash(parts, sizeof parts) | 1);
    }
    munmap((void *)store, size);
    return true;
}

static bool copy_tests(struct test_set *set, const char *folder, struct error *error)
{
    if (!test_names_read(&set->arena, folder, &set->names, error)) {
        return false;
    }
    set->store = memfd_create("graderd-tests", MFD_CLOEXEC);
    if (set->store < 0) {
        return error_system(error, "can't copy %s into memory", folder);
    }
    set->tests = ARENA_NEW(&set->arena, struct test, set->names.count);
    for (size_t i = 0; i < set->names.count; i++) {
        const struct test_name *name = &set->names.items[i];
        struct test *test = &set->tests[i];
        STAILQ_INIT(&test->waiting);
        test->has_answer = name->answer_file != NULL;
        if (!copy_file(set, folder, name->input_file, &test->input, error) ||
            !copy_file(set, folder, name->answer_file, &test->answer, error)) {
            return false;
        }
    }
    return take_digests(set, error);
}

bool test_set_load(struct lane *lane, struct error *error)
{
    const struct config_queue *queue = lane->queue;
    if (queue->tests.path == NULL) {
        return true;
    }
    struct test_set *set = memory_new(1, sizeof *set);
    set->store = -1;
    set->comparison = (struct comparison){.reveals = queue->full_feedback,
                                          .has_tolerance = queue->has_float_tolerance,
                                          .absolute = queue->float_tolerance,
                                          .relative = queue->float_tolerance};
    uv_mutex_init(&set->appending);
    if (!copy_tests(set, queue->tests.path, error)) {
        test_set_free(set);
        return error_prefix(error, "%s", queue->tests.origin);
    }
    lane->method_state = set;
    return true;
}

bool test_set_keep(struct test_set *set, const struct bundle *files, struct extent *answer,
                   struct error *error)
{
    uv_mutex_lock(&set->appending);
    bool kept =
        find_room(set, "the plugin's answer", bundle_length(files, RESULT_ANSWER), answer, error) &&
        (bundle_write(files, RESULT_ANSWER, set->store) ||
         error_system(error, "can't copy the plugin's answer into memory"));
    uv_mutex_unlock(&set->appending);
    return kept;
}

void test_set_free(void *state)
{
    struct test_set *set = state;
    arena_free(&set->arena);
    file_close(&set->store);
    uv_mutex_destroy(&set->appending);
    free(set);
}
