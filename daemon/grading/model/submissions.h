/* Students' attempts at an exam, with what people have decided about them. */
#ifndef GRADING_MODEL_SUBMISSIONS_H
#define GRADING_MODEL_SUBMISSIONS_H

#include "grading/model/exam.h"
#include "lib/directory.h"

/* The last decisions of a score. Later ones have higher addresses. */
struct ruling {
    const struct decision *adjustment; /* or NULL */
    const struct decision *score;      /* or NULL */
    const struct decision *excuse;     /* or NULL */
    const struct decision **marks;     /* of written answers: all that there have been */
    size_t mark_count;
};

static inline bool decision_is_ruling(const struct decision *decision)
{
    return decision->kind == DECIDE_SCORE || decision->kind == DECIDE_ADJUST ||
           decision->kind == DECIDE_EXCUSE || decision->kind == DECIDE_MARK;
}

/* Takes in such a decision, or NULL, unless it has a later one. */
void ruling_add(struct ruling *ruling, const struct decision *decision, struct arena *arena);

/* Sheets that were read alike are scans of one submission, and share its decisions. */
struct submission {
    const struct sheet **scans; /* in order of arrival */
    size_t scan_count;
    const char *read_student; /* the number as it was read, else the file's name */

    const char *student; /* these two are NULL until corrected */
    const char *version;
    const char **marks; /* per question: NULL until corrected; or NULL altogether */
    bool is_kept;       /* somebody has said not to ignore it */
    bool is_confirmed;  /* `student` repeats the number that was read, or that was last given */
    bool accepts_pages;
    const struct decision *lateness; /* or NULL */
    struct ruling ruling;
};

struct submissions {
    const struct exam *exam;
    struct submission *items;
    size_t count;
    struct submission **of_sheet; /* these three are per sheet */
    bool *is_ignored;
    const struct decision **attachments;
    struct part_id *ids;        /* of every page, in order */
    const struct sheet **by_id; /* the sheet that each is, or is part of */
    size_t id_count;
    struct directory rulings; /* the decisions that follow a student, by their number's core */
};

/* With no decisions yet. End by closing its `rulings`. */
struct submissions submissions_of(const struct exam *exam, struct arena *arena);

/* The first sheet that has this id, or is of its whole file. Sets `*count` to how many. */
const struct sheet *const *submissions_find(const struct submissions *submissions,
                                            struct part_id id, size_t *count);

static inline struct submission *submission_of(const struct submissions *submissions,
                                               const struct sheet *sheet)
{
    return submissions->of_sheet[sheet - submissions->exam->sheets];
}

static inline const char *submission_student(const struct submission *submission)
{
    return submission->student != NULL ? submission->student : submission->read_student;
}

/* The first of its scans that isn't ignored, or NULL. */
const struct sheet *submission_scan(const struct submissions *submissions,
                                    const struct submission *submission);

/* The place of a question in a form, or NO_QUESTION. The search starts at `likely`. */
size_t form_find(const struct form *form, const char *id, size_t likely);

/* Whether some of a question's boxes, each at most once, spell the marks. */
bool form_offers(const struct form_question *question, const char *marks);

/* The page of a sheet that has a question, or else its first. */
const struct sheet *sheet_page_with(const struct sheet *sheet, const char *question);

/* The suffix of a sheet's picture, or NULL. Sets `*sheet` to the page that has it. */
const char *sheet_find_picture(const struct sheet **sheet, const char *subject);

/* Orders two sheets' marks, which are per question of their forms. */
int marks_compare(const struct form *one_form, const char *const *one,
                  const struct form *other_form, const char *const *other);

/* "#3", or "#3.2" for the second sheet on that page. */
const char *sheet_page_name(const struct sheet *sheet, struct arena *arena);

/* Its stem with no folder; or "" for such as 7.jpg, which is more likely the seventh scan's. */
const char *sheet_own_stem(const struct sheet *sheet);

#endif
