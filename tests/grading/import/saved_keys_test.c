/* A random key, written in every form and saved in every way, reads back the same. */
#include "outline.h"

#include "harness/check.h"
#include "lib/memory.h"
#include "unit/plugins/support/random.h"

#include <ctype.h>
#include <string.h>

enum {
    ROUNDS = 25,
    MOST_QUESTIONS = 60,
    GROUP = 5
};

/* How much a form can say. */
enum richness {
    LETTERS_ONLY,
    ANY_ANSWER,
    WEIGHTS_TOO
};

struct question {
    const char *typed;
    const char *marks[2];
    double points;
    double penalty;
};

/*
 * In `row`, N is the number, A the answer, P the points and W the penalty. In all of them, a comma
 * is the separator. `between_groups` comes after every fifth row.
 */
static const struct shape {
    enum richness richness;
    const char *header;
    const char *row;
    const char *between_groups;
} SHAPES[] = {
    {WEIGHTS_TOO, "question,answer,points,penalty,version\n", "N,A,P,W\n", ""},
    {WEIGHTS_TOO, "", "N,A,P,W\n", "\n"},
    {WEIGHTS_TOO, "Penalty,Topic,Correct Answer,Points,Item\n", "-W,cells,A,P,qN\n", ""},
    {WEIGHTS_TOO, "Key,Question Number,Response/Mapping,Point Value,Tags\n",
     ",N,A,P,cells\n,N,[a&i],-W\n", ""},
    {ANY_ANSWER, "", "N,A\n", ""},
    {ANY_ANSWER, "", "N. A\n", "\n"},
    {ANY_ANSWER, "", "N) A  ", "\n"},
    {ANY_ANSWER, "", "QN: A\n", ""},
    {LETTERS_ONLY, "", "A", ""},
    {LETTERS_ONLY, "", "A", " "},
    {LETTERS_ONLY, "", "A", "\n"},
    {LETTERS_ONLY, "", "A,", ""},
    {LETTERS_ONLY, "", "A ", "\n"},
    {LETTERS_ONLY, "", "A\n", ""},
};

struct saving {
    char separator;
    bool has_title;
    bool is_small;
    bool has_crlf;
    size_t encoding; /* UTF-8, with a byte-order mark, or UTF-16 */
};

static struct question random_question(uint64_t *seed, enum richness richness)
{
    static const struct question ANSWERS[] = {
        {.typed = "A", .marks = {"A"}},           {.typed = "B", .marks = {"B"}},
        {.typed = "C", .marks = {"C"}},           {.typed = "D", .marks = {"D"}},
        {.typed = "E", .marks = {"E"}},           {.typed = "B|D", .marks = {"B", "D"}},
        {.typed = "A/E", .marks = {"A", "E"}},    {.typed = "CA", .marks = {"AC"}},
        {.typed = "C or D", .marks = {"C", "D"}}, {.typed = "A C", .marks = {"AC"}},
        {.typed = "B+E", .marks = {"BE"}},        {.typed = "-"},
    };
    struct question question =
        ANSWERS[random_below(seed, richness == LETTERS_ONLY ? 5 : COUNT_OF(ANSWERS))];
    question.points = richness == WEIGHTS_TOO ? (double)(1 + random_below(seed, 6)) / 2 : 1;
    question.penalty = richness == WEIGHTS_TOO ? (double)random_below(seed, 3) / 4 : 0;
    return question;
}

static void write_number(double number, const struct saving *saving, struct buffer *text)
{
    size_t start = text->length;
    buffer_printf(text, "%g", number);
    char *point = strchr(text->data + start, '.');
    if (point != NULL && saving->separator == ';') {
        *point = ',';
    }
}

static void write_row(const char *row, size_t number, const struct question *question,
                      const struct saving *saving, struct buffer *text)
{
    for (; *row != '\0'; row++) {
        if (question != NULL && *row == 'N') {
            buffer_printf(text, "%zu", number);
        } else if (question != NULL && *row == 'A') {
            buffer_append_text(text, question->typed);
        } else if (question != NULL && (*row == 'P' || *row == 'W')) {
            write_number(*row == 'P' ? question->points : question->penalty, saving, text);
        } else {
            buffer_append(text, *row == ',' ? &saving->separator : row, 1);
        }
    }
}

static void save(const char *text, const struct saving *saving, struct buffer *file)
{
    static const char *const MARKS[] = {"", "\xEF\xBB\xBF", "\xFF\xFE"};
    size_t width = saving->encoding == 2 ? 2 : 1;
    buffer_append_text(file, MARKS[saving->encoding]);
    for (; *text != '\0'; text++) {
        if (*text == '\n' && saving->has_crlf) {
            buffer_append(file, "\r", width);
        }
        char unit[2] = {(char)(saving->is_small ? tolower((unsigned char)*text) : *text)};
        buffer_append(file, unit, width);
    }
}

static void outline_question(size_t number, const struct question *question, struct buffer *text)
{
    buffer_printf(text, "%sq%zu=%s", number > 1 ? " " : "", number, question->marks[0] ? "" : "-");
    for (size_t i = 0; i < 2 && question->marks[i] != NULL; i++) {
        buffer_printf(text, "%s%s", i > 0 ? "|" : "", question->marks[i]);
        if (question->points != 1) {
            buffer_printf(text, "*%g", question->points);
        }
    }
    if (question->penalty != 0 && question->marks[0] != NULL) {
        buffer_printf(text, "~%g", question->penalty);
    }
}

static void try_one(const struct shape *shape, const struct saving *saving, uint64_t *seed)
{
    struct buffer text = {0};
    struct buffer expected = {0};
    struct buffer file = {0};
    buffer_append_text(&text, saving->has_title ? "Biology midterm\n\n" : "");
    write_row(shape->header, 0, NULL, saving, &text);
    size_t count = 1 + random_below(seed, MOST_QUESTIONS);
    for (size_t number = 1; number <= count; number++) {
        struct question question = random_question(seed, shape->richness);
        write_row(shape->row, number, &question, saving, &text);
        buffer_append_text(&text, number % GROUP == 0 ? shape->between_groups : "");
        outline_question(number, &question, &expected);
    }
    save(text.data, saving, &file);
    const char *outline = outline_of_key(file.data, file.length, "");
    if (strcmp(outline, buffer_text(&expected)) != 0) {
        fail_with("%s\ngives %s\nnot   %s", text.data, outline, expected.data);
    }
    buffer_free(&text);
    buffer_free(&expected);
    buffer_free(&file);
}

TEST(a_key_reads_the_same_however_it_is_written_and_saved)
{
    uint64_t seed = 6;
    for (size_t round = 0; round < ROUNDS * COUNT_OF(SHAPES); round++) {
        for (const char *separator = ",;\t"; *separator != '\0'; separator++) {
            struct saving saving = {.separator = *separator};
            saving.has_title = random_below(&seed, 2) == 0;
            saving.is_small = random_below(&seed, 2) == 0;
            saving.has_crlf = random_below(&seed, 2) == 0;
            saving.encoding = random_below(&seed, 3);
            try_one(&SHAPES[round % COUNT_OF(SHAPES)], &saving, &seed);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_reads_the_same_however_it_is_written_and_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
