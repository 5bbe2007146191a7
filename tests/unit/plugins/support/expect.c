#include "expect.h"

#include <dlfcn.h>
#include <limits.h>
#include <string.h>

enum {
    SHOWN_BYTES = 400
};

const char *const plugin_names[PLUGIN_COUNT] = {"hotel", "omr", "vote"};

struct graderd_bytes bytes_of(const char *text)
{
    return (struct graderd_bytes){(const unsigned char *)text, strlen(text)};
}

const struct graderd_plugin *plugin_load(const char *plugin)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.so", PLUGIN_DIR, plugin);
    void *library = dlopen(path, RTLD_NOW);
    if (library == NULL) {
        fail_msg("%s", dlerror());
    }
    const struct graderd_plugin *loaded = dlsym(library, "graderd_plugin_v1");
    assert_non_null(loaded);
    return loaded;
}

const void *plugin_extension(const char *plugin, const char *id)
{
    for (const void *const *entry = plugin_load(plugin)->extensions; *entry != NULL; entry++) {
        const struct graderd_extension *extension = *entry;
        if (strcmp(extension->id, id) == 0) {
            return extension;
        }
    }
    return NULL;
}

graderd_status plugin_solve(const char *plugin, struct fake_host *host)
{
    graderd_status status = plugin_load(plugin)->solve(&host->table, &host->job);
    size_t errors = 0;
    for (size_t i = 0; i < host->errors.length; i++) {
        errors += host->errors.text[i] == '\n';
    }
    assert_int_equal(errors, status != GRADERD_OK);
    return status;
}

graderd_likeness plugin_probe(const char *plugin, struct graderd_bytes input)
{
    const struct graderd_probe *prober = plugin_extension(plugin, GRADERD_PROBE);
    if (prober == NULL) {
        return 0;
    }
    struct fake_host *host = fake_host_create(input.data, input.length);
    graderd_likeness likeness = prober->probe(&host->table, &host->job);
    fake_host_free(host);
    return likeness;
}

static void show_run(const struct fake_host *host, graderd_status status)
{
    struct graderd_bytes input = host->job.input;
    print_error("input: %.*s\n", input.length < SHOWN_BYTES ? (int)input.length : SHOWN_BYTES,
                (const char *)input.data);
    print_error("status %d, answer: %.*s\n%s%s", status, SHOWN_BYTES, host->answer.text,
                host->errors.text, host->warnings.text);
}

void expect_outcome(const char *plugin, struct graderd_bytes input, const char *answer,
                    const char *warning)
{
    struct fake_host *host = fake_host_create(input.data, input.length);
    graderd_status status = plugin_solve(plugin, host);
    bool warned_rightly =
        warning == NULL ? host->warnings.length == 0 : strstr(host->warnings.text, warning) != NULL;
    if (status != GRADERD_OK || strcmp(host->answer.text, answer) != 0 || !warned_rightly) {
        show_run(host, status);
        fail_msg("expected the answer %.*s", SHOWN_BYTES, answer);
    }
    fake_host_free(host);
}

void expect_refusal(const char *plugin, struct graderd_bytes input, graderd_status status,
                    const char *error)
{
    struct fake_host *host = fake_host_create(input.data, input.length);
    graderd_status found = plugin_solve(plugin, host);
    if (found != status || strstr(host->errors.text, error) == NULL) {
        show_run(host, found);
        fail_msg("expected status %d and %s", status, error);
    }
    fake_host_free(host);
}

void expect_answer(const char *plugin, const char *input, const char *answer)
{
    expect_outcome(plugin, bytes_of(input), answer, NULL);
}

void expect_bad_input(const char *plugin, const char *input, const char *error)
{
    expect_refusal(plugin, bytes_of(input), GRADERD_BAD_INPUT, error);
}

void expect_cut_off(const char *plugin, const char *input, const char *error)
{
    expect_refusal(plugin, bytes_of(input), GRADERD_CUT_OFF, error);
}
