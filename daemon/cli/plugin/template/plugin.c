/* @NAME@: adds up the marks in a file. Change `solve` to make it yours. */
#include <graderd/text.h>

#include <stdio.h>

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    struct graderd_text text = graderd_text_open(host, job->input);
    size_t total = 0;
    while (graderd_text_more(&text)) {
        total += graderd_text_number(&text, "a mark", 0, 100);
    }

    /* The reader stops at the first mistake, and has reported it with its line and column. */
    if (text.status != GRADERD_OK) {
        return text.status;
    }

    char answer[32];
    int length = snprintf(answer, sizeof answer, "%zu\n", total);
    host->write(host, answer, (size_t)length);
    return GRADERD_OK;
}

const struct graderd_plugin graderd_plugin_v1 = {
    .size = sizeof graderd_plugin_v1,
    .name = "@NAME@",
    .version = "0.1",
    .description = "Adds up marks",
    .solve = solve,
};
