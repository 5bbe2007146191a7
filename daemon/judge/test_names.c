#include "judge/test_names.h"

#include "lib/records/document.h"
#include "lib/text.h"

#include <dirent.h>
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

static int is_test_file(const struct dirent *entry)
{
    const char *dot = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && dot != NULL &&
           (strcasecmp(dot, ".in") == 0 || strcasecmp(dot, ".ans") == 0);
}

/* By their tests' names, which brings a test's files together. */
static int compare_files(const struct dirent **one, const struct dirent **other)
{
    struct folded stems[] = {fold((*one)->d_name), fold((*other)->d_name)};
    *strrchr(stems[0].text, '.') = '\0';
    *strrchr(stems[1].text, '.') = '\0';
    return strverscmp(stems[0].text, stems[1].text);
}

static bool add_file(struct arena *arena, struct test_names *names, const char *folder,
                     const char *file, struct error *error)
{
    const char *dot = strrchr(file, '.');
    struct test_name fresh = {.name = arena_copy(arena, file, (size_t)(dot - file))};
    if (names->count == 0 || compare_names(&names->items[names->count - 1], &fresh) != 0) {
        names->items = arena_extend(arena, names->items, names->count, sizeof fresh);
        names->items[names->count++] = fresh;
    }
    struct test_name *test = &names->items[names->count - 1];
    char **place = strcasecmp(dot, ".in") == 0 ? &test->input_file : &test->answer_file;
    if (*place != NULL) {
        return error_set(error, "%s has both %s and %s; remove one", folder, *place, file);
    }
    *place = arena_copy_text(arena, file);
    return names->count <= TEST_LIMIT ||
           error_set(error, "%s has more than the limit of %d tests", folder, TEST_LIMIT);
}

bool test_names_read(struct arena *arena, const char *folder, struct test_names *names,
                     struct error *error)
{
    *names = (struct test_names){0};
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_test_file, compare_files);
    if (count < 0) {
        return error_system(error, "can't read the tests in %s", folder);
    }
    bool good = count > 0 ||
                error_set(error, "%s has no tests, which are named like 01.in and 01.ans", folder);
    for (int i = 0; i < count; i++) {
        good = good && add_file(arena, names, folder, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return good;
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
