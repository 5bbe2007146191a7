/* The omr plugin's text input. Each line of the answer agrees with the question that is reported.
 */
#include "solve.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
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
