/* The hotel plugin. A name is five capitals, each of which is on the sign. */
#include "solve.h"

#include <ctype.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct fake_host *host = fuzz_solve(&graderd_plugin_v1, data, size);
    if (fuzz_is_answered(host)) {
        const char *name = host->answer.text;
        REQUIRE(host->answer.length == strlen("LODGE\n") && name[0] == 'L');
        for (; *name != '\n'; name++) {
            REQUIRE(isupper(*name));
            REQUIRE(!fuzz_is_ascii(data, size) || memchr(data, *name, size) != NULL ||
                    memchr(data, tolower(*name), size) != NULL);
        }
    }
    fake_host_free(host);
    return 0;
}
