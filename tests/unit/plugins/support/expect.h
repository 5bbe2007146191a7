/*
 * Runs the built plugins on a fake host, and fails the running test unless they do as expected.
 * Plugins are named as in "vote". It includes cmocka, with the headers that cmocka needs first.
 */
#ifndef TESTS_EXPECT_H
#define TESTS_EXPECT_H

#include "fake_host.h"

#include <graderd/probe.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Begins a test that has no use for cmocka's state. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* A string literal that may have zero bytes in it. */
#define BYTES(literal)                                                                             \
    ((struct graderd_bytes){(const unsigned char *)(literal), sizeof(literal) - 1})

enum {
    PLUGIN_COUNT = 3
};

extern const char *const plugin_names[PLUGIN_COUNT];

/* Borrows `text`. */
struct graderd_bytes bytes_of(const char *text);

/* The plugin stays loaded. */
const struct graderd_plugin *plugin_load(const char *plugin);

/* Returns NULL if the plugin doesn't list that extension. */
const void *plugin_extension(const char *plugin, const char *id);

/* Also checks that there is one error if the input is refused, and none otherwise. */
graderd_status plugin_solve(const char *plugin, struct fake_host *host);

graderd_likeness plugin_probe(const char *plugin, struct graderd_bytes input);

/* `warning` is a part of "LINE:COLUMN: message", or NULL if there must be none. */
void expect_outcome(const char *plugin, struct graderd_bytes input, const char *answer,
                    const char *warning);

/* `error` is a part of "LINE:COLUMN: message". */
void expect_refusal(const char *plugin, struct graderd_bytes input, graderd_status status,
                    const char *error);

/* The same, for input that is a string. */
void expect_answer(const char *plugin, const char *input, const char *answer);
void expect_bad_input(const char *plugin, const char *input, const char *error);
void expect_cut_off(const char *plugin, const char *input, const char *error);

#endif
