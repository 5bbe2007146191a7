/* Applies an evaluation's marking schemes to answers. */
#include "grading/import/evaluation.h"

#include "grading/model/submissions.h"
#include "lib/directory.h"

/* Files each section under its questions. */
static bool list_sections(const struct evaluation *evaluation, struct directory *sections,
                          struct error *error)
{
    for (size_t i = 0; i < evaluation->section_count; i++) {
        struct section *section = &evaluation->sections[i];
        for (size_t j = 0; j < section->questions.count; j++) {
            const char *id = section->questions.items[j];
            const struct listing *earlier = directory_find(sections, id);
            if (earlier != NULL) {
                return error_set(error, "marking_schemes: %s is in %s, and again in %s", id,
                                 ((const struct section *)earlier->item)->name, section->name);
            }
            directory_add(sections, id, section);
        }
    }
    return true;
}

static bool check_questions(const struct evaluation *evaluation, const struct answer_list *answers,
                            struct arena *arena, struct error *error)
{
    struct directory known = {.arena = arena};
    bool good = true;
    for (size_t i = 0; good && i < answers->count; i++) {
        good = directory_find(&known, answers->items[i].id) == NULL ||
               error_set(error, "the key has %s twice", answers->items[i].id);
        directory_add(&known, answers->items[i].id, NULL);
    }
    for (size_t i = 0; i < evaluation->section_count; i++) {
        const struct section *section = &evaluation->sections[i];
        for (size_t j = 0; good && j < section->questions.count; j++) {
            good = directory_find(&known, section->questions.items[j]) != NULL ||
                   error_set(error, "marking_schemes: %s has %s, which the key has no answer for",
                             section->name, section->questions.items[j]);
        }
    }
    directory_close(&known);
    return good;
}

bool evaluation_check(const struct evaluation *evaluation, struct arena *arena, struct error *error)
{
    struct directory sections = {.arena = arena};
    bool good = list_sections(evaluation, &sections, error) &&
                (evaluation->table_name != NULL ||
                 check_questions(evaluation, &evaluation->answers, arena, error));
    directory_close(&sections);
    return good;
}

static struct key_question question_of(const struct listed_answer *listed,
                                       const struct marking *marking, struct arena *arena)
{
    struct key_answer *answers = ARENA_NEW(arena, struct key_answer, listed->count);
    for (size_t i = 0; i < listed->count; i++) {
        answers[i].marks = listed->accepted[i].marks;
        answers[i].points = listed->is_weighted ? listed->accepted[i].points : marking->correct;
    }
    return (struct key_question){.id = listed->id,
                                 .answers = answers,
                                 .answer_count = listed->count,
                                 .penalty = 0 - marking->incorrect,
                                 .blank_points = marking->unmarked,
                                 .is_literal = true};
}

bool evaluation_key(const struct evaluation *evaluation, const struct answer_list *answers,
                    struct arena *arena, struct key *key, struct error *error)
{
    struct key_question *questions = ARENA_NEW(arena, struct key_question, answers->count);
    struct directory sections = {.arena = arena};
    bool good = list_sections(evaluation, &sections, error);
    for (size_t i = 0; good && i < answers->count; i++) {
        const struct listing *listing = directory_find(&sections, answers->items[i].id);
        const struct section *section = listing != NULL ? listing->item : NULL;
        questions[i] = question_of(
            &answers->items[i], section != NULL ? &section->marking : &evaluation->marking, arena);
    }
    directory_close(&sections);
    struct key_version *version = ARENA_NEW(arena, struct key_version, 1);
    *version = (struct key_version){"", questions, answers->count};
    *key = (struct key){.versions = version, .count = 1};
    return good && check_questions(evaluation, answers, arena, error);
}

bool evaluation_key_from_table(const struct evaluation *evaluation, const void *bytes,
                               size_t length, struct arena *arena, struct key *key,
                               struct error *error)
{
    struct answer_list answers;
    return answer_table_read(bytes, length, arena, &answers, error) &&
           evaluation_key(evaluation, &answers, arena, key, error);
}

bool evaluation_key_from_sheets(const struct evaluation *evaluation, const struct sheet *sheets,
                                size_t count, struct arena *arena, struct key *key,
                                struct error *error)
{
    if (count != 1) {
        return error_set(error, "it must have one sheet, and has %zu", count);
    }
    if (sheets->rejection != NULL) {
        return error_set(error, "it couldn't be read (%s)", sheets->rejection);
    }
    const struct labels *ids = &evaluation->questions;
    struct answer_list answers = {ARENA_NEW(arena, struct listed_answer, ids->count), ids->count,
                                  false};
    for (size_t i = 0; i < ids->count; i++) {
        size_t place = form_find(sheets->form, ids->items[i], i);
        if (place == NO_QUESTION || sheets->doubts[place] || sheets->marked[place][0] == '\0') {
            return error_set(error, "it has no clear mark for %s", ids->items[i]);
        }
        struct key_answer *accepted = ARENA_NEW(arena, struct key_answer, 1);
        accepted->marks = arena_copy_text(arena, sheets->marked[place]);
        answers.items[i] = (struct listed_answer){ids->items[i], accepted, 1, false};
    }
    return evaluation_key(evaluation, &answers, arena, key, error);
}
