/* The SDK's text reader. The first bytes choose the calls, which are repeated on the rest. */
#include "solve.h"

#include <graderd/text.h>

#include <stdio.h>
#include <string.h>

enum {
    SCRIPT_LENGTH = 4
};

enum call {
    CALL_NUMBER,
    CALL_SMALL_NUMBER,
    CALL_LETTERS,
    CALL_SHAPE,
    CALL_FORK,
    CALL_END_LINE,
    CALL_SKIP_LINE,
    CALL_COUNT
};

static const uint8_t *script;

/* Returns a summary of what was read. */
static size_t make_call(struct graderd_text *text, enum call call)
{
    switch (call) {
    case CALL_NUMBER:
        return graderd_text_number(text, "a number", 0, SIZE_MAX);
    case CALL_SMALL_NUMBER: {
        size_t number = graderd_text_number(text, "a small number", 10, 300);
        REQUIRE(text->status == GRADERD_OK ? number >= 10 && number <= 300 : number == 0);
        return number;
    }
    case CALL_LETTERS: {
        char letters[40];
        size_t count = graderd_text_letters(text, "a letter", "A-MZ", letters, sizeof letters);
        REQUIRE(count <= sizeof letters);
        for (size_t i = 0; i < count; i++) {
            REQUIRE((letters[i] >= 'A' && letters[i] <= 'M') || letters[i] == 'Z');
        }
        return count;
    }
    case CALL_SHAPE: {
        struct graderd_shape shape = graderd_text_shape(text, "A-Z");
        REQUIRE(shape.numbers <= shape.values && shape.values <= shape.characters);
        REQUIRE(shape.letters <= shape.characters);
        return shape.characters;
    }
    case CALL_FORK: {
        struct graderd_text fork = graderd_text_fork(text);
        return make_call(&fork, CALL_NUMBER);
    }
    case CALL_END_LINE:
        graderd_text_end_line(text);
        return 0;
    default:
        graderd_text_skip_line(text);
        return 0;
    }
}

static bool is_before(struct graderd_place one, struct graderd_place other)
{
    return one.line < other.line || (one.line == other.line && one.column < other.column);
}

static graderd_status follow_script(const struct graderd_host *host, const struct graderd_job *job)
{
    struct graderd_text text = graderd_text_open(host, job->input);
    while (graderd_text_more(&text)) {
        struct graderd_place start = text.place;
        for (size_t i = 0; i < SCRIPT_LENGTH; i++) {
            graderd_status before = text.status;
            size_t summary = make_call(&text, (enum call)(script[i] % CALL_COUNT));
            REQUIRE(before == GRADERD_OK || text.status == before);
            REQUIRE(!is_before(text.place, start));

            char line[80];
            snprintf(line, sizeof line, "%zu:%zu %zu\n", text.place.line, text.place.column,
                     summary);
            host->write(host, line, strlen(line));
        }
        if (!is_before(start, text.place)) {
            graderd_text_skip_line(&text);
        }
    }
    REQUIRE(text.status != GRADERD_OK || graderd_text_at_end(&text));
    return text.status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct graderd_plugin READER = {.size = sizeof READER, .solve = follow_script};
    if (size >= SCRIPT_LENGTH) {
        script = data;
        fake_host_free(fuzz_solve(&READER, data + SCRIPT_LENGTH, size - SCRIPT_LENGTH));
    }
    return 0;
}
