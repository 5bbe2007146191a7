/* A known picture, and ways to decode it and compare. Memory lasts until fixture_tear_down. */
#ifndef TESTS_OMR_DECODE_FIXTURE_H
#define TESTS_OMR_DECODE_FIXTURE_H

#include "decode/document.h"
#include "encoders.h"

#include <graderd/plugin.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

enum {
    /* Neither is a whole number of bytes, JPEG blocks or tiles. */
    PATTERN_WIDTH = 150,
    PATTERN_HEIGHT = 198,
    FULL_SIZE = 10000
};

extern struct arena fixture_arena;

/* A test also fails if anything was printed to standard error meanwhile. */
int fixture_set_up(void **state);
int fixture_tear_down(void **state);

/* Squares of seeded greys, all of which `bits` can hold. 0 is 8. */
struct image pattern(int bits, unsigned seed);

struct graderd_bytes pattern_file(const struct form *form, size_t pages);

/* Decodes the first page, which must succeed. */
struct page decoded(struct graderd_bytes file, int least_side);

/* Decodes every page. The status is GRADERD_OK if all went well. */
struct error outcome(struct graderd_bytes file);

void assert_refused(struct graderd_bytes file, graderd_status status, const char *words);

/* The mean difference in grey, away from the edges of the squares, at any two sizes. */
void assert_alike(const char *name, const struct image *actual, const struct image *expected,
                  float tolerance);

/* A copy, in which `removed` bytes at `offset` have made way for `added`. */
struct graderd_bytes spliced(struct graderd_bytes file, size_t offset, size_t removed,
                             const char *added, size_t added_length);

/* Where `text` first occurs, which it must. */
size_t offset_of(struct graderd_bytes file, const char *text);

struct graderd_bytes replaced(struct graderd_bytes file, const char *old, const char *new);

#endif
