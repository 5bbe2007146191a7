/* Tables of files and what each must be read as. */
#ifndef DOCUMENTS_CASES_H
#define DOCUMENTS_CASES_H

#include "harness/check.h"

#include <string.h>

/* An outline that starts with "error: " need only be the start of the real one. */
struct example {
    const char *file;
    const char *outline;
};

#define EXPECT_EXAMPLES(read, ...)                                                                 \
    expect_examples(read, (const struct example[]){__VA_ARGS__, {NULL, NULL}})

static inline void expect_examples(const char *(*read)(const char *file),
                                   const struct example *examples)
{
    size_t misread = 0;
    for (; examples->file != NULL; examples++) {
        const char *outline = read(examples->file);
        size_t length = strlen(examples->outline) + (strncmp(examples->outline, "error", 5) != 0);
        if (strncmp(outline, examples->outline, length) != 0) {
            print_error("%s\n  gives %s\n  not   %s\n", examples->file, outline, examples->outline);
            misread++;
        }
    }
    assert_int_equal(misread, 0);
}

#endif
