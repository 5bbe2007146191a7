#include "solve.h"

#include "lib/buffer.h"
#include "lib/text.h"

#include <graderd/probe.h>

#include <ctype.h>
#include <string.h>

bool fuzz_is_answered(const struct fake_host *host)
{
    return host->errors.length == 0;
}

bool fuzz_is_ascii(const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (!isprint(data[i]) && data[i] != '\t' && data[i] != '\r' && data[i] != '\n') {
            return false;
        }
    }
    return true;
}

static graderd_status solve(const struct graderd_plugin *plugin, struct fake_host *host)
{
    host->wants_sheets = true;
    graderd_status status = plugin->solve(&host->table, &host->job);
    REQUIRE(status == GRADERD_OK || status == GRADERD_BAD_INPUT || status == GRADERD_CUT_OFF);
    REQUIRE((status == GRADERD_OK) == fuzz_is_answered(host));
    REQUIRE(status == GRADERD_OK ||
            strchr(host->errors.text, '\n') == host->errors.text + host->errors.length - 1);
    return status;
}

static void compare_with_utf16(const struct graderd_plugin *plugin, const struct fake_host *plain,
                               graderd_status status)
{
    struct buffer bytes = {0};
    buffer_append_text(&bytes, "\xFF\xFE");
    for (size_t i = 0; i < plain->job.input.length; i++) {
        buffer_append(&bytes, (unsigned char[]){plain->job.input.data[i], 0}, 2);
    }
    struct fake_host *wide = fake_host_create(bytes.data, bytes.length);
    REQUIRE(solve(plugin, wide) == status);
    REQUIRE(text_equal(wide->errors.text, plain->errors.text));
    REQUIRE(text_equal(wide->warnings.text, plain->warnings.text));
    REQUIRE(status != GRADERD_OK || text_equal(wide->answer.text, plain->answer.text));
    REQUIRE(status != GRADERD_OK || text_equal(wide->sheets.text, plain->sheets.text));
    fake_host_free(wide);
    buffer_free(&bytes);
}

static void probe(const struct graderd_plugin *plugin, const uint8_t *data, size_t size)
{
    for (const void *const *next = plugin->extensions; next != NULL && *next != NULL; next++) {
        if (text_equal(((const struct graderd_extension *)*next)->id, GRADERD_PROBE)) {
            const struct graderd_probe *prober = *next;
            struct fake_host *host = fake_host_create(data, size);
            graderd_likeness likeness = prober->probe(&host->table, &host->job);
            REQUIRE(likeness >= GRADERD_NOT_MINE && likeness <= GRADERD_MINE);
            fake_host_free(host);
        }
    }
}

struct fake_host *fuzz_solve(const struct graderd_plugin *plugin, const uint8_t *data, size_t size)
{
    probe(plugin, data, size);
    struct fake_host *host = fake_host_create(data, size);
    graderd_status status = solve(plugin, host);
    if (size > 0 && fuzz_is_ascii(data, size)) {
        compare_with_utf16(plugin, host, status);
    }
    return host;
}
