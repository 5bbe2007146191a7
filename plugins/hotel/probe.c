#include "probe.h"

#include "rows.h"

enum {
    /* Two lines of equal length come up in prose by chance. */
    HEADLESS_ROWS = 3
};

/* Mostly letters, and not words: they stand all together or all apart. */
static bool is_like_row(struct graderd_shape line)
{
    return line.letters > line.characters / 2 &&
           (line.values == 1 || line.values == line.characters);
}

static bool is_sign_without_header(struct graderd_text *text)
{
    size_t width = graderd_text_shape(text, SIGN_ALPHABET).characters;
    for (size_t i = 0; i < HEADLESS_ROWS; i++) {
        struct graderd_shape line = graderd_text_shape(text, SIGN_ALPHABET);
        if (!is_like_row(line) || line.letters != width) {
            return false;
        }
        graderd_text_skip_line(text);
        graderd_text_more(text);
    }
    return true;
}

static graderd_likeness match(struct graderd_text *text)
{
    if (!graderd_text_at_number(text)) {
        return is_sign_without_header(text) ? GRADERD_MAYBE_MINE : GRADERD_NOT_MINE;
    }
    struct header header = rows_read_header(text);
    if (!graderd_text_more(text)) {
        return text->status == GRADERD_BAD_INPUT ? GRADERD_NOT_MINE : GRADERD_MAYBE_MINE;
    }
    struct graderd_shape line = graderd_text_shape(text, SIGN_ALPHABET);
    if (is_like_row(line) || line.letters == header.columns) {
        return GRADERD_MINE;
    }
    return line.letters == line.characters ? GRADERD_MAYBE_MINE : GRADERD_NOT_MINE;
}

graderd_likeness probe_sign(const struct graderd_host *host, const struct graderd_job *job)
{
    return graderd_text_probe(host, job->input, match);
}
