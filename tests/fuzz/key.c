/* The reader of typed keys, and of OMRChecker's: an evaluation, then a form feed and its table. */
#include "grading/import/documents.h"
#include "grading/import/evaluation.h"
#include "grading/scoring/grades.h"

#include "fuzz.h"

#include <math.h>
#include <string.h>

static void check_question(const struct key_question *question)
{
    REQUIRE(question->id[0] != '\0' && isfinite(question->penalty));
    REQUIRE(question->dropped == (question->answer_count == 0));
    for (size_t i = 0; i < question->answer_count; i++) {
        const struct key_answer *answer = &question->answers[i];
        REQUIRE(answer->marks[0] != '\0' && isfinite(answer->points));
        REQUIRE(strpbrk(answer->marks, "abcdefghijklmnopqrstuvwxyz |") == NULL);
    }
}

static void try_key(const uint8_t *data, size_t size, const char *named)
{
    struct arena arena = {0};
    struct key key = {0};
    struct error error = {0};
    struct buffer notes = {0};
    bool was_read = key_read(data, size, named, &arena, &key, &notes, &error);
    buffer_free(&notes);
    REQUIRE(was_read ? key.count > 0 : *error.message != '\0' && !strchr(error.message, '\n'));
    for (size_t i = 0; was_read && i < key.count; i++) {
        const struct key_version *version = &key.versions[i];
        REQUIRE(version->count > 0 && (i == 0 || strcmp(version[-1].name, version->name) < 0));
        REQUIRE(*named == '\0' || strcmp(version->name, named) == 0);
        for (size_t j = 0; j < version->count; j++) {
            check_question(&version->questions[j]);
            REQUIRE(j == 0 ||
                    strcasecmp(version->questions[j - 1].id, version->questions[j].id) != 0);
        }
    }
    arena_free(&arena);
}

static void check_credit(const struct key_question *question)
{
    double limit = credit_limit(question);
    double best = fmax(credit_for(question, "").points, credit_for(question, "\n").points);
    for (size_t i = 0; i < question->answer_count; i++) {
        struct credit credit = credit_for(question, question->answers[i].marks);
        REQUIRE(credit.points == question->answers[i].points);
        best = fmax(best, credit.points);
    }
    REQUIRE(isfinite(limit) && best == limit);
}

static void try_evaluation(const uint8_t *data, size_t size)
{
    const uint8_t *feed = size > 0 ? memchr(data, '\f', size) : NULL;
    size_t own = feed != NULL ? (size_t)(feed - data) : size;
    size_t start = own + (feed != NULL);
    struct arena arena = {0};
    struct evaluation evaluation;
    struct key key = {0};
    struct error error = {0};
    bool was_read = evaluation_read(data, own, &arena, &evaluation, &error) &&
                    (evaluation.table_name != NULL
                         ? evaluation_key_from_table(&evaluation, data + start, size - start,
                                                     &arena, &key, &error)
                         : evaluation_key(&evaluation, &evaluation.answers, &arena, &key, &error));
    REQUIRE(was_read ? key.versions->count > 0
                     : *error.message != '\0' && !strchr(error.message, '\n'));
    for (size_t i = 0; was_read && i < key.versions->count; i++) {
        check_credit(&key.versions->questions[i]);
    }
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_key(data, size, "");
    try_key(data, size, "B");
    try_evaluation(data, size);
    return 0;
}
