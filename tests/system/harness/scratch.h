/*
 * A test's own folder. It is the current one while the test runs, so paths are short and relative.
 * The strings that come back from here last until the test ends, and any error fails the test.
 */
#ifndef HARNESS_SCRATCH_H
#define HARNESS_SCRATCH_H

#include "harness/check.h"

/* In place of cmocka_unit_test, for a TEST that needs the folder. */
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)

int scratch_enter(void **state);
int scratch_leave(void **state);

/* Returns `text`, and frees it when the test ends. */
const char *scratch_keep(char *text);

const char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* `text`, `count` times over. */
const char *repeated(const char *text, size_t count);

/* The absolute form of a path in the folder. */
const char *scratch_path(const char *path);

bool exists(const char *path);
const char *read_file(const char *path);

/* Makes the folders that `path` lies in. */
void make_folders_for(const char *path);

/* Writes in place, after making the folders. */
void write_file(const char *path, const char *text);

/* The files below `folder`, hidden ones too, as sorted relative paths with ", " between them. */
const char *list_files(const char *folder);

/* The same, without the records that done has of graded files. */
const char *list_visible_files(const char *folder);

#endif
