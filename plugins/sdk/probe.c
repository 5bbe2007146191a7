/* Tells what a text looks like from its first lines, without reading it through. */
#include "alphabet.h"
#include "cursor.h"

enum {
    SHAPE_CHARACTERS = 256,
    TITLE_LINES = 8 /* a title, a name, a date and column headings, with room to spare */
};

struct graderd_shape graderd_text_shape(const struct graderd_text *text, const char *alphabet)
{
    struct alphabet letters;
    alphabet_parse(&letters, alphabet);

    struct graderd_shape shape = {0};
    struct graderd_text ahead = graderd_text_fork(text);
    while (shape.characters < SHAPE_CHARACTERS && graderd_text_more_on_line(&ahead)) {
        bool all_digits = true;
        struct character next = cursor_peek(&ahead);
        while (shape.characters < SHAPE_CHARACTERS && !ends_value(next.code)) {
            all_digits &= is_digit(next.code);
            shape.letters += alphabet_has(&letters, next.code);
            shape.characters++;
            next = cursor_step(&ahead, next);
        }
        shape.values++;
        shape.numbers += all_digits;
    }
    return shape;
}

graderd_likeness graderd_text_probe(const struct graderd_host *host, struct graderd_bytes input,
                                    graderd_likeness (*match)(struct graderd_text *text))
{
    struct graderd_text text = graderd_text_open(host, input);
    if (text.status != GRADERD_OK) {
        return text.status == GRADERD_CUT_OFF ? GRADERD_MAYBE_MINE : GRADERD_NOT_MINE;
    }
    struct graderd_text attempt = graderd_text_fork(&text);
    graderd_likeness likeness = match(&attempt);

    for (size_t i = 0; i < TITLE_LINES && likeness == GRADERD_NOT_MINE; i++) {
        /* No title is this long, and finding the end of the line could mean reading the file. */
        if (graderd_text_shape(&text, "").characters == SHAPE_CHARACTERS) {
            break;
        }
        graderd_text_skip_line(&text);
        attempt = graderd_text_fork(&text);
        if (graderd_text_more(&attempt) && match(&attempt) == GRADERD_MINE) {
            likeness = GRADERD_MAYBE_MINE;
        }
        graderd_text_more(&text);
    }
    return likeness;
}
