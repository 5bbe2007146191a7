#include "text/probe.h"

#include "text/results.h"

#include <graderd/text.h>

/* A row with a mistake or two still counts. */
static bool is_like_row(struct graderd_shape line)
{
    return line.numbers > BOX_COUNT / 2 && line.numbers > line.values / 2;
}

/* Whether the file has no sheets: it begins with the closing 0, and at most notes follow. */
static bool is_closed(const struct graderd_text *text)
{
    struct graderd_text ahead = graderd_text_fork(text);
    graderd_text_number(&ahead, "the closing 0", 0, 0);
    struct graderd_shape rest = graderd_text_shape(&ahead, "");
    return ahead.status == GRADERD_OK && (rest.values == 0 || rest.numbers < rest.values);
}

static graderd_likeness match(struct graderd_text *text)
{
    if (is_closed(text)) {
        return GRADERD_MINE;
    }
    struct graderd_shape header = graderd_text_shape(text, "");
    if (header.values != 1) {
        return is_like_row(header) ? GRADERD_MAYBE_MINE : GRADERD_NOT_MINE;
    }
    if (!graderd_text_at_number(text)) {
        return GRADERD_NOT_MINE;
    }

    graderd_text_skip_line(text);
    graderd_text_more(text);
    struct graderd_shape row = graderd_text_shape(text, "");
    if (is_like_row(row) || (row.values == BOX_COUNT && graderd_text_at_number(text))) {
        return GRADERD_MINE;
    }
    return header.numbers == 1 && row.numbers == row.values ? GRADERD_MAYBE_MINE : GRADERD_NOT_MINE;
}

graderd_likeness text_probe(const struct graderd_host *host, const struct graderd_job *job)
{
    return graderd_text_probe(host, job->input, match);
}
