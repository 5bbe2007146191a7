/* Makes one question of a key from the rows that give it. */
#include "lib/keys/key_draft.h"

#include "lib/keys/marks.h"

#include <string.h>

struct gathering {
    struct key_answer answers[ALTERNATIVE_LIMIT];
    const struct key_row *sources[ALTERNATIVE_LIMIT];
    size_t count;
    const struct key_row *dropper;
    const struct key_row *penaliser;
    double penalty;
    double blank_points;
    const struct key_traits *traits; /* of the first row that has any */
};

static bool add_answer(struct gathering *gathering, const struct key_row *row, const char *marks,
                       struct error *error)
{
    for (size_t i = 0; i < gathering->count; i++) {
        if (strcmp(gathering->answers[i].marks, marks) == 0) {
            return gathering->answers[i].points == row->points ||
                   cell_refuse(&row->answer, error,
                               "gives %s the answer that %s does, for other points; remove one",
                               row->id, gathering->sources[i]->answer.name.text);
        }
    }
    if (gathering->count == ALTERNATIVE_LIMIT) {
        return cell_refuse(&row->answer, error, "takes %s over the limit of %d answers", row->id,
                           ALTERNATIVE_LIMIT);
    }
    gathering->sources[gathering->count] = row;
    gathering->answers[gathering->count++] = (struct key_answer){marks, row->points};
    return true;
}

static bool set_penalty(struct gathering *gathering, const struct key_row *row, double penalty,
                        struct error *error)
{
    if (gathering->penaliser != NULL && gathering->penalty != penalty) {
        return cell_refuse(&row->answer, error,
                           "has another penalty for %s than the row of %s; give it once", row->id,
                           gathering->penaliser->answer.name.text);
    }
    gathering->penaliser = row;
    gathering->penalty = penalty;
    return true;
}

static bool add_row(struct gathering *gathering, const struct key_row *row, struct arena *arena,
                    struct error *error)
{
    const char *text = row->answer.text;
    if (row->is_verbatim) {
        char *marks = cell_capitals(text, strlen(text), arena);
        marks_sort(marks);
        return add_answer(gathering, row, marks, error);
    }
    bool is_written = gathering->traits != NULL && gathering->traits->kind == QUESTION_WRITTEN;
    if (is_written != (strcmp(text, WRITTEN_ANSWER) == 0) && strcmp(text, "-") != 0) {
        return error_set(error, "%s is written in one row, and has an answer in another", row->id);
    }
    if (strcmp(text, WRITTEN_ANSWER) == 0) {
        return add_answer(gathering, row, "", error);
    }
    if (strcasecmp(text, ANY_WRONG_ANSWER) == 0) {
        return set_penalty(gathering, row, 0 - row->points, error);
    }
    if (strcmp(text, NO_MARK_ANSWER) == 0) {
        gathering->blank_points = row->points;
        return true;
    }
    struct alternatives alternatives;
    if (!marks_read_for(&row->answer, gathering->traits, arena, &alternatives, error)) {
        return false;
    }
    gathering->dropper = alternatives.count == 0 ? row : gathering->dropper;
    for (size_t i = 0; i < alternatives.count; i++) {
        if (!add_answer(gathering, row, alternatives.marks[i], error)) {
            return false;
        }
    }
    return row->penalty == 0 || set_penalty(gathering, row, row->penalty, error);
}

bool key_question_of(const struct key_row *rows, size_t count, struct arena *arena,
                     struct key_question *question, struct error *error)
{
    struct gathering gathering = {0};
    for (size_t i = count; i-- > 0;) {
        gathering.traits = rows[i].traits != NULL ? rows[i].traits : gathering.traits;
    }
    for (size_t i = 0; i < count; i++) {
        if (rows[i].answer.text[0] != '\0' && !add_row(&gathering, &rows[i], arena, error)) {
            return false;
        }
    }
    if (gathering.dropper != NULL && gathering.count > 0) {
        return cell_refuse(&gathering.dropper->answer, error,
                           "drops %s, but %s gives it an answer; remove one", rows->id,
                           gathering.sources[0]->answer.name.text);
    }
    if (gathering.dropper == NULL && gathering.count == 0) {
        return cell_refuse(&rows->answer, error, "leaves %s with no right answer", rows->id);
    }
    bool all_cost = gathering.count > 0;
    for (size_t i = 0; i < gathering.count; i++) {
        all_cost &= gathering.answers[i].points < 0;
    }
    if (all_cost) {
        return cell_refuse(&gathering.sources[0]->answer, error,
                           "has negative points, yet %s has no better answer; a penalty goes in a "
                           "column of its own",
                           rows->id);
    }
    struct key_answer *answers = ARENA_NEW(arena, struct key_answer, gathering.count);
    memcpy(answers, gathering.answers, gathering.count * sizeof *answers);
    *question = (struct key_question){.id = rows->id,
                                      .dropped = gathering.dropper != NULL,
                                      .answers = answers,
                                      .answer_count = gathering.count,
                                      .penalty = gathering.dropper != NULL ? 0 : gathering.penalty,
                                      .blank_points = gathering.blank_points};
    question->traits = gathering.traits != NULL ? *gathering.traits : question->traits;
    return true;
}
