/* The name that a file keeps for good, when the one it came with is taken or too long. */
#ifndef SPOOL_NAMING_H
#define SPOOL_NAMING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/*
 * The name of the `number`th file to be called `name`: scan.pdf, scan~2.pdf, and so on. It leaves
 * room for `reserved` more bytes; what is cut to make room is replaced by a hash of the name.
 * The caller frees it.
 */
char *naming_variant(const char *name, uint64_t number, size_t reserved);

typedef bool naming_test(const char *name, void *context);

/* A variant that isn't taken: the first, if the taken ones have no gaps. The caller frees it. */
char *naming_choose(const char *name, size_t reserved, naming_test *is_taken, void *context);

/* Replaces in place each byte that FAT or a Windows share would refuse. */
void naming_make_portable(char *name);

/*
 * Renames `from` to `name` followed by `ending`, or to a variant of that if the folder won't
 * take it, and never replaces anything. Returns the name that was used, without the ending, for
 * the caller to free; or NULL with errno.
 */
char *naming_move(int from_folder, const char *from, int to_folder, const char *name,
                  const char *ending);

#endif
