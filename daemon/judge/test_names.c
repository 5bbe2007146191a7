#include "judge/test_names.h"

#include "lib/memory.h"
#include "lib/records/document.h"
#include "lib/text.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct folded {
    char text[NAME_MAX + 1];
};

static struct folded fold(const char *name)
{
    struct folded folded;
    snprintf(folded.text, sizeof folded.text, "%s", name);
    text_lower(folded.text);
    return folded;
}

static int compare_names(const void *one, const void *other)
{
    return strverscmp(fold(((const struct test_name *)one)->name).text,
                      fold(((const struct test_name *)other)->name).text);
}

static void add_file(struct test_names *names, const char *file)
{
    const char *dot = strrchr(file, '.');
    bool is_input = dot != NULL && strcasecmp(dot, ".in") == 0;
    if (file[0] == '.' || dot == NULL || (!is_input && strcasecmp(dot, ".ans") != 0)) {
        return;
    }
    names->items = memory_extend(names->items, names->count, sizeof *names->items);
    struct test_name *test = &names->items[names->count++];
    test->name = text_copy_part(file, (size_t)(dot - file));
    *(is_input ? &test->input_file : &test->answer_file) = text_copy(file);
}

/* Moves `*from` to `*to`, unless both are set. */
static bool take_file(char **to, char **from, const char *folder, struct error *error)
{
    if (*to != NULL && *from != NULL) {
        error_set(error, "%s has both %s and %s; remove one", folder, *to, *from);
        free(*from);
        return false;
    }
    *to = *to != NULL ? *to : *from;
    return true;
}

static bool pair_up(struct test_names *names, const char *folder, struct error *error)
{
    qsort(names->items, names->count, sizeof *names->items, compare_names);
    bool good = true;
    size_t kept = 1;
    for (size_t i = 1; i < names->count; i++) {
        struct test_name *last = &names->items[kept - 1];
        struct test_name next = names->items[i];
        if (compare_names(last, &next) != 0) {
            names->items[kept++] = next;
            continue;
        }
        good &= take_file(&last->input_file, &next.input_file, folder, error);
        good &= take_file(&last->answer_file, &next.answer_file, folder, error);
        free(next.name);
    }
    names->count = kept;
    return good;
}

bool test_names_read(const char *folder, struct test_names *names, struct error *error)
{
    *names = (struct test_names){0};
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        return error_system(error, "can't read the tests in %s", folder);
    }
    const struct dirent *entry = NULL;
    do {
        errno = 0;
        entry = readdir(listing);
        if (entry != NULL) {
            add_file(names, entry->d_name);
        }
    } while (entry != NULL && names->count <= 2 * (size_t)TEST_LIMIT);
    bool listed =
        entry != NULL || errno == 0 || error_system(error, "can't read the tests in %s", folder);
    closedir(listing);
    if (listed && names->count == 0) {
        return error_set(error, "%s has no tests, which are named like 01.in and 01.ans", folder);
    }
    return listed && pair_up(names, folder, error) &&
           (names->count <= TEST_LIMIT ||
            error_set(error, "%s has more than the limit of %d tests", folder, TEST_LIMIT));
}

static const void *find_test(const char *name, const void *context)
{
    const struct test_names *names = context;
    return bsearch(&(struct test_name){.name = (char *)name}, names->items, names->count,
                   sizeof *names->items, compare_names);
}

size_t test_names_find(const struct test_names *names, const char *file_name)
{
    const struct test_name *found = document_find_test(file_name, find_test, names);
    return found != NULL ? (size_t)(found - names->items) : NO_TEST;
}

void test_names_free(struct test_names *names)
{
    for (size_t i = 0; i < names->count; i++) {
        free(names->items[i].name);
        free(names->items[i].input_file);
        free(names->items[i].answer_file);
    }
    free(names->items);
    *names = (struct test_names){0};
}
