/* What a marker gave a written answer, in points. */
#ifndef GRADING_MODEL_RUBRIC_H
#define GRADING_MODEL_RUBRIC_H

#include "grading/model/exam.h"

/* What stands between the items of one mark. */
#define RUBRIC_JOINERS "+,;|"

struct written_mark {
    const struct decision *decision; /* or NULL, until it is marked */
    const char *flaw;                /* why that can't stand; or NULL */
    double points;
    const struct rubric_item **items;
    size_t item_count;
};

/* In any ASCII case; or NULL. */
const struct rubric_item *rubric_find(struct rubric rubric, const char *question, const char *name);

/* A newer file replaces the questions that it has. */
struct rubric rubric_replace(struct rubric older, struct rubric newer, struct arena *arena);

/* Whether a question's items come off its full points, as they do if none adds any. */
bool rubric_deducts(struct rubric rubric, const char *question);

/* `most` is the question's full points. */
struct written_mark rubric_weigh(struct rubric rubric, const struct decision *decision, double most,
                                 struct arena *arena);

static inline bool written_is_marked(const struct written_mark *mark)
{
    return mark->decision != NULL && mark->flaw == NULL;
}

#endif
