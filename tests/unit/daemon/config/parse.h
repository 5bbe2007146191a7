/* Parses text as if it were the file etc/test.ini in the test's scratch folder. */
#ifndef TESTS_CONFIG_PARSE_H
#define TESTS_CONFIG_PARSE_H

#include "config/config.h"
#include "harness/scratch.h"

#define FILE_NAME "etc/test.ini"

/* Two lines that make a config whole. A plugin that is given by its path needn't exist yet. */
#define QUEUE "[queue q]\nplugin = ./q.so\n"

/* Fails the test on an error. The config lasts until the next call. */
const struct config *parse(const char *text);
const struct config *parse_bytes(const char *bytes, size_t length);

/* Fails the test unless the error names the file and `line`, if not 0, and contains `message`. */
void expect_error(const char *text, int line, const char *message);

#endif
