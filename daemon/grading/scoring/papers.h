/* The pieces of paper behind an exam's sheets, with what people have corrected on them. */
#ifndef GRADING_SCORING_PAPERS_H
#define GRADING_SCORING_PAPERS_H

#include "grading/scoring/grades.h"

/* The last corrections of a score. Later ones have higher addresses. */
struct ruling {
    const struct correction *adjustment; /* or NULL */
    const struct correction *score;      /* or NULL */
};

/* Sheets that were read alike are scans of one paper, and share its corrections. */
struct paper {
    const struct sheet **scans; /* in order of arrival */
    size_t scan_count;
    const char *read_student; /* the number as it was read, else the file's name */

    const char *student; /* these two are NULL until corrected */
    const char *version;
    const char **marks; /* per question: NULL until corrected; or NULL altogether */
    bool is_kept;       /* somebody has said not to ignore it */
    bool is_confirmed;  /* `student` repeats the number that was read, or that was last given */
    struct ruling ruling;
};

struct papers {
    const struct exam *exam;
    struct paper *items;
    size_t count;
    struct paper **of_sheet; /* these two are per sheet */
    bool *is_ignored;
};

/* With no corrections yet. */
struct papers papers_of(const struct exam *exam, struct arena *arena);

static inline const char *paper_student(const struct paper *paper)
{
    return paper->student != NULL ? paper->student : paper->read_student;
}

/* The first of its scans that isn't ignored, or NULL. */
const struct sheet *paper_scan(const struct papers *papers, const struct paper *paper);

/* The place of a question in a form, or NO_QUESTION. The search starts at `likely`. */
size_t form_find(const struct form *form, const char *id, size_t likely);

/* Orders two sheets' marks, which are per question of their forms. */
int marks_compare(const struct form *one_form, const char *const *one,
                  const struct form *other_form, const char *const *other);

#endif
