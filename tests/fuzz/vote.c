/* The vote plugin, against a vote that is played out turn by turn. */
#include "solve.h"

#include "lib/buffer.h"

#include <ctype.h>
#include <string.h>

static char play_out(const uint8_t *data, size_t size)
{
    struct buffer turns = {0};
    size_t voters[2] = {0};
    size_t owed[2] = {0}; /* votes that a faction has yet to give up */
    for (size_t i = 0; i < size; i++) {
        if (isalpha(data[i])) {
            bool faction = toupper(data[i]) == 'R';
            buffer_append(&turns, &faction, 1);
            voters[faction]++;
        }
    }
    for (size_t turn = 0; voters[0] > 0 && voters[1] > 0; turn++) {
        bool faction = turns.data[turn] != 0;
        if (owed[faction] > 0) {
            owed[faction]--;
            voters[faction]--;
        } else {
            owed[!faction]++;
            buffer_append(&turns, &faction, 1);
        }
    }
    buffer_free(&turns);
    return voters[0] > 0 ? 'D' : 'R';
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct fake_host *host = fuzz_solve(&graderd_plugin_v1, data, size);
    if (fuzz_is_answered(host)) {
        const char *answer = host->answer.text;
        REQUIRE(strcmp(answer, "D\n") == 0 || strcmp(answer, "R\n") == 0);
        REQUIRE(!fuzz_is_ascii(data, size) || answer[0] == play_out(data, size));
    }
    fake_host_free(host);
    return 0;
}
