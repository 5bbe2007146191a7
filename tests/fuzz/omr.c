/* The omr plugin's text input. Each line of the answer agrees with the reported question. */
#include "solve.h"

#include "decode/document.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && document_probe((struct graderd_bytes){data, size}) != GRADERD_NOT_MINE) {
        return 0; /* a picture, which has no form in UTF-16 to compare with */
    }
    struct fake_host *host = fuzz_solve(&graderd_plugin_v1, data, size);
    if (fuzz_is_answered(host)) {
        const char *line = host->answer.text;
        for (const char *marks = host->sheets.text; (marks = strchr(marks, '[')) != NULL;) {
            marks++;
            REQUIRE(line[0] == (strcspn(marks, "]") == 1 ? marks[0] : '*') && line[1] == '\n');
            line += 2;
        }
        REQUIRE(*line == '\0');
    }
    fake_host_free(host);
    return 0;
}
