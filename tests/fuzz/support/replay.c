/* Stands in for libFuzzer: gives a target each file that is named, of which there must be one. */
#include "fuzz.h"

#include "base/file.h"
#include "lib/memory.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        struct buffer contents = {0};
        struct error error;
        if (!file_load(argv[i], INT32_MAX, &contents, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return EXIT_FAILURE;
        }
        fprintf(stderr, "%s\n", argv[i]);
        /* In a block of just its size, so that a sanitizer sees any read past the end. */
        size_t size = contents.length;
        uint8_t *data = memory_resize(buffer_take(&contents), size, 1);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
