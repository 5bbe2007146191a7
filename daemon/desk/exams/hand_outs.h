/*
 * Which marker has which answer in hand, and the marks that are too new for a snapshot to have. It
 * is only in memory: after a restart pages ask for their answers again. It needs the exam's lock.
 */
#ifndef DESK_EXAMS_HAND_OUTS_H
#define DESK_EXAMS_HAND_OUTS_H

#include "grading/model/exam.h"

struct hand_out {
    uint64_t answer;
    char *question;
    int64_t until;

    char *window; /* that holds it, and its account; or NULL where this is a mark */
    char *marker;

    int64_t serial; /* by which the mark was saved */
    char *given;
    char *comment;
};

struct hand_outs {
    struct hand_out *items;
    size_t count;
};

/* The window that holds an answer, or NULL. */
const struct hand_out *hand_outs_holder(const struct hand_outs *all, uint64_t answer,
                                        const char *question);

/* The last mark that is newer than `serial`, or NULL. */
const struct hand_out *hand_outs_mark(const struct hand_outs *all, uint64_t answer,
                                      const char *question, int64_t serial);

/* A window has one answer at a time, so either of these takes back the one that it had. */
void hand_outs_give(struct hand_outs *all, const char *window, const char *marker, uint64_t answer,
                    const char *question);
void hand_outs_take_back(struct hand_outs *all, const char *window);

void hand_outs_note_mark(struct hand_outs *all, uint64_t answer, const struct decision *mark,
                         int64_t serial);

void hand_outs_free(struct hand_outs *all);

#endif
