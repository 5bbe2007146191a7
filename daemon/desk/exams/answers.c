#include "desk/exams/answers.h"

#include "grading/scoring/keyring.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

static const struct key_question *written_in(const struct key_version *key, const char *id)
{
    const struct key_question *question =
        key != NULL ? keyring_question(key, id, key->count - 1) : NULL;
    return question != NULL && question->traits.kind == QUESTION_WRITTEN && !question->dropped
               ? question
               : NULL;
}

const struct key_question *answers_question(const struct grades *grades, const char *id)
{
    const struct key_question *question = NULL;
    for (size_t i = 0; question == NULL && i < grades->analysis_count; i++) {
        question = written_in(grades->analyses[i].key, id);
    }
    return question;
}

/* Where every answer is written, on paper that needn't be scanned, everyone on the roster has them.
 */
static const struct key_version *key_without_sheets(const struct grades *grades)
{
    const struct key_version *key = grades->analysis_count == 1 ? grades->analyses->key : NULL;
    for (size_t i = 0; key != NULL && i < key->count; i++) {
        key = key->questions[i].traits.kind == QUESTION_WRITTEN ? key : NULL;
    }
    return key;
}

static uint64_t id_of(const struct row *row)
{
    bool is_scanned = row->sheet != NULL && *row->sheet->source != '\0';
    uint64_t hash = is_scanned ? text_hash(&row->sheet->id, sizeof row->sheet->id)
                               : text_hash(row->student, strlen(row->student));
    return text_hash(&hash, sizeof hash) | 1;
}

static int compare_answers(const void *one, const void *other)
{
    uint64_t a = ((const struct written_answer *)one)->id;
    uint64_t b = ((const struct written_answer *)other)->id;
    return (a > b) - (a < b);
}

struct written_answers answers_to(const struct grades *grades, const char *question,
                                  struct arena *arena)
{
    struct written_answers answers = {ARENA_NEW(arena, struct written_answer, grades->row_count),
                                      0};
    const struct key_version *usual = key_without_sheets(grades);
    const struct key_version *last = NULL;
    const struct key_question *own = NULL;
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        const struct key_version *key = row->written != NULL                         ? row->key
                                        : row->sheet == NULL && !row_is_excused(row) ? usual
                                                                                     : NULL;
        own = key == last ? own : written_in(key, question);
        last = key;
        if (own != NULL && !row->is_set_by_hand) {
            answers.items[answers.count++] =
                (struct written_answer){id_of(row), row, own,
                                        row->written != NULL ? row->written[own - key->questions]
                                                             : (struct written_mark){0}};
        }
    }
    qsort(answers.items, answers.count, sizeof *answers.items, compare_answers);
    return answers;
}

size_t answers_with(struct written_answers answers, const struct rubric_item *item)
{
    size_t count = 0;
    for (size_t i = 0; i < answers.count; i++) {
        for (size_t j = 0; j < answers.items[i].mark.item_count; j++) {
            count += answers.items[i].mark.items[j] == item;
        }
    }
    return count;
}
