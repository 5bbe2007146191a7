/* The written answers of an exam, as markers know them: by a number that tells nothing of whose. */
#ifndef DESK_EXAMS_ANSWERS_H
#define DESK_EXAMS_ANSWERS_H

#include "grading/scoring/grades.h"

struct written_answer {
    uint64_t id; /* of its sheet; it is the same for as long as that is kept, and never 0 */
    const struct row *row;
    const struct key_question *question;
    struct written_mark mark;
};

struct written_answers {
    struct written_answer *items; /* in order of their ids */
    size_t count;
};

/* Those to one question that a marker's points would count for. */
struct written_answers answers_to(const struct grades *grades, const char *question,
                                  struct arena *arena);

/* How many of them were given a rubric's item. */
size_t answers_with(struct written_answers answers, const struct rubric_item *item);

/* The first version's question of this id that is written and counts; or NULL. */
const struct key_question *answers_question(const struct grades *grades, const char *id);

#endif
